import { InputError, suggestName } from '../../sim/core/input-error.ts';
import type { RecordedEvent, Timeline } from '../match/record.ts';
import type { MatchKey, PlannedMatch } from '../run/plan.ts';
import type { Batch } from '../store/batches.ts';
import { gameColumnsOf } from '../store/columns.ts';
import { readChunks } from '../store/read-chunk.ts';
import { sqlName } from '../store/sql-text.ts';
import type { Store } from '../store/store.ts';
import { tableOf } from '../store/tables.ts';

export interface StoredMatch extends PlannedMatch {
  /** Null for a match that crashed or hung. */
  digest: string | null;
}

/** The stored match with this seed. By default it is of the first variant that has the seed, in its first rotation. */
export async function findMatch(
  store: Store,
  batch: Batch,
  { seed, variant, rotation }: Partial<MatchKey> & Pick<MatchKey, 'seed'>,
): Promise<StoredMatch> {
  const variants = batch.experiment.variants.map(({ name }) => name);
  if (variant !== undefined && !variants.includes(variant)) {
    throw new InputError(`--variant: ${batch.name} has no variant "${variant}". ${suggestName(variant, variants)}`);
  }
  const keys = 'match_id AS id, variant, seed, rotation';
  const ofSeed = await store.all<StoredMatch>(
    `FROM (
      SELECT ${keys}, digest FROM ${tableOf(batch.id, 'matches')}
      UNION ALL SELECT ${keys}, NULL FROM ${tableOf(batch.id, 'errors')}
    ) WHERE seed::DOUBLE = ?::DOUBLE ORDER BY id`,
    [String(seed)],
  );
  const candidates = ofSeed.filter((match) => match.variant === (variant ?? ofSeed[0].variant));
  if (candidates.length === 0) {
    const hint = batch.digest === null ? 'The batch is partial' : `Its seeds are ${describeSeeds(batch)}`;
    throw new InputError(`--seed: ${batch.name} holds no such match with seed ${seed}. ${hint}.`);
  }
  const found = candidates.find((match) => rotation === undefined || match.rotation === rotation);
  if (found) return found;
  const stored = candidates.map((match) => match.rotation).join(', ');
  throw new InputError(`--rotation: seed ${seed} was not played in rotation ${rotation}. Choose from ${stored}.`);
}

const MOST_RANGES_NAMED = 8;

export function describeSeeds({ experiment: { seeds } }: Batch): string {
  const named = seeds
    .slice(0, MOST_RANGES_NAMED)
    .map(([first, last]) => (first === last ? first : `${first}..${last}`));
  return `${named.join(', ')}${seeds.length > MOST_RANGES_NAMED ? ' and more' : ''}`;
}

export interface TimelineLimits {
  metrics: readonly string[];
  /** A longer match keeps evenly spaced turns, and its last. */
  turns?: number;
  /** The first are kept. */
  events?: number;
}

export const emptyTimeline = (): Timeline => ({ rows: { turn: [], seat: [], metrics: new Map() }, events: [] });

/** Reads stored matches back, by id: whole, or within some limits. */
export async function readTimelines(
  store: Store,
  batchId: number,
  ids: readonly number[],
  limits?: TimelineLimits,
): Promise<Map<number, Timeline>> {
  const timelines = new Map(ids.map((id) => [id, emptyTimeline()]));
  if (ids.length === 0) return timelines;
  const metrics = limits?.metrics ?? (await gameColumnsOf(store, batchId, 'turns')).map(({ name }) => name);
  const wanted = `match_id IN (${ids.join(', ')})`;
  const thinning = limits?.turns
    ? `QUALIFY ("#step" - 1) % ceil(max("#step") OVER (PARTITION BY match_id) / ${limits.turns}) = 0`
    : '';
  const result = await store.connection.run(`
    SELECT ${['match_id', 'turn', 'seat', ...metrics.map(sqlName)].join(', ')} FROM (
      SELECT *, dense_rank() OVER (PARTITION BY match_id ORDER BY turn DESC) AS "#step"
      FROM ${tableOf(batchId, 'turns')} WHERE ${wanted}
    ) ${thinning} ORDER BY match_id, turn, seat`);
  for (const [owners, turns, seats, ...columns] of readChunks(result) as Iterable<number[][]>) {
    for (let start = 0, end = 0; start < owners.length; start = end) {
      end = owners.lastIndexOf(owners[start]) + 1;
      const { rows } = timelines.get(owners[start]) as Timeline;
      if (rows.turn.length === 0) rows.metrics = new Map(metrics.map((name) => [name, []]));
      const targets = [rows.turn, rows.seat, ...rows.metrics.values()] as number[][];
      for (const [index, column] of [turns, seats, ...columns].entries()) {
        for (let at = start; at < end; at++) targets[index].push(column[at] ?? Number.NaN);
      }
    }
  }

  const events = await store.all<{ id: number }>(`
    SELECT match_id AS id, turn, seat, kind, name, value, x, y, place FROM ${tableOf(batchId, 'events')}
    WHERE ${wanted} ${limits?.events ? `AND position < ${limits.events}` : ''} ORDER BY match_id, position`);
  for (const { id, ...fields } of events) {
    const present = Object.entries(fields).filter(([, value]) => value !== null);
    timelines.get(id)?.events.push(Object.fromEntries(present) as unknown as RecordedEvent);
  }
  return timelines;
}
