import type { Game } from '../../sim/core/game.ts';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Experiment } from '../experiment/experiment.ts';
import { batchDigest } from '../match/digest.ts';
import { LABEL_PREFIX } from '../match/names.ts';
import type { Provenance } from '../run/provenance.ts';
import { concealed } from '../secrets/concealed.ts';
import { redactCommand } from '../secrets/redact.ts';
import { createBatchTables, type GameColumns, type StoredColumn } from './columns.ts';
import type { Store } from './store.ts';
import { schemaOf, tableOf } from './tables.ts';

/** What a batch remembers of its game, so that it can be judged without it. */
export type GameFacts = Pick<
  Game,
  'name' | 'version' | 'dataDigest' | 'records' | 'content' | 'cooperative' | 'drawsFrames'
> & {
  /** Set for imported games whose seats' numbers do not say who moves when. */
  unorderedSeats?: true;
  /** Set when imported games were numbered from 1, for want of seeds: a hash of their ids, or `COUNTED` if they had none. */
  seedsStandFor?: string;
  /** Set when the seeds are imported games' ids, which may only count the games of each file. */
  seedsAreIds?: true;
  /** Set for the export of a played batch in which nobody ever won, whose games are known to be draws. */
  allDrawn?: true;
};

export const COUNTED = 'rows';
/** The reason of an imported game that records no outcome. */
export const UNRECORDED = 'unrecorded';

/** The name of the game of every imported batch. */
export const IMPORTED_GAME = 'imported telemetry';

export interface NewBatch {
  experiment: Experiment;
  game: GameFacts;
  /** Every knob's default, with the experiment's `set` over it. A variant's own `set` goes over these. */
  knobs: KnobValues;
  planned: number;
  provenance: Provenance;
}

export interface Batch extends NewBatch {
  id: number;
  /** The experiment's name and the id. */
  name: string;
  /** In ISO 8601, UTC. */
  createdAt: string;
  /** Null while the batch is partial. */
  digest: string | null;
}

export interface GameCounts {
  planned: number;
  /** Leaves out `errored`. */
  played: number;
  capped: number;
  errored: number;
  /** Under `--cache`: how many of `played` the store already held, and how many of those were played again as a test. */
  cached?: number;
  replayed?: number;
}

export function gameFacts({ name, version, dataDigest, records, content, cooperative, drawsFrames }: Game): GameFacts {
  return { name, version, dataDigest, records, content, cooperative, drawsFrames };
}

function declaredColumns({ game: { records }, experiment }: NewBatch): GameColumns {
  const metrics = (names: readonly string[] = []): StoredColumn[] => names.map((name) => ({ name, type: 'DOUBLE' }));
  const options = experiment.variants.flatMap(({ players }) =>
    players.flatMap((player) => Object.keys(player.options)),
  );
  const labels = [...(records?.labels ?? []), ...options].map(
    (name): StoredColumn => ({ name: LABEL_PREFIX + name, type: 'VARCHAR' }),
  );
  return {
    matches: metrics(records?.matchMetrics),
    seats: [...metrics(records?.metrics), ...labels],
  };
}

/** Adds an empty, partial batch. Call it inside a transaction. */
export async function createBatch(store: Store, batch: NewBatch): Promise<Batch> {
  const [{ id }] = await store.all<{ id: number }>(
    'UPDATE store.main.autoplay_store SET last_batch_id = last_batch_id + 1 RETURNING last_batch_id AS id',
  );
  const name = `${batch.experiment.name}-${id}`;
  const createdAt = new Date().toISOString();
  const documents = [batch.experiment, batch.game, batch.knobs, batch.provenance].map((part) => JSON.stringify(part));
  await store.run('INSERT INTO store.main.autoplay_batches VALUES (?, ?, ?, ?, NULL, ?, ?, ?, ?)', [
    id,
    name,
    createdAt,
    batch.planned,
    ...documents,
  ]);
  await createBatchTables(store, id, declaredColumns(batch));
  return { ...batch, id, name, createdAt, digest: null };
}

