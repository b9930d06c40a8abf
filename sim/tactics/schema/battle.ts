import { z } from 'zod';
import { id, real, whole } from '../../core/data-fields.ts';
import { cells, flagged, gold, goods, ids, level, MAX_EVENTS, MAX_SIDE, MAX_STOCK } from './fields.ts';

/** `charge` advances, `guard` waits until one of its group can strike or is struck, and `hold` never moves. */
export const ORDERS = ['charge', 'guard', 'hold'] as const;

const groupSchema = z.strictObject({
  id,
  class: id,
  /** One unit for each cell. A unit whose cell is taken stands on the nearest free one. */
  at: cells,
  level: whole(-98, 98).default(0).describe("Added to the battle's level."),
  gear: ids,
  orders: z.enum(ORDERS).default('charge'),
});

const objectiveSchema = z.strictObject({
  goal: z.enum(['defeat_all', 'defeat_commander', 'reach']),
  /** The commander to defeat, or the one who must reach the destination. Without it, anybody may reach it. */
  unit: id.optional(),
  at: cells.optional(),
  /** The battle is lost if any of these falls. */
  protect: ids,
});

const eventSchema = z.strictObject({
  id,
  /** With neither `turn` nor `enter`, it fires at the start. */
  turn: whole(1, 999).optional(),
  enter: cells.optional(),
  ...flagged,
  enemies: z.array(groupSchema).default([]),
  allies: z.array(groupSchema).default([]),
  objective: objectiveSchema.optional(),
  pickup: z.strictObject({ gold: gold.default(0), items: goods }).optional(),
});

const grant = { gold: gold.default(0), items: goods, joins: ids, leaves: ids };

export const battleSchema = z.strictObject({
  id,
  name: z.string().min(1),
  map: z.array(z.string().min(1).max(MAX_SIDE)).min(1).max(MAX_SIDE),
  turn_limit: whole(1, 999),
  objective: objectiveSchema,
  level: level.describe('The level of its enemies and guests.'),
  enemy_strength: real(0.1, 4).default(1).describe("Multiplies the enemies' HP, attack and mind."),
  enemy_numbers: real(0.25, 4).default(1).describe('Multiplies the size of every enemy group but a commander.'),
  joins: ids,
  required: ids,
  sortie_limit: whole(1, 16),
  start: cells,
  shop: z.array(z.strictObject({ id, stock: whole(0, MAX_STOCK), ...flagged })).default([]),
  enemies: z.array(groupSchema),
  allies: z.array(groupSchema).default([]),
  events: z.array(eventSchema).max(MAX_EVENTS).default([]),
  reward: z.strictObject({ ...grant, experience: whole(0, 10_000).default(0).describe('For every officer.') }),
  /** The party picks one, whose id becomes a flag. */
  choices: z.array(z.strictObject({ id, ...grant })).default([]),
});

export type BattleData = z.infer<typeof battleSchema>;
export type GroupData = z.infer<typeof groupSchema>;
export type ObjectiveData = z.infer<typeof objectiveSchema>;
export type EventData = z.infer<typeof eventSchema>;
export type Choice = BattleData['choices'][number];
export type Grant = Omit<Choice, 'id'>;
