import { z } from 'zod';
import { id, real, whole } from '../../core/data-fields.ts';
import { gold, level, MAX_RANGE, MODIFIED_STATS, MOVEMENTS, SLOTS, STATS, STATUSES } from './fields.ts';

const statName = z.enum(STATS);
const movement = z.enum(MOVEMENTS);
const range = whole(1, MAX_RANGE);

export const terrainSchema = z.strictObject({
  id,
  symbol: z.string().length(1),
  color: z.string().regex(/^#[\da-f]{6}$/i, 'must be #rrggbb'),
  cost: z.partialRecord(movement, whole(1, 9).describe('Movement spent to enter it.')),
  defence: whole(0, 90).default(0).describe('Percent taken off the damage to a unit on it.'),
  avoidance: whole(0, 90).default(0).describe('Points taken off the chance to hit a unit on it.'),
});

export const classSchema = z.strictObject({
  id,
  glyph: z.string().min(1).max(2),
  moves_by: movement,
  weapon: id,
  min_range: range.default(1),
  max_range: range.default(1),
  base: z.partialRecord(statName, whole(0, 500).describe('At level 1.')),
  growth: z.partialRecord(statName, real(0, 50).describe('Gained with each level. Fractions add up.')),
  tactics: z.record(id, level.describe('The level at which it is learnt.')).default({}),
  promotion: z.strictObject({ to: id, level }).optional(),
});

export const tacticSchema = z.strictObject({
  id,
  aim: z.enum(['foes', 'friends']),
  mp: whole(0, 500),
  range,
  area: whole(0, 3).default(0).describe('It also reaches this far around its target.'),
  hit: whole(0, 200).optional().describe('The chance to hit a foe of equal mind, in place of combat.base_hit.'),
  damage: real(0, 5).optional().describe('Times the damage of mind against mind.'),
  healing: real(0, 5).optional().describe("Times the caster's mind."),
  status: z.enum(STATUSES).optional(),
  modifier: z.strictObject({ stat: z.enum(MODIFIED_STATS), amount: whole(-200, 200) }).optional(),
  turns: whole(1, 99).optional().describe("For how many of its bearer's phases a status or modifier lasts."),
});

export const gearSchema = z.strictObject({
  id,
  slot: z.enum(SLOTS),
  /** Only classes with this kind of weapon can wield it. */
  weapon: id.optional(),
  price: gold,
  stats: z.partialRecord(statName, whole(-200, 200)),
  strong_against: z.partialRecord(movement, real(0, 5).describe('Multiplies the damage.')).default({}),
});

export const supplySchema = z.strictObject({
  id,
  price: gold,
  hp: whole(0, 10_000).optional().describe('HP restored.'),
  mp: whole(0, 10_000).optional().describe('MP restored.'),
  cures: z.array(z.enum(STATUSES)).default([]),
});

export type TerrainData = z.infer<typeof terrainSchema>;
export type ClassData = z.infer<typeof classSchema>;
export type TacticData = z.infer<typeof tacticSchema>;
export type Gear = z.infer<typeof gearSchema>;
export type SupplyData = z.infer<typeof supplySchema>;
