import { nextAnalysis } from '../analysis/gates/undecided.ts';
import { judgeGates } from '../analysis/judge-gates.ts';
import { Scope } from '../analysis/scope/scope.ts';
import { withSeedsReached } from '../batch/experiment/until-decided.ts';
import { countMatches } from '../batch/run/plan.ts';
import { type Batch, countGames, updatePlan } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import type { StoreFile } from '../batch/store/store-file.ts';

/** Judges a batch whose planned matches are all stored. It gives the batch with more seeds, if it needs them. */
async function analyse(store: Store, batch: Batch): Promise<Batch | undefined> {
  const { experiment } = batch;
  // A crash settles the verdict, and a game that hangs would cost its timeout again and again.
  if ((await countGames(store, batch)).errored > 0) return undefined;
  // It has no digest until it stops growing, but it is whole as far as it goes.
  const scope = await Scope.open(store, { ...batch, digest: '' }, experiment);
  const gates = experiment.gates.filter(({ confidence }) => confidence !== undefined);
  const reached = nextAnalysis(experiment, await judgeGates(scope, { gates }));
  if (!reached) return undefined;
  const longer = withSeedsReached(experiment, reached);
  return { ...batch, experiment: longer, planned: countMatches(longer) };
}

/**
 * Adds seeds to a played batch until its gates are decided, if its experiment asks for that.
 * Each step's plan is stored before it is played, so a run that is cut short resumes to the same end.
 * @param playOutstanding Plays those of a batch's planned matches that are not yet stored.
 */
export async function playUntilDecided(
  file: StoreFile,
  batch: Batch,
  playOutstanding: (batch: Batch) => Promise<void>,
): Promise<Batch> {
  const longer = batch.experiment.untilDecided && (await file.read((store) => analyse(store, batch)));
  if (!longer) return batch;
  await file.write((store) => updatePlan(store, longer));
  await playOutstanding(longer);
  return playUntilDecided(file, longer, playOutstanding);
}
