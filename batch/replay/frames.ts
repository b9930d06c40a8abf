import * as z from 'zod';
import type { Frame } from '../../sim/core/frame.ts';
import { InputError } from '../../sim/core/input-error.ts';

const MOST_CELLS = 250_000;
const MOST_FRAMES = 4000;
const MOST_CHARACTERS = 64_000_000;

/** Other languages write null for what they leave out. */
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => value ?? undefined);

/** Checked in one step, because a match has hundreds of thousands of cells. Typed arrays will do. */
const layer = z
  .custom<number[]>(
    (cells) =>
      (Array.isArray(cells) || cells instanceof Object.getPrototypeOf(Int8Array)) &&
      (cells as number[]).every(Number.isInteger),
    'give a list of whole numbers',
  )
  .transform((cells) => Array.from(cells));
const place = { x: z.number(), y: z.number() };
const thing = { ...place, seat: optional(z.int()), name: z.string() };

const frameSchema = z
  .object({
    grid: z.enum(['hex', 'square', 'plane']),
    width: z.number().positive(),
    height: z.number().positive(),
    terrains: optional(
      z.array(z.object({ name: z.string(), color: z.string().regex(/^#[\da-f]{6}$/i, 'use #rrggbb') })),
    ),
    terrain: optional(layer),
    territory: optional(layer),
    pieces: z.array(
      z.object({
        ...thing,
        shape: z.enum(['circle', 'square', 'triangle', 'diamond', 'star']),
        glyph: optional(z.string()),
        size: optional(z.number().nonnegative()),
        health: optional(z.number()),
      }),
    ),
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
  .refine(
    ({ grid, width, height }) => grid === 'plane' || width * height <= MOST_CELLS,
    `a grid holds at most ${MOST_CELLS} cells`,
  );

/** A copy of a frame with only what the viewer draws. */
export function checkFrame(turn: number, frame: Frame): Frame {
  if (!Number.isFinite(turn)) throw new InputError('a frame has no turn. Give the turn, then the frame.');
  const { data, error } = frameSchema.safeParse(frame);
  if (data) return data;
  const [{ path, message }] = error.issues;
  const where = path.length > 0 ? ` at ${path.join('.')}` : '';
  throw new InputError(`the frame of turn ${turn} is wrong${where}: ${message}. See docs/replay.md for its keys.`);
}

export interface Still {
  turn: number;
  frame: Frame;
}

/** As text a frame takes less room, and its size is known. */
interface StillText {
  turn: number;
  json: string;
}

/** Keeps a match's frames. When there are too many it keeps evenly spaced ones, and the last. */
export class Reel {
  /** One frame in this many is kept. */
  stride = 1;
  seen = 0;
  private kept: StillText[] = [];
  private last?: StillText;

  private characters = 0;

  add(still: StillText): void {
    this.last = still;
    if (this.seen++ % this.stride > 0) return;
    this.kept.push(still);
    this.characters += still.json.length;
    if (this.kept.length <= MOST_FRAMES && this.characters <= MOST_CHARACTERS) return;
    this.stride *= 2;
    this.kept = this.kept.filter((_, index) => index % 2 === 0);
    this.characters = this.kept.reduce((total, { json }) => total + json.length, 0);
  }

  get isEmpty(): boolean {
    return this.seen === 0;
  }

  stills(): Still[] {
    const all = this.last && this.last !== this.kept.at(-1) ? [...this.kept, this.last] : this.kept;
    return all.map(({ turn, json }) => ({ turn, frame: JSON.parse(json) }));
  }
}
