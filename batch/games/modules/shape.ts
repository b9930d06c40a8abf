import { z } from 'zod';
import { isObject } from '../../../sim/core/data-files.ts';
import { InputError, misspeltName, suggestName } from '../../../sim/core/input-error.ts';
import { explainSchemaError } from '../../../sim/core/schema-issues.ts';
import { dataSchema, knobsSchema, seatsSchema, versionSchema } from '../declarations.ts';

const method = (signature: string): z.ZodType =>
  z.custom((value) => typeof value === 'function', `must be a function ${signature}`);
const names = z.array(z.string().min(1));
const mapping = z.record(z.string(), z.unknown());

const choices = z.array(z.union([z.string(), z.boolean()], { error: 'must be text or a boolean' })).min(1);
const range = z.strictObject({ min: z.number(), max: z.number(), integer: z.boolean() }).partial();
const list = z.strictObject({
  from: z.array(z.union([z.string(), z.number()])).min(1),
  pick: z.int().min(1).optional(),
});
const options = z.record(
  z.string().min(1),
  z.union([choices, z.strictObject({ choices }), range, list], {
    error: 'must be a list of choices, { min, max, integer } or { from, pick }',
  }),
);
const chooser = method('(state, actions) that gives one of the actions');
const describedPlayer = z.strictObject({
  choose: chooser,
  options: options.optional(),
  description: z.string().optional(),
});

const namesFolder = (data: unknown): boolean => typeof data === 'string' || (isObject(data) && 'folder' in data);

const declarations = z.object({
  name: z.string().min(1).optional(),
  version: versionSchema.optional(),
  seats: seatsSchema.optional(),
  knobs: knobsSchema.optional(),
  // Anything else under this common name is a helper of the module's own.
  data: z.preprocess((data) => (namesFolder(data) ? data : undefined), dataSchema.optional()).optional(),
  inputs: names.optional(),
  records: z.strictObject({ metrics: names, labels: names.optional(), matchMetrics: names.optional() }).optional(),
  content: z.record(z.string(), names).optional(),
  bans: names.optional(),
  playerOptions: options.optional(),
  cooperative: z.boolean().optional(),
  defaultExperiment: mapping.optional(),
  summary: z.array(mapping).optional(),
  checkSetup: method('({ knobs, players, options })').optional(),
});

const outcome = method('(state) that gives { winners, reason }, or undefined while the game goes on');

const turnBased = declarations.extend({
  turn: method('(state) that gives the number of the turn').optional(),
  metrics: method('(state, seat) that gives an object of numbers').optional(),
  frame: method('(state) that gives a frame').optional(),
  hidden: z
    .custom(
      (value) => value === false || typeof value === 'function',
      'must be a function (state, seat) that lists the arrays which the seat cannot see, or false if all is open',
    )
    .optional(),
  contentOf: method('(state, action) that gives { kind, name }, or nothing').optional(),
  players: z
    .record(
      z.string(),
      z.union([z.function(), describedPlayer], {
        error: 'must be a function (state, actions) that gives one of the actions, or { choose, options }',
      }),
    )
    .optional(),
  mcts: z
    .strictObject({
      iterations: z.int().min(1).max(1_000_000),
      trees: z.int().min(1).max(64),
      exploration: z.number().min(0).max(100),
      rolloutLimit: z.int().min(0),
      rollout: z.string(),
    })
    .partial()
    .optional(),
});

const searchAids = {
  value: method('(state, seat) that gives a number from 0 to 1').optional(),
  determinize: method('(state, seat, { rng }) that redraws what the seat cannot see').optional(),
};

const fastRules = z.object({
  seats: z.int().min(1),
  maxActions: z.int().min(1).max(1_000_000),
  create: method('() that gives a state'),
  copyInto: method('(target, source)'),
  toMove: method('(state) that gives a seat'),
  legalActions: method('(state, out) that fills out and gives the count'),
  apply: method('(state, action, dice) that changes the state'),
  value: method('(state, seat) that gives a number from 0 to 1'),
});

const SHAPES = {
  engine: declarations.extend({
    play: method('(match, record) that gives the outcome'),
    players: names.min(1).optional(),
    usableThreads: method('({ knobs, players, options }) that gives a count').optional(),
  }),
  boardgame: turnBased.extend({
    ...searchAids,
    boardgame: z.object({ ai: z.object({ enumerate: method('(G, ctx, playerID) that lists the legal moves') }) }),
    outcome: outcome.optional(),
  }),
  fast: turnBased.extend({
    rules: z.union([fastRules, z.function()], { error: 'must be a Rules object, or a function that gives one' }),
    outcome,
    setup: method('({ knobs, seats, rng }) that gives the first state').optional(),
    afterAction: method('(state, action, { event })').optional(),
  }),
  plain: turnBased.extend({
    ...searchAids,
    setup: method('({ knobs, seats, options, rng }) that gives the first state'),
    toMove: method('(state) that gives the seat to move'),
    actions: method('(state) that lists the legal actions'),
    apply: method('(state, action, { rng }) that changes the state'),
    outcome,
    copy: method('(state) that gives a deep copy').optional(),
  }),
};

export type Form = keyof typeof SHAPES;
export type Declared = z.output<typeof declarations>;

function formOf(definition: object): Form {
  if ('boardgame' in definition) return 'boardgame';
  const hasRules = 'actions' in definition && 'apply' in definition;
  if ('play' in definition && !hasRules) return 'engine';
  if ('rules' in definition && !hasRules) return 'fast';
  if (['setup', 'toMove', 'actions', 'apply', 'outcome'].some((key) => key in definition)) return 'plain';
  throw new InputError(
    'its default export is no game. Give it setup, toMove, actions, apply and outcome; or play; or rules.',
  );
}

/** A definition may hold helpers of its own, so a strange key is refused only if it looks like one that is absent. */
function refuseMisspeltKeys(definition: object, known: readonly string[]): void {
  const absent = known.filter((key) => !(key in definition) && key !== 'data');
  for (const key of Object.keys(definition)) {
    const meant = known.includes(key) ? undefined : misspeltName(key, absent);
    if (meant) throw new InputError(`unknown key "${key}". Did you mean ${meant}?`);
  }
}

function checkRollout({ mcts, players = {} }: Partial<z.output<typeof turnBased>>): void {
  const known = [...Object.keys(players), 'random'];
  if (mcts?.rollout === undefined || known.includes(mcts.rollout)) return;
  throw new InputError(
    `in mcts, rollout "${mcts.rollout}" is none of the game's players. ${suggestName(mcts.rollout, known)}`,
  );
}

/** Which way a module writes its game, once it is known to have all that this way needs. */
export function checkShape(definition: unknown): { form: Form; declared: Declared } {
  if (!isObject(definition)) {
    const given = typeof definition === 'function' ? 'its default export is a function' : 'it exports no game';
    throw new InputError(`${given}. Write "export default { name, setup, toMove, actions, apply, outcome }".`);
  }
  const form = formOf(definition);
  const schema: z.ZodType<Declared> = SHAPES[form];
  refuseMisspeltKeys(definition, Object.keys(SHAPES[form].shape));
  const parsed = schema.safeParse(definition);
  if (parsed.success) {
    checkRollout(parsed.data);
    return { form, declared: parsed.data };
  }
  const { path, problem } = explainSchemaError(schema, definition, parsed.error);
  throw new InputError(path.length > 1 ? `in ${path.slice(0, -1).join('.')}, ${problem}` : problem);
}
