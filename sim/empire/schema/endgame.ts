import { z } from 'zod';
import { id, price, real, share, turns, whole } from './fields.ts';

const morale = whole(0, 100);
const healthLoss = share.describe('The share of its full health that the strongest unit loses.');
const firstTurn = turns.describe('The first turn on which it can happen.');
const timedEdict = z.strictObject({ cost: price, bonus: real(0, 2), turns });

export const endgame = {
  levels: z.strictObject({
    enabled: z.boolean().describe('Whether resource buildings can be levelled with gold.'),
    max: whole(1, 10),
  }),
  legends: z.strictObject({ enabled: z.boolean().describe('Whether legendary techs, and all they unlock, exist.') }),
  events: z.strictObject({
    enabled: z.boolean().describe('Whether events happen.'),
    chance: share.describe("Each player's chance of an event in a turn."),
    pool_cities: whole(1, 100).describe('Holding this many cities opens the event pool.'),
    pool_turn: turns.describe('From this turn the event pool is open to everybody.'),
    answer_turns: whole(1, 100).describe('Turns that a horde or a dragon waits for an answer.'),
    neglect: z.strictObject({ population_loss: share, stopped_turns: turns }),
    barbarian_horde: z.strictObject({
      fight: z.strictObject({ health_loss: healthLoss, gold: price, morale }),
      pay: z.strictObject({ gold: price, morale }),
      fortify: z.strictObject({ stone: price, defence: whole(0, 500), turns }),
    }),
    dragon_awakens: z.strictObject({
      turn: firstTurn,
      tech: id,
      tribute: z.strictObject({ gold: price }),
      battle: z.strictObject({ health_loss: healthLoss, gold: price }),
      pact: z.strictObject({ mana: price, unit: id }),
    }),
    rival_dynasty: z.strictObject({ turn: firstTurn, cities: whole(1, 100), units: whole(0, 20) }),
    ancient_curse: z.strictObject({ turn: firstTurn, building: id, mana: price }),
    crown_of_the_realm: z.strictObject({ land_share: real(0.05, 1), turns: whole(1, 10_000), prestige: price }),
  }),
  victories: z.strictObject({
    territory: z.strictObject({
      enabled: z.boolean().describe('Whether holding a share of the land wins.'),
      land_share: real(0.05, 1),
    }),
    gold: z.strictObject({
      enabled: z.boolean().describe('Whether a full treasury wins.'),
      amount: whole(1, 100_000_000),
    }),
    legendary_techs: z.strictObject({ enabled: z.boolean().describe('Whether knowing every legendary tech wins.') }),
  }),
  empire_tier: z.strictObject({
    enabled: z.boolean().describe('Whether play goes on after a victory, with vassals and edicts.'),
    turns: whole(1, 10_000).describe('How long play goes on, within the turn limit.'),
    prestige_per_turn: whole(0, 10_000),
    vassal_units: whole(0, 20).describe('The units with which a beaten rival returns.'),
    vassal_unrest: whole(0, 100).describe("Unrest added to the winner's cities each turn while a vassal holds out."),
  }),
  edicts: z.strictObject({
    peace: z.strictObject({ cost: price, unrest: whole(0, 100) }),
    conquest: timedEdict,
    prosperity: timedEdict,
    legacy: z.strictObject({ cost: price }),
  }),
  traits: z
    .array(
      z.strictObject({ id, boosts: z.enum(['food', 'production', 'gold', 'science', 'strength']), bonus: real(0, 1) }),
    )
    .max(30),
};
