// All that crosses the queue. It is data only, and is checked on arrival, because others may write to that Redis.
import { z } from 'zod';
import type { Job, JobResult } from '../job.ts';
import { LIMITS } from '../limits.ts';
import { type PackedHeader, packResults, unpackResults } from '../match/packing.ts';
import type { PlannedMatch } from '../plan.ts';
import { holdsCells, NUMBER_ARRAYS } from '../store/column-data.ts';
import { BATCH_TABLES, type ColumnType, TABLE_NAMES, type TableName } from '../store/tables.ts';

export const KEY_PREFIX = 'autoplay';

/** The list in which a run's results wait for it. */
export const repliesKey = (run: string): string => `${KEY_PREFIX}:replies:${run}`;

const count = z.int().min(0);
const knobValues = z.record(z.string(), z.union([z.number(), z.boolean()]));
const player = z.object({
  ai: z.string(),
  options: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});

export const orderSchema = z.object({
  run: z.uuid(),
  experiment: z.object({
    set: knobValues,
    variants: z.array(z.object({ name: z.string(), players: z.array(player).max(LIMITS.seats), set: knobValues })),
    turnLimit: z.int().min(1).max(LIMITS.turns).nullable(),
    matchTimeout: z.number().positive(),
    recordEvery: z.int().min(1).optional(),
  }),
  matches: z.array(z.object({ id: count, variant: z.string(), seed: count, rotation: count })),
});

/** A job without its game. The worker supplies its own. */
export type Order = z.infer<typeof orderSchema>;

export function orderOf(run: string, { experiment: { game: _game, ...experiment }, matches }: Job): Order {
  return { run, experiment, matches };
}

const envelopeSchema = z.object({
  job: z.string(),
  timings: z.array(z.object({ variant: z.string(), matches: z.int().min(1), milliseconds: z.number().min(0) })),
  /** Of each block of packed results that follows. */
  lengths: z.array(count),
});

/** A line of JSON, and then the packed results. */
export function writeReply(job: string, { results, timings }: JobResult): Buffer {
  const blocks = results.map(packResults);
  const envelope = { job, timings, lengths: blocks.map(({ length }) => length) };
  return Buffer.concat([Buffer.from(`${JSON.stringify(envelope)}\n`), ...blocks]);
}

function checkHeader(header: unknown): PackedHeader {
  const fits = (table: TableName): boolean => {
    const { columns } = (header as PackedHeader)[table];
    const fixed: Record<string, ColumnType> = BATCH_TABLES[table];
    return columns.every(({ name, type, cells, width }) => {
      const isKnown = Object.hasOwn(fixed, name) ? fixed[name] === type : type === 'DOUBLE' || type === 'VARCHAR';
      const isFilled = holdsCells(type) ? Array.isArray(cells) : cells === undefined;
      return typeof name === 'string' && isKnown && isFilled && Object.hasOwn(NUMBER_ARRAYS, width);
    });
  };
  if (TABLE_NAMES.every(fits)) return header as PackedHeader;
  throw new Error('its columns are not those of results');
}

export function readReply(reply: Buffer): { job: string; result: JobResult } {
  let end = reply.indexOf('\n') + 1;
  const { job, timings, lengths } = envelopeSchema.parse(JSON.parse(reply.toString('utf8', 0, end)));
  const results = lengths.map((length) => {
    end += length;
    return unpackResults(reply.subarray(end - length, end), checkHeader);
  });
  return { job, result: { results, timings } };
}

/** Whether results hold each of these matches once, and no other. */
export function answers({ results }: JobResult, matches: readonly PlannedMatch[]): boolean {
  const ids = results
    .flatMap((some) => [some.matches, some.errors])
    .flatMap(({ columns }) => [...(columns.find(({ name }) => name === 'match_id')?.values ?? [])]);
  const given = new Set(ids);
  return ids.length === matches.length && matches.every(({ id }) => given.has(id));
}
