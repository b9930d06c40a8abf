import { z } from 'zod';
import { knobsSchema, seatsSchema, versionSchema } from '../declarations.ts';

export const PLACEHOLDERS = /\{(seed|turn_limit|request_file)\}/g;

const word = z
  .union([z.string().regex(/^[^\0]*$/, 'must hold no NUL character'), z.number(), z.boolean()], {
    error: 'must be text, in quotes if it has a brace',
  })
  .transform(String);

function isPattern(text: string): boolean {
  try {
    return !new RegExp(text).test('');
  } catch {
    return false;
  }
}

/** The `game` key of an experiment whose game is a process. */
export const processSchema = z
  .strictObject({
    command: z
      .array(word)
      .min(1)
      .describe('The program and its arguments. {seed}, {turn_limit} and {request_file} are filled in.'),
    reuse: z.boolean().optional().describe('Keep the process for more matches, one request line each.'),
    cwd: z.string().min(1).optional().describe("Its working folder. By default, the experiment's."),
    env: z.record(z.string(), word).optional().describe('Variables to add to its environment.'),
    knobs: knobsSchema.optional(),
    inputs: z
      .array(z.string().min(1))
      .optional()
      .describe("Globs for the files whose hash is the game's identity. By default, those that command names."),
    fail_on: z
      .string()
      .refine(isPattern, 'must be a regular expression, in JavaScript syntax, that does not match an empty line')
      .optional()
      .describe('A log line that matches this regular expression makes the match an error.'),
    name: z.string().min(1).optional(),
    version: versionSchema.optional(),
    seats: seatsSchema.optional(),
  })
  .superRefine(({ reuse, command, env = {} }, context) => {
    const [placeholder] = [...command, ...Object.values(env)].join(' ').match(PLACEHOLDERS) ?? [];
    if (!reuse || !placeholder) return;
    const message = `must be false while ${placeholder} is used, which is filled in only for a process per match`;
    context.addIssue({ code: 'custom', path: ['reuse'], message });
  });

export type ProcessSettings = z.output<typeof processSchema>;
