import { InputError } from '../../../sim/core/input-error.ts';
import type { Shard } from '../../experiment/experiment.ts';
import { type Batch, completeBatch, createBatch, readBatches } from '../../store/batches.ts';
import { type AttachedBatch, copyMatches } from '../../store/copy.ts';
import type { Store } from '../../store/store.ts';
import type { StoreFile } from '../../store/store-file.ts';
import { batchChanges, listChanges } from '../batch-changes.ts';
import {
  type Digests,
  describeMatch,
  firstDisagreement,
  NOT_DETERMINISTIC,
  referenceMatches,
  storedDigests,
} from '../reference-matches.ts';
import { isUnfinished } from '../resume.ts';

export interface StoredShard extends Shard {
  file: StoreFile;
  batch: Batch;
  isUnfinished: boolean;
  /** Of its own first matches. */
  digests: Digests;
}

const MOST_SHARDS_LISTED = 20;

const describe = ({ index, count }: Shard): string => `${index}/${count}`;

function listShards(shards: readonly Shard[]): string {
  const more = shards.length > MOST_SHARDS_LISTED ? ` and ${shards.length - MOST_SHARDS_LISTED} more` : '';
  return `${shards.length > 1 ? 'shards' : 'shard'} ${shards.slice(0, MOST_SHARDS_LISTED).map(describe).join(', ')}${more}`;
}

/** A store's latest shard, and the latest of each other shard there that belongs with it. */
async function shardsIn(store: Store, file: StoreFile, name?: string): Promise<StoredShard[]> {
  const found: StoredShard[] = [];
  for (const batch of (await readBatches(store)).reverse()) {
    const { shard } = batch.experiment;
    if (!shard || (name !== undefined && batch.experiment.name !== name)) continue;
    const [latest] = found;
    if (latest && (shard.count !== latest.count || batchChanges(batch, latest.batch).length > 0)) continue;
    if (found.some(({ index }) => index === shard.index)) continue;
    found.push({
      ...shard,
      file,
      batch,
      isUnfinished: await isUnfinished(store, batch),
      digests: await storedDigests(store, batch.id),
    });
  }
  if (found.length > 0) return found;
  const kind = name === undefined ? 'no shard' : `no shard of "${name}"`;
  throw new InputError(`${file.path}: this store holds ${kind}. Merge the stores that run --shard wrote.`);
}

function foreignShard(shard: StoredShard, first: StoredShard, reasons: string): InputError {
  return new InputError(
    `${shard.file.path}: shard ${describe(shard)} does not belong with shard ${describe(first)} in ${first.file.path}:\n${reasons}\nPlay every shard with the same experiment and game.`,
  );
}

function checkBelongs(shard: StoredShard, first: StoredShard): void {
  const changes = batchChanges(first.batch, shard.batch);
  if (shard.count !== first.count) {
    changes.unshift({ what: 'the number of shards', from: String(first.count), to: String(shard.count) });
  }
  if (changes.length === 0) return;
  const lines = listChanges(changes, ({ what, from, to }) => `${what} is ${to} here, and ${from} there`);
  throw foreignShard(shard, first, lines);
}

/** Compares the matches that the shards have in common. It returns why that proves nothing, if it does not. */
function checkOneBuild(shards: readonly StoredShard[]): string | undefined {
  const referencesOf = ({ batch }: StoredShard): Digests => batch.provenance.references ?? {};
  if (shards.some((shard) => firstDisagreement(referencesOf(shard), shard.digests) !== undefined)) {
    return `${NOT_DETERMINISTIC} its shards are of one build. Run autoplay check to find the cause.`;
  }
  const known = shards.map((shard) => ({ ...shard.digests, ...referencesOf(shard) }));
  const holders = new Map<string, number>();
  const compared = new Set<number>();
  for (const [at, digests] of known.entries()) {
    for (const [id, digest] of Object.entries(digests)) {
      const first = holders.get(id) ?? at;
      holders.set(id, first);
      if (first !== at) compared.add(at).add(first);
      if (known[first][id] === digest) continue;
      const [match] = referenceMatches(shards[at].batch.experiment, { [id]: digest });
      const reason = `${describeMatch(match)} plays differently there, so the game used another data file, package or variable`;
      throw foreignShard(shards[at], shards[first], `  ${reason}`);
    }
  }
  const unchecked = shards.filter((shard, at) => !compared.has(at) && Object.keys(shard.digests).length > 0);
  if (shards.length === 1 || unchecked.length === 0) return undefined;
  return `only the hash of the game's files shows that the shards are of one build, since no other shard shares a finished match with ${listShards(unchecked)}.`;
}

