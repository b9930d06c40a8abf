import { z } from 'zod';
import { LIMITS } from '../../experiment/limits.ts';
import { optionValueSchema } from '../../experiment/players.ts';
import type { BATCH_TABLES } from '../tables.ts';

/** Every release reads every earlier format. Format 2 only adds keys, whose absence means what format 1 did. */
export const BASELINE_FORMAT = 2;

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

const knobs = z.record(z.string(), z.union([z.number(), z.boolean()], { error: 'must be a number or a boolean' }));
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
    seeds_stand_for: z.string().optional(),
    seeds_are_ids: z.literal(true).optional(),
  }),
  players_version: z.string().optional(),
  /** Set for the baseline that `--against` plays: the batch that holds its matches, how many of those crashed, and what has changed since. */
  revision: z
    .object({
      name: z.string(),
      commit: z.string(),
      batch: z.string(),
      errored: z.int(),
      files: z.array(z.string()).optional(),
    })
    .optional(),
  digest: z.string(),
  turn_limit: z.int().min(1).nullable(),
  rotate_seats: z.boolean(),
  shuffle_seats: z.literal(true).optional(),
  matchups: z
    .object({ option: z.string(), values: z.array(z.string()), sampled: z.literal(true).optional() })
    .optional(),
  /** The file's own variants, where they stood beside a study. */
  strata: z.array(z.object({ name: z.string(), set: knobs })).optional(),
  knobs,
  variants: z
    .array(
      z.object({
        name: z.string(),
        players: z
          .array(z.object({ ai: z.string() }).catchall(optionValueSchema))
          .min(1)
          .max(LIMITS.seats),
        set: knobs,
      }),
    )
    .min(1)
    .max(LIMITS.variants),
  // These four are spelled as in an experiment file, and checked as they are there.
  metrics: z.unknown(),
  seat_metrics: z.unknown(),
  gates: z.unknown(),
  capped_games: z.unknown().optional(),
  columns: z.object({ match: columns, seat: columns }),
  /** Each is a match's row, and then a row for each seat. */
  matches: rows.min(1),
  /** By turn, for each match, its seats' rows as they stood then. */
  at_turn: z.record(z.string().regex(/^\d{1,9}$/), rows).optional(),
  /** For each match, a row for each stage and seat: the stage's columns, and then the seat's as they stood at its end. */
  stages: rows.optional(),
});

export type BaselineFile = z.output<typeof baselineSchema>;
