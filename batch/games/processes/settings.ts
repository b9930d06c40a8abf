import { z } from 'zod';
import { dataSchema, knobsSchema, seatsSchema, versionSchema } from '../declarations.ts';

export const PLACEHOLDERS = /\{(seed|turn_limit|request_file|out_dir)\}/g;
export const OUT_DIR = '{out_dir}';
export const DATA_DIR = '{data_dir}';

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

/** One word, words with commas between them, or a list. */
const words = z
  .union([word.transform((text) => text.split(',').map((item) => item.trim())), z.array(word)], {
    error: 'must be text or a list',
  })
  .optional();

const logFile = z
  .string()
  .regex(/^\{out_dir\}(?:\/(?!.*\.\.)|$)/, `must lie under ${OUT_DIR}, which is each match's own`);

const logsSchema = z.strictObject({
  files: z
    .union([logFile.transform((pattern) => [pattern]), z.array(logFile).min(1)], {
      error: `must be a pattern under ${OUT_DIR}, in quotes, or a list of them`,
    })
    .describe("Globs for one match's logs, under {out_dir}."),
  seats: words.describe("The columns of each seat's player, the words that mark its columns, or one key of seats."),
  map: z.record(z.string(), z.string()).optional().describe('By the name to read it as, a column.'),
  winners: words.describe('The values of winner that stand for each seat, in order.'),
  draws: words.describe('The values of winner that mean a draw.'),
  unfinished: words.describe('The values of winner that mean no result.'),
  only: z.record(z.string(), word).optional().describe('By column, the value that a record needs to be read.'),
  duplicates: z.enum(['first', 'last']).optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  encoding: z.string().optional(),
});

export type LogSettings = z.output<typeof logsSchema>;

export const buildSchema = z
  .array(word)
  .min(1)
  .describe('The program and arguments that build the game. run --against runs it, in temporary copies.');

/** The `game` key of an experiment whose game is a process. */
export const processSchema = z
  .strictObject({
    command: z
      .array(word)
      .min(1)
      .describe(
        'The program and its arguments. {seed}, {turn_limit}, {request_file}, {out_dir} and {data_dir} are filled in.',
      ),
    build: buildSchema.optional(),
    reuse: z.boolean().optional().describe('Keep the process for more matches, one request line each.'),
    cwd: z.string().min(1).optional().describe("Its working folder. By default, the experiment's."),
    env: z.record(z.string(), word).optional().describe('Variables to add to its environment.'),
    data: dataSchema.optional(),
    knobs: knobsSchema.optional(),
    content: z.record(z.string(), z.array(word)).optional().describe('By event kind, every name that could occur.'),
    bans: z
      .array(word)
      .optional()
      .describe("The kinds of content that it keeps a seat from, as the request's banned says."),
    inputs: z
      .array(z.string().min(1))
      .optional()
      .describe(
        "Globs for the files whose hash is the game's identity. By default, those that command names, and their imports.",
      ),
    fail_on: z
      .string()
      .refine(isPattern, 'must be a regular expression, in JavaScript syntax, that does not match an empty line')
      .optional()
      .describe('A log line that matches this regular expression makes the match an error.'),
    logs: logsSchema.optional().describe('Read each match from the files that it writes, in place of the protocol.'),
    name: z.string().min(1).optional(),
    version: versionSchema.optional(),
    seats: seatsSchema.optional(),
  })
  .superRefine(({ reuse, command, env = {}, logs, data }, context) => {
    const launch = [...command, ...Object.values(env)].join(' ');
    if (logs && !launch.includes(OUT_DIR)) {
      context.addIssue({
        code: 'custom',
        path: ['command'],
        message: `must pass ${OUT_DIR} to the engine, for its logs`,
      });
    }
    if (data === undefined && launch.includes(DATA_DIR)) {
      context.addIssue({
        code: 'custom',
        path: ['command'],
        message: `must not use ${DATA_DIR} unless the game has data`,
      });
    }
    const [placeholder] = launch.match(PLACEHOLDERS) ?? [];
    if (!reuse || !placeholder) return;
    const message = `must be false while ${placeholder} is used, which is filled in only for a process per match`;
    context.addIssue({ code: 'custom', path: ['reuse'], message });
  });

export type ProcessSettings = z.output<typeof processSchema>;
