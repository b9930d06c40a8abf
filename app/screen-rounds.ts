import { setImmediate } from 'node:timers/promises';
import { Scope } from '../analysis/scope/scope.ts';
import { type Response, readResponses } from '../analysis/studies/screen.ts';
import { planRound, roundEnds, suspectsAmong } from '../analysis/studies/screen-rounds.ts';
import { acceptsKnobs } from '../batch/experiment/load.ts';
import { type Batch, countGames, updatePlan } from '../batch/store/batches.ts';
import type { StoreFile } from '../batch/store/store-file.ts';
import type { Game } from '../sim/core/game.ts';

/** Runs some long work step by step, so that Ctrl-C is heard. */
export async function stepThrough<Result>(steps: Generator<void, Result>, signal?: AbortSignal): Promise<Result> {
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    await setImmediate();
    signal?.throwIfAborted();
  }
}

/**
 * Plays a screen round by round, and any other batch at once. Each round's plan is stored before it is played, so a run
 * that is cut short resumes to the same end.
 * @param playOutstanding Plays those of a batch's planned matches that are not yet stored, up to a seed.
 */
export async function playInRounds(
  file: StoreFile,
  batch: Batch,
  { game, signal }: { game?: Game; signal?: AbortSignal },
  playOutstanding: (batch: Batch, lastSeed?: number) => Promise<void>,
): Promise<Batch> {
  const { experiment } = batch;
  const { study, seeds } = experiment;
  if (study?.kind !== 'screen' || study.rounds.length > 0) {
    await playOutstanding(batch, study?.kind === 'screen' ? study.rounds.at(-1)?.lastSeed : undefined);
  }
  if (study?.kind !== 'screen' || study.rounds.length === roundEnds(seeds).length) return batch;

  const suspects = await file.read(async (store) => {
    if ((await countGames(store, batch)).played === 0) return [];
    const responses: Response[] = [];
    for (const part of (await Scope.open(store, batch, experiment)).byStratum())
      responses.push(...(await readResponses(part, study, experiment)));
    return suspectsAmong(study, responses);
  });
  const steps = planRound(study, seeds, suspects, game?.checkSetup && ((set) => acceptsKnobs(experiment, game, set)));
  const planned = { ...batch, experiment: { ...experiment, study: await stepThrough(steps, signal) } };
  await file.write((store) => updatePlan(store, planned));
  return playInRounds(file, planned, { game, signal }, playOutstanding);
}
