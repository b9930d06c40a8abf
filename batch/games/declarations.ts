import { z } from 'zod';
import type { Game, GameFiles } from '../../sim/core/game.ts';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import { describeRange, isInRange, type Knob, patternOf } from '../../sim/core/knobs.ts';
import { LIMITS } from '../experiment/limits.ts';

// What modules and processes alike declare about themselves.

const knobRange = z
  .strictObject({
    default: z
      .union([z.number(), z.boolean()], { error: 'must be a number or a boolean' })
      .optional()
      .describe("Left out for a knob of the data files, whose default is the file's."),
    min: z.number().optional(),
    max: z.number().optional(),
    step: z.number().positive().optional().describe('The spacing of the values that are worth trying.'),
    integer: z.boolean().optional(),
    description: z.string().optional(),
  })
  .superRefine((knob, context) => {
    const range = { ...knob, default: knob.default ?? 0 };
    if (knob.default === undefined || isInRange(range, knob.default)) return;
    context.addIssue({ code: 'custom', path: ['default'], message: `must be ${describeRange(range)}` });
  });

export const knobsSchema = z
  .record(
    z.string().min(1),
    z.union([z.number(), z.boolean(), knobRange], { error: 'must be a number, a boolean, or { default, min, max }' }),
  )
  .describe("The game's knobs by name: a default, or { default, min, max }.");

interface DataKnobs {
  knobs: readonly Knob[];
  values: GameFiles;
}

const path = z.string().min(1);

function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

const dataOptions = z.strictObject({
  folder: path.describe('The folder, or a single file.'),
  except: z.array(path).optional().describe('Globs, from the folder, for files that are copied but have no knobs.'),
  decimal: z.enum(['point', 'comma']).optional().describe('The decimal mark in CSV files, where they do not show it.'),
  encoding: z
    .string()
    .refine(isEncoding, 'must name an encoding, such as windows-1252')
    .optional()
    .describe('Of files with no byte-order mark. By default, UTF-8.'),
});

export const dataSchema = z
  .union([path, dataOptions], { error: 'must be the path of a folder, or { folder, except }' })
  .describe('A folder of JSON, YAML, TOML and CSV files. Each number and boolean in them is a knob.');

export type DataOptions = z.output<typeof dataOptions>;

const seatCount = z.int().min(1).max(LIMITS.seats);

export const seatsSchema = z
  .union(
    [
      seatCount,
      z.strictObject({ min: seatCount, max: seatCount }).refine(({ min, max }) => min <= max, 'must have min ≤ max'),
    ],
    { error: 'must be a count, or { min, max }' },
  )
  .describe('How many players it takes: a count, or { min, max }.');

export const versionSchema = z.union([z.string().min(1), z.number()], { error: 'must be text or a number' });

export const ANY_SEATS: Game['seats'] = { min: 1, max: LIMITS.seats };

/** The knobs that a game declares, and then those of its data, to which a declaration without a default gives a range. */
export function declaredKnobs(declarations: z.output<typeof knobsSchema> = {}, data?: DataKnobs): Knob[] {
  const own: Knob[] = [];
  const inData = new Map(data?.knobs.map((knob) => [knob.name, knob]));
  for (const [name, declared] of Object.entries(declarations)) {
    const { default: value, ...range } = typeof declared === 'object' ? declared : { default: declared };
    if (value !== undefined && inData.has(name)) {
      throw new InputError(
        `the knob ${name} stands in ${data?.values.placeOf(name)}, and a declared default would hide an edit there. Remove the declaration, or keep only its range.`,
      );
    }
    if (value !== undefined) {
      own.push({ name, default: value, ...range });
      continue;
    }
    const pattern = patternOf(name);
    const matched = inData.has(name) ? [name] : [...inData.keys()].filter((other) => pattern.test(other));
    if (matched.length === 0) {
      const hint = data ? `, and no data file has it. ${suggestName(name, inData.keys())}` : '. Give it one.';
      throw new InputError(`in knobs.${name}, default is missing${hint}`);
    }
    for (const other of matched) inData.set(other, withRange(inData.get(other) as Knob, range, data as DataKnobs));
  }
  return [...own, ...inData.values()];
}

function withRange(knob: Knob, range: Omit<Knob, 'name' | 'default'>, { values }: DataKnobs): Knob {
  // To say that it need not be whole is to say that steps of 1 will not do.
  const step = range.step ?? (range.integer === false && !knob.integer ? undefined : knob.step);
  const ranged = { ...knob, ...range, step, integer: knob.integer || range.integer };
  if (isInRange(ranged, knob.default)) return ranged;
  const problem = `${knob.name} is ${knob.default}, but is declared as ${describeRange(ranged)}`;
  throw new InputError(`${values.placeOf(knob.name)}: ${problem}. Change one of the two.`);
}

export function declaredSeats(seats: z.output<typeof seatsSchema>): Game['seats'] {
  return typeof seats === 'number' ? { min: seats, max: seats } : seats;
}
