import { keepBaseline } from '../../batch/baseline/stored.ts';
import type { Experiment, SeedRange } from '../../batch/experiment/experiment.ts';
import { type Batch, completeBatch, readBatches } from '../../batch/store/batches.ts';
import type { StoreFile } from '../../batch/store/store-file.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { withKnobValues } from './problem.ts';
import { contentOf } from './side-store.ts';
import { addBatch, playOutstanding, type Session } from './stage.ts';

async function findUnfinished(
  file: StoreFile,
  { prepared }: Session,
  experiment: Experiment,
): Promise<Batch | undefined> {
  const wanted = contentOf([experiment, prepared.game]);
  const batches = await file.write(readBatches);
  return batches.findLast((batch) => batch.digest === null && contentOf([batch.experiment, batch.game]) === wanted);
}

/** Plays the values found, on fresh seeds, as an ordinary batch in the user's store. */
export async function playConfirmation(
  file: StoreFile,
  session: Session,
  { set, seeds, resume }: { set: KnobValues; seeds: SeedRange; resume?: boolean },
): Promise<Batch> {
  const tuned = withKnobValues(session.problem.experiment, set);
  const experiment = { ...tuned, name: `${tuned.name}-tuned`, seeds: [seeds] };
  const unfinished = resume ? await findUnfinished(file, session, experiment) : undefined;
  const batch = unfinished ?? (await addBatch(file, session, experiment));
  const { baseline } = session;
  if (baseline) await file.write((store) => keepBaseline(store, batch.id, baseline));
  await playOutstanding(file, batch, session);
  return file.write((store) => completeBatch(store, batch));
}
