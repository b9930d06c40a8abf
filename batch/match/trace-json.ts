// Traces cross the queue, and replays lie in stores from elsewhere. So both are checked when they are read.
import { z } from 'zod';
import { FAULT_KINDS } from './fault.ts';
import { frameSchema } from './frames.ts';
import type { Timeline } from './record.ts';
import type { Trace } from './trace.ts';

/** What a store keeps of a match, for the viewer. */
export interface CapturedReplay extends Pick<Trace, 'frames' | 'stride'> {
  timeline: Timeline;
}

/** JSON, with each Map as its entries, each typed array as a list, and NaN as null. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, part) => (part instanceof Map || part instanceof Float64Array ? [...part] : part));
}

const count = z.int().min(0);
const metric = z
  .number()
  .nullable()
  .transform((value) => value ?? Number.NaN);
const mapOf = <Value>(value: z.ZodType<Value>) =>
  z.array(z.tuple([z.string(), value])).transform((entries) => new Map(entries));
const [text, number] = [z.string().optional(), z.number().optional()];

const timeline = z.object({
  rows: z.object({ turn: z.array(count), seat: z.array(count), metrics: mapOf(z.array(metric)) }),
  events: z.array(
    z.object({
      turn: count,
      seat: count.optional(),
      kind: z.string(),
      name: text,
      value: number,
      x: number,
      y: number,
      place: text,
    }),
  ),
});
const drawing = { frames: z.array(z.object({ turn: z.number(), frame: frameSchema })), stride: z.int().min(1) };

/** Part of the store's format, so keys are only added. */
export const capturedReplaySchema: z.ZodType<CapturedReplay> = z.object({ ...drawing, timeline });

export const traceSchema: z.ZodType<Trace> = z.object({
  ...drawing,
  record: timeline
    .extend({
      turns: count,
      capped: z.boolean(),
      reason: z.string(),
      winners: z.array(count),
      readings: mapOf(z.union([metric, z.string()])),
      labels: z.array(mapOf(z.string())),
    })
    .optional(),
  digest: text,
  fault: z.object({ kind: z.enum(FAULT_KINDS), message: z.string(), fix: text, log: text }).optional(),
  flaws: z.array(
    z.object({ kind: z.enum(['nan-metric', 'undeclared-metric']), metric: z.string(), turn: number, seat: number }),
  ),
  drawn: count,
  actions: z.array(z.object({ turn: count, seat: count, action: z.unknown() })),
  acted: count,
  output: z.string(),
});
