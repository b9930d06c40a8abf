import { z } from 'zod';
import type { Frame } from '../../sim/core/frame.ts';
import type { Game, Match } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { explainSchemaError } from '../../sim/core/schema-issues.ts';

const MOST_CELLS = 1_000_000;

const point = z.object({ x: z.number(), y: z.number() });
const thing = point.extend({ name: z.string(), seat: z.int().min(0).optional() });
const cells = z.array(z.int().min(-1)).max(MOST_CELLS).optional();

const frameSchema: z.ZodType<Frame> = z
  .object({
    grid: z.enum(['hex', 'square', 'plane']),
    width: z.number().positive(),
    height: z.number().positive(),
    terrains: z
      .array(z.object({ name: z.string(), color: z.string().regex(/^#[\da-f]{6}$/i, 'must be #rrggbb') }))
      .optional(),
    terrain: cells,
    territory: cells,
    pieces: z
      .array(
        thing.extend({
          shape: z.enum(['circle', 'square', 'triangle', 'diamond', 'star']),
          glyph: z.string().optional(),
          size: z.number().positive().optional(),
          health: z.number().optional(),
        }),
      )
      .default([]),
    marks: z
      .array(
        thing.extend({
          shape: z.enum(['burst', 'ring', 'area', 'line']),
          radius: z.number().min(0).optional(),
          to: point.optional(),
        }),
      )
      .optional(),
    caption: z.string().optional(),
  })
  .superRefine((frame, context) => {
    const count = frame.width * frame.height;
    for (const key of ['terrain', 'territory'] as const) {
      if ((frame[key]?.length ?? count) === count) continue;
      context.addIssue({ code: 'custom', path: [key], message: `must list all ${count} cells` });
    }
  });

function checkedFrame(turn: number, frame: unknown): Frame {
  const parsed = frameSchema.safeParse(frame);
  if (parsed.success) return parsed.data;
  const { path, problem } = explainSchemaError(frameSchema, frame, parsed.error);
  const fault =
    path.length > 0 ? `at ${path.join('.')}: ${problem}` : 'is no object. Give { grid, width, height, pieces }.';
  throw new InputError(`the frame of turn ${turn} ${fault}`);
}

/** A user's game, whose frames are checked before any viewer sees them. */
export function withCheckedFrames(game: Game): Game {
  const watched = (match: Match): Match => ({
    ...match,
    frame: (turn, frame) => match.frame?.(turn, checkedFrame(turn, frame)),
  });
  return { ...game, play: (match, record) => game.play(match.frame ? watched(match) : match, record) };
}
