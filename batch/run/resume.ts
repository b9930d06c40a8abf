import { InputError } from '../../sim/core/input-error.ts';
import { type Batch, type NewBatch, readBatches } from '../store/batches.ts';
import type { Store } from '../store/store.ts';
import type { StoreFile } from '../store/store-file.ts';
import { countStored } from '../store/stored-matches.ts';
import { batchChanges, type Change, listChanges } from './batch-changes.ts';
import {
  firstDisagreement,
  mismatchIn,
  NOT_DETERMINISTIC,
  playReferences,
  type ReferencePlay,
  referenceMatches,
  storedDigests,
} from './reference-matches.ts';
import { countOwnMatches } from './shards/shard.ts';

/** A shard stays partial even when it has played all its share. */
export async function isUnfinished(store: Store, batch: Batch): Promise<boolean> {
  if (batch.digest !== null) return false;
  return !batch.experiment.shard || (await countStored(store, batch.id)) !== countOwnMatches(batch);
}

/**
 * The newest unfinished batch that is the same as `wanted`, if there is one.
 * It refuses to pass over the experiment's latest batch, if that is unfinished but different.
 */
export async function findResumable(store: Store, wanted: NewBatch): Promise<Batch | undefined> {
  const keyOf = ({ experiment: { name, shard } }: NewBatch): string => JSON.stringify([name, shard]);
  const newestFirst = (await readBatches(store)).filter((batch) => keyOf(batch) === keyOf(wanted)).reverse();
  // A stored batch keeps its seatings.
  const changesSince = (batch: Batch): Change[] =>
    batchChanges(batch, {
      ...wanted,
      experiment: { ...wanted.experiment, shuffleSeats: batch.experiment.shuffleSeats },
    });
  for (const batch of newestFirst) {
    if (!(await isUnfinished(store, batch)) || changesSince(batch).length > 0) continue;
    // The game is the same, but its files may have moved, and an older batch's digest covers fewer of them.
    const game = { ...batch.game, dataDigest: wanted.game.dataDigest };
    return { ...batch, game, experiment: { ...batch.experiment, game: wanted.experiment.game } };
  }

  const [latest] = newestFirst;
  if (!latest || !(await isUnfinished(store, latest))) return undefined;
  const changes = listChanges(changesSince(latest), ({ what, from, to }) => `${what} was ${from}, and is ${to}`);
  throw new InputError(
    `--resume: ${latest.name} is unfinished, but cannot be continued after these changes:\n${changes}\nUndo them, or leave out --resume to start a new batch.`,
  );
}

export interface BuildCheck extends Pick<ReferencePlay, 'runner' | 'signal'> {
  onWarning?(message: string): void;
}

/** Plays a batch's first stored matches again, and refuses to go on if they come out otherwise. */
export async function checkSameBuild(file: StoreFile, batch: Batch, controls: BuildCheck): Promise<void> {
  const play = { ...batch, ...controls };
  const stored = await file.read((store) => storedDigests(store, batch.id));
  const played = await playReferences(play, stored);
  const mismatch = mismatchIn(referenceMatches(batch.experiment, stored), stored, played);
  if (!mismatch) return;
  if (firstDisagreement(played, await playReferences(play, played)) !== undefined) {
    return controls.onWarning?.(`--resume: ${NOT_DETERMINISTIC} it has changed. Run autoplay check to find the cause.`);
  }
  throw new InputError(
    `--resume: ${batch.name} is unfinished, but cannot be continued: ${mismatch} now, so something that the game uses has changed, such as a data file, a package or a variable. Undo that, or leave out --resume to start a new batch.`,
  );
}

/** Makes sure that only one build adds to a batch. A shard also stores its reference matches, for merge to compare. */
export async function pinBuild(file: StoreFile, batch: Batch, isResumed: boolean, controls: BuildCheck): Promise<void> {
  const { experiment, game, provenance } = batch;
  if (isResumed) await checkSameBuild(file, batch, controls);
  else if (!experiment.shard) return;
  const kept = isResumed ? provenance.references : undefined;
  const references = kept ?? (experiment.shard && (await playReferences({ ...batch, ...controls })));
  const documents = [game, { ...provenance, references }].map((part) => JSON.stringify(part));
  await file.write((store) =>
    store.run('UPDATE store.main.autoplay_batches SET game = ?, provenance = ? WHERE id = ?', [...documents, batch.id]),
  );
}