/** Works out the digest of a batch whose every match is stored, which marks it complete. */
export async function completeBatch(store: Store, batch: Batch): Promise<Batch> {
  const ordered = await store.connection.stream(`
    SELECT digest FROM (
      SELECT match_id, digest FROM ${tableOf(batch.id, 'matches')}
      UNION ALL SELECT match_id, 'error' FROM ${tableOf(batch.id, 'errors')}
    ) ORDER BY match_id`);
  async function* digests(): AsyncGenerator<string> {
    for await (const chunk of ordered) yield chunk.getColumnValues(0).join('');
  }
  const digest = await batchDigest(digests());
  await store.run('UPDATE store.main.autoplay_batches SET digest = ? WHERE id = ?', [digest, batch.id]);
  return { ...batch, digest };
}

export async function removeBatch(store: Store, batchId: number): Promise<void> {
  await store.transaction(() =>
    store.run(
      `DROP SCHEMA store.${schemaOf(batchId)} CASCADE; DELETE FROM store.main.autoplay_batches WHERE id = ${batchId}`,
    ),
  );
}

type BatchRow = Omit<Batch, 'experiment' | 'game' | 'knobs' | 'provenance'> &
  Record<'experiment' | 'game' | 'knobs' | 'provenance', string>;

/** Stored batches, oldest first: all of them, or the one with this id. */
export async function readBatches(store: Store, id?: number): Promise<Batch[]> {
  const rows = await store.all<BatchRow>(`
    SELECT id, name, created_at AS "createdAt", planned, digest, experiment, game, knobs, provenance
    FROM store.main.autoplay_batches WHERE ${id === undefined ? 'true' : `id = ${id}`} ORDER BY id`);
  // Batches mostly have the same knobs, of which data files may give tens of thousands.
  const knobs = new Map([...new Set(rows.map((row) => row.knobs))].map((text) => [text, JSON.parse(text)]));
  return rows.map((row) => ({
    ...row,
    // Format 1 kept secrets as they were written.
    experiment: concealed(JSON.parse(row.experiment)),
    game: JSON.parse(row.game),
    knobs: knobs.get(row.knobs),
    provenance: JSON.parse(row.provenance, (key, value) => (key === 'command' && value ? redactCommand(value) : value)),
  }));
}

/** The batch with this name or id, or the latest of the experiment with this name, or else the latest of all. */
export async function findBatch(store: Store, wanted?: string): Promise<Batch> {
  const newestFirst = await store.all<{ id: number; name: string }>(
    'SELECT id, name FROM store.main.autoplay_batches ORDER BY id DESC',
  );
  if (newestFirst.length === 0) throw new InputError('the store holds no batches. Run an experiment first.');
  const found =
    newestFirst.find(({ name }) => wanted === undefined || name === wanted) ??
    newestFirst.find(({ id, name }) => name === `${wanted}-${id}`) ??
    newestFirst.find(({ id }) => String(id) === wanted);
  if (!found) {
    const names = newestFirst.map(({ name }) => name);
    throw new InputError(`the store holds no batch "${wanted}". ${suggestName(wanted ?? '', names)}`);
  }
  return (await readBatches(store, found.id))[0];
}

export async function countGames(store: Store, batch: Batch): Promise<GameCounts> {
  const [counts] = await store.all<Omit<GameCounts, 'planned'>>(`
    SELECT count(*) AS played, count(*) FILTER (capped) AS capped,
      (SELECT count(*) FROM ${tableOf(batch.id, 'errors')}) AS errored
    FROM ${tableOf(batch.id, 'matches')}`);
  const [stored] = await store.all<{ taken: string | null }>(
    `SELECT provenance ->> 'taken' AS taken FROM store.main.autoplay_batches WHERE id = ${batch.id}`,
  );
  return { planned: batch.planned, ...counts, ...JSON.parse(stored?.taken ?? '{}') };
}

/** Counts matches that a batch has taken from the cache. */
export async function addCached(store: Store, batchId: number, cached: number, replayed: number): Promise<void> {
  const sum = (key: string, count: number): string =>
    `'${key}': coalesce((provenance ->> '$.taken.${key}')::INTEGER, 0) + ${count}`;
  await store.run(`UPDATE store.main.autoplay_batches
    SET provenance = json_merge_patch(provenance, to_json({'taken': {${sum('cached', cached)}, ${sum('replayed', replayed)}}}))
    WHERE id = ${batchId}`);
}

/** Stores what a batch that grows as it is played is now to play. */
export function updatePlan(store: Store, { id, planned, experiment }: Batch): Promise<void> {
  return store.run('UPDATE store.main.autoplay_batches SET planned = ?, experiment = ? WHERE id = ?', [
    planned,
    JSON.stringify(experiment),
    id,
  ]);
}
