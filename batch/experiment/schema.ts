import { z } from 'zod';
import { buildSchema, processSchema } from '../games/processes/settings.ts';
import { SEAT_REDUCERS } from './experiment.ts';
import { exploitSchema } from './exploiting.ts';
import { knobSettingsSchema } from './knob-settings.ts';
import { LIMITS } from './limits.ts';
import { optionValueSchema } from './players.ts';
import { STUDIES } from './study.ts';

const name = z
  .union([z.string().trim().min(1).max(LIMITS.nameLength), z.number()], { error: 'must be a name' })
  .transform(String);

const expression = z
  .union([z.string().trim().min(1).max(LIMITS.expressionLength), z.number(), z.boolean()], {
    error: 'must be a SQL expression',
  })
  .transform(String);

const question = z
  .union([z.string().trim().min(1).max(LIMITS.expressionLength), z.number()], {
    error: 'must be a question, in quotes if it holds a colon',
  })
  .transform(String);

const players = z
  .array(
    z.union([name, z.object({ ai: name }).catchall(optionValueSchema)], {
      error: 'must be a name, or a mapping such as { ai: mcts, iterations: 200 }',
    }),
  )
  .min(1)
  .max(LIMITS.seats)
  .describe('One per seat: a name, or { ai: name } with its options.');

type Digit = 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;
type Percentile = `p${Digit}${Digit | 0 | ''}`;

export const PERCENTILES = Array.from({ length: 99 }, (_, index) => `p${index + 1}` as Percentile);

const percentiles = Object.fromEntries(PERCENTILES.map((key) => [key, expression.optional()])) as Record<
  Percentile,
  z.ZodOptional<typeof expression>
>;

const measure = z.strictObject({
  name: name.optional(),
  share: expression.optional().describe('The share of games in which this condition holds.'),
  count: expression.optional().describe('The number of games in which this condition holds.'),
  mean: expression.optional().describe('The mean of this number.'),
  median: expression.optional().describe('The median of this number. p1 to p99 give other percentiles.'),
  distinct: expression.optional().describe('How many different values this takes.'),
  ratio: z.array(expression).length(2).optional().describe('The sum of the first over the sum of the second.'),
  where: expression.optional().describe('Only games in which this holds are eligible.'),
  by: z
    .union([expression, z.array(expression).min(1)], { error: 'must be seat, player, a label, or a list of them' })
    .optional()
    .describe('Judge each seat, player or label apart.'),
  at_turn: z.int().min(0).optional().describe("Use the seats' metrics as they stood at this turn."),
  variant: name.optional().describe('Judge only this variant.'),
  ...percentiles,
});

const threshold = z.number().nullable();

const gate = measure.extend({
  lift: name.optional().describe('For each name of this kind of event, the points gained by having it.'),
  win_rate: name.optional().describe('For each name of this kind of event, the mean points of the seats that have it.'),
  pick_rate: name.optional().describe('For each name of this kind of event, the share of seats that have it.'),
  meta_share: expression.optional().describe('For each value of this label, its share of the equilibrium.'),
  at_least: z.number().optional(),
  at_most: z.number().optional(),
  min_games: z.int().min(1).optional().describe('With fewer eligible seeds the gate is inconclusive.'),
  bands: z.record(z.string(), z.array(threshold).length(2)).optional().describe("A group's own [at_least, at_most]."),
  confidence: z.number().min(0.5).lt(1).optional().describe('Judge the whole interval, at this confidence.'),
  versus: name.optional().describe('Judge the change from this variant, or from the baseline file, paired by seed.'),
  change: z.enum(['absolute', 'relative']).optional().describe('relative divides the change by the size of versus.'),
  blocking: z.boolean().optional().describe('false reports the gate without letting it set the exit code.'),
});

const seatMetric = z.strictObject(Object.fromEntries(SEAT_REDUCERS.map((key) => [key, expression.optional()])));

