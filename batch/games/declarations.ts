import { z } from 'zod';
import type { Game } from '../../sim/core/game.ts';
import { describeRange, isInRange, type Knob } from '../../sim/core/knobs.ts';
import { LIMITS } from '../limits.ts';

// What modules and processes alike declare about themselves.

const knobRange = z
  .strictObject({
    default: z.union([z.number(), z.boolean()], { error: 'must be a number or a switch' }),
    min: z.number().optional(),
    max: z.number().optional(),
    step: z.number().positive().optional().describe('The spacing of the values that are worth trying.'),
    integer: z.boolean().optional(),
    description: z.string().optional(),
  })
  .superRefine((knob, context) => {
    if (isInRange(knob, knob.default)) return;
    context.addIssue({ code: 'custom', path: ['default'], message: `must be ${describeRange(knob)}` });
  });

export const knobsSchema = z
  .record(
    z.string().min(1),
    z.union([z.number(), z.boolean(), knobRange], { error: 'must be a number, a switch, or { default, min, max }' }),
  )
  .describe("The game's knobs by name: a default, or { default, min, max }.");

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

export function declaredKnobs(knobs: z.output<typeof knobsSchema> = {}): Knob[] {
  return Object.entries(knobs).map(([name, knob]) => ({
    name,
    ...(typeof knob === 'object' ? knob : { default: knob }),
  }));
}

export function declaredSeats(seats: z.output<typeof seatsSchema>): Game['seats'] {
  return typeof seats === 'number' ? { min: seats, max: seats } : seats;
}
