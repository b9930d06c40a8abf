import { z } from 'zod';
import { id, keyed, real, share, whole } from '../../core/data-fields.ts';
import { battleSchema } from './battle.ts';
import { classSchema, gearSchema, supplySchema, tacticSchema, terrainSchema } from './content.ts';
import { gold, goods, ids, level, MAX_SUPPLIES, MAX_TACTICS } from './fields.ts';

const combatSchema = z.strictObject({
  base_hit: whole(0, 200).describe('The percent chance to hit an equal on open ground.'),
  hit_per_point: whole(0, 20).describe('Added for each point of agility over the target, or of mind for a tactic.'),
  least_hit: whole(0, 100).describe('No chance to hit is lower.'),
  least_damage: whole(0, 100).describe('No hit does less.'),
  counter_damage: real(0, 2).describe("A counterattack's share of full damage."),
  poison_damage: share.describe('The share of its full HP that a poisoned unit loses each turn.'),
});

const experienceSchema = z.strictObject({
  per_level: whole(1, 10_000),
  action: whole(0, 1000).describe('For a blow that lands, or a tactic.'),
  fell: whole(0, 1000).describe('More for felling an enemy of the same level.'),
  fell_per_level: whole(0, 100).describe('Added for each level that the enemy is higher, taken off if lower.'),
});

const weight = (meaning: string): z.ZodNumber => real(0, 100).describe(meaning);

/** What a scripted player cares for. A weight of 1 is worth as much as taking all of a foe's HP. */
const doctrineSchema = z.strictObject({
  fell: weight('For felling a foe.'),
  focus: weight('More for damage to a foe that is already hurt.'),
  key_target: weight('Multiplies the worth of damage to a unit whose fall ends the battle.'),
  counter: weight('Against the damage of a counterattack.'),
  caution: weight('Against standing within reach of foes.'),
  key_caution: weight('The same, for a unit whose own fall ends the battle.'),
  advance: weight('For each step nearer to the goal.'),
  healing: weight('For HP restored.'),
  support: weight('For a status, buff, debuff or cure.'),
  thrift: weight('Against using up MP and items.'),
  loot: weight('For a pickup.'),
  mistakes: share.describe('The chance of giving any legal command instead of the best.'),
});

const posting = { id, level, gear: ids };

export const tacticsSchema = z.strictObject({
  combat: combatSchema,
  experience: experienceSchema,
  campaign: z.strictObject({
    gold,
    items: goods,
    buy_back: share.describe('The share of its price that a shop pays for an item.'),
    defeats_allowed: whole(0, 1000).describe('The campaign is won with at most this many battles lost.'),
  }),
  doctrines: keyed(['novice', 'veteran', 'enemy'], doctrineSchema),
  terrains: z.array(terrainSchema).min(1),
  classes: z.array(classSchema).min(1),
  tactics: z.array(tacticSchema).max(MAX_TACTICS),
  gear: z.array(gearSchema),
  supplies: z.array(supplySchema).max(MAX_SUPPLIES),
  officers: z.array(z.strictObject({ ...posting, class: id })).min(1),
  /** For battles that are played alone. */
  parties: z.array(z.strictObject({ id, officers: z.array(z.strictObject(posting)).min(1), items: goods, flags: ids })),
  chapters: z.array(z.strictObject({ id, battles: z.array(id) })).min(1),
  battles: z.array(battleSchema).min(1),
});

export type TacticsData = z.infer<typeof tacticsSchema>;
export type Doctrine = z.infer<typeof doctrineSchema>;
export type PartyData = TacticsData['parties'][number];
export type Posting = PartyData['officers'][number];
