import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import type { BATCH_TABLES } from '../store/tables.ts';

/** Every release reads every earlier format. Keys may be added without a new number: readers pass over unknown ones. */
export const BASELINE_FORMAT = 1;

/** How much of a match's digest is kept: enough to tell whether it has changed. */
export const DIGEST_LENGTH = 8;

/** The columns that every row begins with. The game's own follow. They are spelled out, since the store's may change. */
export const MATCH_COLUMNS = [
  'variant',
  'seed',
  'rotation',
  'turns',
  'capped',
  'open_ended',
  'reason',
  'winners',
  'winner_seat',
  'digest',
] as const satisfies (keyof typeof BATCH_TABLES.matches)[];
export const SEAT_COLUMNS = ['seat', 'player', 'won'] as const satisfies (keyof typeof BATCH_TABLES.seats)[];

const scalar = z.union([z.string(), z.number(), z.boolean()], { error: 'must be text, a number or a switch' });
const knobs = z.record(z.string(), z.union([z.number(), z.boolean()], { error: 'must be a number or a switch' }));
const columns = z.array(z.string()).max(2 * LIMITS.metricsPerGame);
/** Rows are checked against their columns, apart from the schema. */
const rows = z.array(z.unknown());

export const baselineSchema = z.object({
  autoplay_baseline: z.int().min(1),
  experiment: z.string(),
  game: z.object({
    name: z.string(),
    version: z.string(),
    data_digest: z.string(),
    cooperative: z.boolean().optional(),
  }),
  digest: z.string(),
  turn_limit: z.int().min(1).nullable(),
  rotate_seats: z.boolean(),
  matchups: z.object({ option: z.string(), values: z.array(z.string()) }).optional(),
  knobs,
  variants: z
    .array(
      z.object({
        name: z.string(),
        players: z
          .array(z.object({ ai: z.string() }).catchall(scalar))
          .min(1)
          .max(LIMITS.seats),
        set: knobs,
      }),
    )
    .min(1)
    .max(LIMITS.variants),
  // These three are spelled as in an experiment file, and checked as they are there.
  metrics: z.unknown(),
  seat_metrics: z.unknown(),
  gates: z.unknown(),
  columns: z.object({ match: columns, seat: columns }),
  /** Each is a match's row, and then a row for each seat. */
  matches: rows.min(1),
  /** By turn, for each match, its seats' rows as they stood then. */
  at_turn: z.record(z.string().regex(/^\d{1,9}$/), rows).optional(),
  /** For each match, a row for each stage and seat: the stage's columns, and then the seat's as they stood at its end. */
  stages: rows.optional(),
});

export type BaselineFile = z.output<typeof baselineSchema>;
