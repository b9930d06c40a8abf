// An export's rows cannot say how their batch was designed, which decides its verdict too. One cell holds that as JSON.
import { z } from 'zod';
import { isObject } from '../../sim/core/data-files.ts';
import { InputError } from '../../sim/core/input-error.ts';
import type { Study } from '../experiment/experiment.ts';
import { LIMITS } from '../experiment/limits.ts';
import { optionValueSchema } from '../experiment/players.ts';
import { STUDIES } from '../experiment/study.ts';
import { BATCH_COLUMN } from './column-names.ts';

const count = z.int().min(0);
const knobValue = z.union([z.number(), z.boolean()]);
const knobs = z.record(z.string(), knobValue);
const player = z.object({ ai: z.string(), options: z.record(z.string(), optionValueSchema) });

const study = z.custom<Study>((given) => isObject(given) && Object.hasOwn(STUDIES, String(given.kind)));

/** Later releases read what earlier ones exported, so keys are only added. */
export const batchFactsSchema = z.object({
  /** As in the batch's experiment. */
  design: z.object({
    variants: z
      .array(
        z.object({
          name: z.string(),
          players: z.array(player).max(LIMITS.seats),
          set: knobs,
          isMirror: z.literal(true).optional(),
        }),
      )
      .max(LIMITS.variants),
    study: study.optional(),
    strata: z.array(z.object({ name: z.string(), set: knobs })).optional(),
    shuffleSeats: z.literal(true).optional(),
    shuffledField: z.object({ option: z.string(), values: z.array(optionValueSchema) }).optional(),
    turnLimit: count.nullable(),
    recordEvery: z.int().min(1).optional(),
    cappedGames: z.enum(['draw', 'unknown']).optional(),
    /** With `untilDecided`, the seeds that it began with. */
    seeds: z.array(z.tuple([count, count])).optional(),
    untilDecided: z.object({ maxSeeds: count, reached: z.array(count).optional() }).optional(),
  }),
  game: z.object({
    cooperative: z.boolean().optional(),
    content: z.record(z.string(), z.array(z.string())).optional(),
    unorderedSeats: z.literal(true).optional(),
    allDrawn: z.literal(true).optional(),
    seedsStandFor: z.string().optional(),
    seedsAreIds: z.literal(true).optional(),
  }),
  knobs,
  /** Set when the batch was partial. */
  planned: count.max(LIMITS.matchesPerBatch).optional(),
  errors: z.array(z.object({ variant: z.string(), seed: count, rotation: count, message: z.string() })).optional(),
});

export type BatchFacts = z.output<typeof batchFactsSchema>;

export function parseBatchFacts(text: string, place: string): BatchFacts {
  try {
    return batchFactsSchema.parse(JSON.parse(text));
  } catch {
    throw new InputError(
      `${place}: the cell under ${BATCH_COLUMN} is damaged or cut short. Export the batch again, or remove that column.`,
    );
  }
}