function checkNoneMissing(byIndex: ReadonlyMap<number, StoredShard>, { count, batch }: StoredShard): void {
  const missing = Array.from({ length: count }, (_, at) => ({ index: at + 1, count })).filter(
    ({ index }) => !byIndex.has(index),
  );
  if (missing.length === 0) return;
  throw new InputError(
    `${batch.experiment.name} is missing ${listShards(missing)}. Play what is missing, and name every shard's store.`,
  );
}

/**
 * Every shard of one batch, in order, each finished and found once. Anything else is refused.
 * @param name The experiment, for stores that hold shards of several.
 */
export async function gatherShards(
  files: readonly StoreFile[],
  name?: string,
  onWarning?: (message: string) => void,
): Promise<StoredShard[]> {
  const shards: StoredShard[] = [];
  for (const file of files) shards.push(...(await file.read((store) => shardsIn(store, file, name))));

  const byIndex = new Map<number, StoredShard>();
  // An older shard's digest covers less, and may agree with two that differ.
  const standard = shards.find(({ batch }) => batch.provenance.references) ?? shards[0];
  for (const shard of shards) {
    checkBelongs(shard, standard);
    const place = `${shard.file.path}: shard ${describe(shard)}`;
    const twin = byIndex.get(shard.index);
    if (twin) throw new InputError(`${place} is also in ${twin.file.path}. Name each shard once.`);
    if (shard.isUnfinished) {
      throw new InputError(`${place} is unfinished. Continue it with run --shard ${describe(shard)} --resume.`);
    }
    byIndex.set(shard.index, shard);
  }
  checkNoneMissing(byIndex, shards[0]);
  shards.sort((a, b) => a.index - b.index);
  const doubt = checkOneBuild(shards);
  if (doubt) onWarning?.(`merge: ${doubt}`);
  return shards;
}

/** Stores some shards as one new batch, whole or not at all. The shards stay as they are. */
export function storeMerged(target: StoreFile, shards: readonly StoredShard[]): Promise<Batch> {
  const { experiment, game, knobs, planned, provenance } = shards[0].batch;
  const taken = shards.flatMap(({ batch }) => batch.provenance.taken ?? []);
  const total = (key: 'cached' | 'replayed'): number => taken.reduce((sum, counts) => sum + counts[key], 0);
  const whole = {
    experiment: { ...experiment, shard: undefined },
    game,
    knobs,
    planned,
    provenance: {
      ...provenance,
      references: undefined,
      taken: taken.length > 0 ? { cached: total('cached'), replayed: total('replayed') } : undefined,
      command: provenance.command?.replace(/ --shard[ =]\S+/, '') ?? null,
    },
  };
  return target.write(async (store) => {
    const databases = new Map([[target.realPath, 'store']]);
    const sources: AttachedBatch[] = [];
    for (const { file, batch, index } of shards) {
      const database = databases.get(file.realPath) ?? `shard_${index}`;
      if (!databases.has(file.realPath)) await file.attach(store, database, 'READ_ONLY');
      databases.set(file.realPath, database);
      sources.push({ database, id: batch.id });
    }
    return store.transaction(async () => {
      const batch = await createBatch(store, whole);
      await copyMatches(store, sources, batch.id);
      return completeBatch(store, batch);
    });
  });
}
