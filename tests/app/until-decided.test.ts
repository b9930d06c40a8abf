import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { judgeGates, runExperiment } from '../../app/index.ts';
import { analysesOf } from '../../batch/experiment/until-decided.ts';
import { diceGame } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const newDb = () => join(scratchFolder(), 'results.duckdb');
const experiment = {
  game: diceGame,
  players: ['a', 'b'],
  seeds: [7, 3, '20..27'],
  until_decided: { max_seeds: 500 },
  variants: { even: {}, boosted: { players: [{ ai: 'a', boost: 4 }, 'b'] } },
  gates: [{ name: 'first seat', share: 'winner_seat = 0', at_most: 0.65, confidence: 0.95 }],
};

const db = newDb();
let alone;
beforeAll(async () => {
  alone = await runExperiment(experiment, { db, workers: 1, replays: 0 });
});

test('each variant stops once it is decided, at the same point for any worker count, and gate agrees', async () => {
  const [even, boosted] = alone.gates;
  expect([even.verdict, boosted.verdict, boosted.games]).toEqual(['pass', 'fail', 30]);
  expect(analysesOf({ seeds: [[1, 10]], untilDecided: { maxSeeds: 500 } }).slice(2, -1)).toContain(even.games);
  expect(alone.games).toMatchObject({ planned: even.games + 30, played: even.games + 30 });
  expect(alone.until_decided).toEqual({ seeds: even.games, max_seeds: 500, looks: 18, decided: true });
  expect(await judgeGates({ db })).toEqual(alone);
  expect(await runExperiment(experiment, { db: newDb(), workers: 3, replays: 0 })).toEqual(alone);
});

test('a run that is cut short after an interim analysis resumes to the same end', async () => {
  const [db, stop] = [newDb(), new AbortController()];
  const onProgress = ({ finished }) => finished > 45 && stop.abort(new Error('stopped'));
  await expect(
    runExperiment(experiment, { db, workers: 1, replays: 0, onProgress, signal: stop.signal }),
  ).rejects.toThrow('stopped');
  expect(await runExperiment(experiment, { db, workers: 1, replays: 0, resume: true })).toEqual(alone);
});

test('a gate that sits on its threshold ends inconclusive at max_seeds', async () => {
  const gates = [{ share: 'seed % 2 = 0', at_least: 0.5, confidence: 0.95 }];
  const close = { ...experiment, variants: undefined, gates, until_decided: { max_seeds: 25 } };
  expect(await runExperiment(close, { db: newDb(), workers: 1, replays: 0 })).toMatchObject({
    verdict: 'inconclusive',
    games: { played: 25 },
    until_decided: { decided: false },
  });
});

test('count, distinct and min_games mean the same when seeds are added', async () => {
  const gates = [
    { name: 'three in ten', count: 'seed % 10 = 1', at_least: 3 },
    { name: 'variety', distinct: 'seed', at_least: 20 },
    { name: 'half eligible', mean: 'turns', where: 'seed % 10 = 1', min_games: 5, at_most: 99 },
    { name: 'on its threshold', share: 'seed % 2 = 0', at_least: 0.5, confidence: 0.95 },
  ];
  const [fixed, growing] = await Promise.all(
    [undefined, { max_seeds: 100 }].map((until_decided) =>
      runExperiment(
        { game: diceGame, players: ['a', 'b'], gates, until_decided },
        { db: newDb(), workers: 1, replays: 0 },
      ),
    ),
  );
  const outcomes = (result) => result.gates.map(({ verdict, value }, index) => [verdict, index < 2 && value]);
  expect(growing.games.played).toBe(100);
  expect(outcomes(growing)).toEqual(outcomes(fixed));
  expect(outcomes(fixed).flat()).toEqual(['fail', 1, 'fail', 10, 'inconclusive', false, 'inconclusive', false]);
});

test('if a match crashes, no more seeds are added', async () => {
  const result = await runExperiment({ ...experiment, set: { fault: 1 } }, { db: newDb(), workers: 1, replays: 0 });
  expect(result).toMatchObject({ verdict: 'error', games: { planned: 20, errored: 2 } });
});

test.each([
  [{ gates: [{ mean: 'turns', at_most: 9 }] }, /nothing to decide/],
  [{ seeds: 501 }, /max_seeds is 500, but the experiment starts with 501 seeds/],
  [{ until_decided: { max_seeds: 6_000_000 } }, /makes 12000000 matches/],
])('%j is refused', async (keys, message) => {
  await expect(runExperiment({ ...experiment, ...keys }, { db: newDb() })).rejects.toThrow(message);
});
