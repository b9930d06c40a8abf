import { z } from 'zod';
import { EFFECT_NAMES } from '../effects.ts';
import { id, keyed, price, real, tier, whole } from './fields.ts';

export const BRANCHES = ['arms', 'engineering', 'lore', 'society', 'travel'] as const;
const CATEGORIES = [
  'science',
  'culture',
  'production',
  'defence',
  'food',
  'wealth',
  'medical',
  'faith',
  'resource',
  'military',
  'naval',
  'wonder',
] as const;

export const techSchema = z.strictObject({
  id,
  branch: z.enum(BRANCHES),
  tier,
  cost: whole(1, 1_000_000).describe('Science needed to research it.'),
  requires: z.array(id).default([]),
  legendary: z.boolean().optional().describe('Counts toward the legendary techs victory.'),
});

export const classSchema = z.strictObject({
  id,
  domain: z.enum(['land', 'sea', 'air']).default('land'),
  rough_ground: whole(0, 3).default(1).describe('How many times over it pays the extra move cost of rough terrain.'),
  wall_damage: real(0.1, 10).default(1).describe('Multiplies its damage to walls.'),
  counters: z.array(id).default([]).describe('The classes against which it has the counter bonus.'),
});

export const unitSchema = z.strictObject({
  id,
  class: id,
  tier,
  strength: whole(1, 1000).optional().describe('Strength in attack and defence. Without it, the unit cannot attack.'),
  moves: whole(1, 12).optional().describe('Movement points a turn.'),
  range: whole(1, 3).optional().describe('How far it strikes, in tiles. Without it, 1: melee.'),
  cost: whole(1, 100_000).describe('Production needed to train it.'),
  gold: price.optional().describe('Gold paid when it is ordered.'),
  upkeep: whole(0, 10_000).optional().describe('Gold paid each turn.'),
  tech_required: id.optional(),
  legendary: z.boolean().optional(),
  founds_population: whole(1, 10).optional().describe('Makes it a settler: the size of the city that it founds.'),
  delivers: keyed(['gold', 'science', 'stone', 'mana', 'morale', 'calm'], whole(0, 100_000).optional())
    .optional()
    .describe('Makes it a specialist, which gives this once trained and never stands on the map.'),
});

export const buildingSchema = z.strictObject({
  id,
  category: z.enum(CATEGORIES).describe('Resource buildings have levels, naval ones need a coast, wonders are unique.'),
  tier,
  cost: whole(1, 100_000).describe('Production needed to build it outright.'),
  tech_required: id.optional(),
  requires_existing: id.optional().describe('Its predecessor in the stack.'),
  consumes_existing: z.boolean().optional().describe('Finishing it removes its predecessor.'),
  upgrade_fee: whole(0, 100_000).optional().describe('Added to an upgrade. By default, a share of the cost.'),
  direct_build: z.boolean().optional().describe('A city may skip the predecessor, and pays in full.'),
  stack_mode: z.enum(['single', 'amplify', 'parallel']).default('single'),
  produces: z.array(id).default([]).describe("The units that it adds to its predecessor's roster."),
  effects: keyed(EFFECT_NAMES, whole(0, 2000).optional().describe("Includes its predecessors' effects.")).default({}),
});

export type TechData = z.infer<typeof techSchema>;
export type ClassData = z.infer<typeof classSchema>;
export type UnitData = z.infer<typeof unitSchema>;
export type BuildingData = z.infer<typeof buildingSchema>;
