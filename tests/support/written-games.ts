import { judgeBatch } from '../../analysis/judge-batch.ts';
import { ANALYSES } from '../../app/gate.ts';
import { resolveJudging } from '../../batch/experiment/judging.ts';
import { experimentSchema } from '../../batch/experiment/schema.ts';
import { Source } from '../../batch/experiment/source.ts';
import { Recorder } from '../../batch/match/recorder.ts';
import { ResultsBuilder } from '../../batch/match/results.ts';
import { appendResults } from '../../batch/store/append.ts';
import { completeBatch, createBatch } from '../../batch/store/batches.ts';
import { withScratchStore } from '../../batch/store/store-file.ts';

const playersOf = (game) => game.players ?? Object.values(game.turns)[0].map(() => ({ ai: 'bot', options: {} }));

/**
 * Stores games that a test writes out, in a real DuckDB, and runs `work(store, batch)` on them.
 * A game is `{ turns: { 1: [seat, seat], … }, winners, capped, reason, seed, variant, rotation, players, events }`.
 */
export function withWrittenGames(games, keys, work) {
  const source = Source.ofObject('gates.yaml', keys);
  const file = source.parse(experimentSchema);
  const turnLimit = file.turn_limit ?? 300;
  const variants = new Map(games.map((game) => [game.variant ?? 'base', playersOf(game)]));
  const experiment = {
    name: 'written',
    game: { kind: 'imported', files: [] },
    seeds: [[1, games.length]],
    turnLimit,
    set: {},
    variants: [...variants].map(([name, players]) => ({ name, players, set: {} })),
    ...resolveJudging(source, file),
  };

  const results = new ResultsBuilder();
  for (const [id, game] of games.entries()) {
    const recorder = new Recorder(playersOf(game).length, turnLimit);
    for (const [turn, seats] of Object.entries(game.turns)) recorder.recordTurn(Number(turn), seats);
    for (const event of game.events ?? []) recorder.recordEvent(event);
    const match = { id, variant: game.variant ?? 'base', seed: game.seed ?? id + 1, rotation: game.rotation ?? 0 };
    results.addMatch(match, playersOf(game), recorder.finish({ winners: [], ...game }));
  }

  return withScratchStore(async (store) => {
    const game = { name: 'written', version: '1', dataDigest: '' };
    const batch = await createBatch(store, { experiment, game, knobs: {}, planned: games.length, provenance: {} });
    await appendResults(store, batch.id, [results.build()]);
    return work(store, await completeBatch(store, batch));
  });
}

/** Judges written games with the keys of a gates file. */
export function judgeWritten(games, keys) {
  return withWrittenGames(games, keys, (store, batch) =>
    judgeBatch(store, batch, { judging: batch.experiment, analyses: ANALYSES, commandFor: () => '' }),
  );
}
