// All that crosses the queue. It is data only, and is checked on arrival, because others may write to that Redis.
import { z } from 'zod';
import { type PackedHeader, packResults, unpackResults } from '../../match/packing.ts';
import { toJson, traceSchema } from '../../match/trace-json.ts';
import type { PlannedMatch } from '../../run/plan.ts';
import { holdsCells, NUMBER_ARRAYS } from '../../store/column-data.ts';
import { BATCH_TABLES, type ColumnType, TABLE_NAMES, type TableName } from '../../store/tables.ts';
import { type Job, type JobResult, jobSchema } from '../job.ts';

export const KEY_PREFIX = 'autoplay';

/** The list in which a run's results wait for it. */
export const repliesKey = (run: string): string => `${KEY_PREFIX}:replies:${run}`;

export const orderSchema = jobSchema.extend({ run: z.uuid() });

/** A job without its game. The worker supplies its own. */
export type Order = z.infer<typeof orderSchema>;

export function orderOf(run: string, job: Job): Order {
  return orderSchema.parse({ ...job, run });
}

const envelopeSchema = z.object({
  job: z.string(),
  timings: z.array(z.object({ variant: z.string(), matches: z.int().min(1), milliseconds: z.number().min(0) })),
  traces: z.array(traceSchema).optional(),
  /** Of each block of packed results that follows. */
  lengths: z.array(z.int().min(0)),
});

/** A line of JSON, and then the packed results. */
export function writeReply(job: string, { results, timings, traces }: JobResult): Buffer {
  const blocks = results.map(packResults);
  const envelope = { job, timings, traces, lengths: blocks.map(({ length }) => length) };
  return Buffer.concat([Buffer.from(`${toJson(envelope)}\n`), ...blocks]);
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
  const { job, timings, traces, lengths } = envelopeSchema.parse(JSON.parse(reply.toString('utf8', 0, end)));
  const results = lengths.map((length) => {
    end += length;
    return unpackResults(reply.subarray(end - length, end), checkHeader);
  });
  return { job, result: { results, timings, traces } };
}

/** Whether results hold each of these matches once, and no other. */
export function answers({ results }: JobResult, matches: readonly PlannedMatch[]): boolean {
  const ids = results
    .flatMap((some) => [some.matches, some.errors])
    .flatMap(({ columns }) => [...(columns.find(({ name }) => name === 'match_id')?.values ?? [])]);
  const given = new Set(ids);
  return ids.length === matches.length && matches.every(({ id }) => given.has(id));
}
