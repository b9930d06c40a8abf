import { z } from 'zod';
import type { Frame } from '../../sim/core/frame.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { explainSchemaError } from '../../sim/core/schema-issues.ts';

const MOST_CELLS = 250_000;

/** Other languages write null for what they leave out. */
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => value ?? undefined);

/** Checked in one step, because a match has hundreds of thousands of cells. Typed arrays will do. */
const layer = z
  .custom<number[]>(
    (cells) =>
      (Array.isArray(cells) || cells instanceof Object.getPrototypeOf(Int8Array)) &&
      (cells as number[]).every(Number.isInteger),
    'must be a list of whole numbers',
  )
  .transform((cells) => Array.from(cells));
const place = { x: z.number(), y: z.number() };
const thing = { ...place, seat: optional(z.int().min(0)), side: optional(z.enum(['ally', 'enemy'])), name: z.string() };

export const frameSchema = z
  .object({
    grid: z.enum(['hex', 'square', 'plane']),
    width: z.number().positive(),
    height: z.number().positive(),
    terrains: optional(
      z.array(z.object({ name: z.string(), color: z.string().regex(/^#[\da-f]{6}$/i, 'must be #rrggbb') })),
    ),
    terrain: optional(layer),
    territory: optional(layer),
    pieces: z
      .array(
        z.object({
          ...thing,
          shape: z.enum(['circle', 'square', 'triangle', 'diamond', 'star']),
          glyph: optional(z.string()),
          size: optional(z.number().nonnegative()),
          health: optional(z.number()),
        }),
      )
      .default([]),
    marks: optional(
      z.array(
        z.object({
          ...thing,
          shape: z.enum(['burst', 'ring', 'area', 'line']),
          radius: optional(z.number().nonnegative()),
          to: optional(z.object(place)),
        }),
      ),
    ),
    caption: optional(z.string()),
  })
  .superRefine(({ grid, width, height, terrain, territory }, context) => {
    const refuse = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
    const cells = width * height;
    if (grid !== 'plane' && cells > MOST_CELLS) refuse('width', `times height must be at most ${MOST_CELLS} cells`);
    for (const [key, values] of Object.entries({ terrain, territory })) {
      if (values && values.length !== cells) refuse(key, `must list all ${cells} cells`);
    }
  });

/** A copy of a frame with only what the viewer draws. */
export function checkFrame(turn: number, frame: unknown): Frame {
  if (!Number.isFinite(turn)) throw new InputError('a frame has no turn. Give the turn, then the frame.');
  const parsed = frameSchema.safeParse(frame);
  if (parsed.success) return parsed.data;
  const { path, problem } = explainSchemaError(frameSchema, frame, parsed.error);
  const fault = path.length > 0 ? `at ${path.join('.')}: ${problem}` : 'is no object.';
  throw new InputError(`the frame of turn ${turn} ${fault} See docs/replay.md for its keys.`);
}