const judgingSchema = z.strictObject({
  metrics: z.record(z.string(), expression).optional().describe('Named expressions over the row of a match.'),
  seat_metrics: z.record(z.string(), seatMetric).optional().describe("Metrics reduced over a seat's turns or events."),
  standing: name.optional().describe('The metric that says who leads. By default, score.'),
  matrix: expression.optional().describe('The label whose values get a win matrix, ratings and an equilibrium.'),
  capped_games: z
    .enum(['draw', 'unknown'])
    .optional()
    .describe(
      'draw says that the turn limit is a rule of the game. By default, the winner of a capped game is unknown.',
    ),
  gates: z.array(gate).max(LIMITS.gates).optional(),
  summary: z.array(measure).max(LIMITS.gates).optional().describe('Figures to show: gates without thresholds.'),
  manual_checks: z
    .array(question)
    .max(LIMITS.gates)
    .optional()
    .describe('Questions that only a playtest can answer. Reports show them as open.'),
});

const seeds = z
  .union([z.number(), z.string(), z.array(z.union([z.number(), z.string()])).min(1)], {
    error: 'must be a count, a range such as 1000..1099, or a list',
  })
  .describe('A count (10 means 1 to 10), a range such as 1000..1099, or a list.');

const variant = z.strictObject({ set: knobSettingsSchema.optional(), players: players.optional() });

const knobRange = z.union(
  [
    z.array(z.unknown()).length(2),
    z
      .strictObject({ min: z.number(), max: z.number(), step: z.number().positive(), by: z.number().positive() })
      .partial(),
  ],
  { error: 'must be a range: [0, 1], [false, true], { min: 0, max: 1, step: 0.1 }, { by: 0.5 } or {}' },
);

type StudyShape = { [Key in keyof typeof STUDIES]: z.ZodOptional<(typeof STUDIES)[Key]['schema']> };

const studySchema = z.strictObject({
  ...(Object.fromEntries(Object.entries(STUDIES).map(([key, { schema }]) => [key, schema.optional()])) as StudyShape),
  tune: z
    .strictObject({
      knobs: z
        .record(z.string(), knobRange)
        .describe("Ranges by knob, or by a pattern such as 'cities.*' or 'level.{name}'."),
      max_games: z.int().min(1).max(LIMITS.matchesPerBatch).optional(),
    })
    .optional()
    .describe('The knob ranges that tune searches, and the most games that it may play.'),
  exploit: exploitSchema.optional(),
});

export const gameSchema = z
  .union([z.string().min(1), processSchema], { error: 'must be a name, the path of a module, or { command: […] }' })
  .describe('A built-in game, the path of a module, or a process.');

export const experimentSchema = z.strictObject({
  name: name.optional().describe("Names the experiment's batches. By default, the file's name."),
  game: gameSchema.optional(),
  data: z.string().min(1).optional().describe("A folder of data files to lay over the game's own."),
  build: buildSchema.optional(),
  seeds: seeds.optional(),
  turn_limit: z.int().min(1).max(LIMITS.turns).optional().describe('A game still undecided after it is capped.'),
  players: players.optional(),
  rotate_seats: z.boolean().optional().describe('Play each seed in every rotation of the players.'),
  record_every: z.int().min(1).max(LIMITS.turns).optional().describe('Store only every Nth turn, and the last.'),
  match_timeout: z.number().positive().optional().describe('Seconds after which a match is an error.'),
  set: knobSettingsSchema.optional(),
  variants: z.record(z.string(), variant.nullable()).optional().describe('Settings to play on the same seeds.'),
  until_decided: z
    .strictObject({ max_seeds: z.int().min(1).max(LIMITS.matchesPerBatch) })
    .optional()
    .describe('Add seeds until every gate with a confidence is decided.'),
  ...studySchema.shape,
  ...judgingSchema.shape,
});

/** The keys of an experiment file. */
export type ExperimentFile = z.input<typeof experimentSchema>;
/** The keys of a gates file. */
export type GatesFile = z.input<typeof judgingSchema>;

export type ParsedExperiment = z.output<typeof experimentSchema>;
export type ParsedJudging = z.output<typeof judgingSchema>;
export type ParsedGate = z.output<typeof gate>;
