import { createHash } from 'node:crypto';
import { eventsJson } from './events-json.ts';
import type { MatchRecord } from './record.ts';

const DIGEST_LENGTH = 32;

/** By name, so that the order in which a game lists its metrics does not matter. */
function sorted<Value>(entries: Map<string, Value>): [string, Value][] {
  return [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
}

let numbers = new Float64Array(0);

/** Columns of one length, end to end. The next call overwrites them. */
function joined(columns: readonly ArrayLike<number>[], rows: number): Float64Array {
  if (numbers.length < columns.length * rows) numbers = new Float64Array(2 * columns.length * rows);
  for (let column = 0; column < columns.length; column++) numbers.set(columns[column], column * rows);
  return numbers.subarray(0, columns.length * rows);
}

/** NaN has many bit patterns, and engines pick different ones. No recorded value is infinite. */
function replaceNaN(values: Float64Array): void {
  for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) values[at] = Infinity;
}

/** A hash of all that a match recorded. It leaves out the seed and the players, so that duplicate games show. */
export function matchDigest({ turns, capped, reason, winners, readings, rows, labels, events }: MatchRecord): string {
  const metrics = sorted(rows.metrics);
  const values = joined([rows.turn, rows.seat, ...metrics.map(([, column]) => column)], rows.turn.length);
  replaceNaN(values);
  const outcome = JSON.stringify([turns, capped, reason, winners, sorted(readings)]);
  const names = JSON.stringify([metrics.map(([name]) => name), labels.map(sorted)]);
  const hash = createHash('sha256').update(`[${outcome},${names},`).update(eventsJson(events)).update(']');
  return hash.update(values).digest('hex').slice(0, DIGEST_LENGTH);
}

/** Hashes match digests, given in planned order, into a batch's digest. */
export async function batchDigest(matchDigests: AsyncIterable<string> | Iterable<string>): Promise<string> {
  const hash = createHash('sha256');
  for await (const digests of matchDigests) hash.update(digests);
  return hash.digest('hex').slice(0, DIGEST_LENGTH);
}
