import { z } from 'zod';
import { YIELD_NAMES } from '../effects.ts';
import { id, keyed, price, real, share, whole } from './fields.ts';

export const TERRAIN_NAMES = ['plains', 'forest', 'hills', 'mountains', 'water'] as const;
export const MAP_SIZES = ['small', 'medium', 'large'] as const;

const yields = keyed(YIELD_NAMES, whole(0, 200).optional());

export const coreRules = {
  map: z.strictObject({
    size: whole(1, 3).describe('The map to play on: 1 is small, 2 medium and 3 large.'),
    sizes: keyed(MAP_SIZES, z.strictObject({ width: whole(14, 48), height: whole(12, 32) })),
    water_share: real(0, 0.5).describe('The share of the map under water, before islands are sunk.'),
    mountain_share: real(0, 0.4).describe('The share of the land that is mountains.'),
    hill_share: real(0, 0.5).describe('The share of the land that is hills.'),
    forest_share: share.describe('The share of the lowland that is forest.'),
  }),
  terrains: keyed(
    TERRAIN_NAMES,
    z.strictObject({
      move_cost: whole(1, 6),
      defence: real(0.5, 3).describe('Multiplies the strength of a defender here.'),
      yields,
    }),
  ),
  start: z.strictObject({
    gold: price,
    escort: id,
    escorts: whole(0, 6).describe('Fighting units that each seat starts with, beside its capital.'),
    settler: id,
    settlers: whole(0, 4).describe('Settlers that each seat starts with.'),
  }),
  cities: z.strictObject({
    spacing: whole(3, 5).describe('The least distance at which a city may be founded from another.'),
    produces: z.array(id).describe("The units that a city's own queue trains."),
    yields,
    science_per_citizen: whole(0, 100),
    food_per_citizen: whole(0, 100).describe('What a citizen eats each turn.'),
    growth_cost: whole(1, 10_000).describe('Spare food needed to grow, before the part for each citizen.'),
    growth_cost_per_citizen: whole(0, 10_000),
    max_population: whole(1, 36),
    border_cost: whole(1, 10_000).describe('Culture needed to claim a tile, before the part for each tile held.'),
    border_cost_per_tile: whole(0, 1000),
    walls: whole(1, 5000).describe('Wall hit points of a city without defence buildings.'),
    wall_repair: share.describe('The share of its walls that a city mends each turn, unless under siege.'),
    strength: whole(1, 200).describe("A city's own strength in defence."),
    strength_per_tier: whole(0, 50).describe("Added to a city's strength for each tier that its owner has reached."),
    siege_turns: whole(0, 20).describe('Turns for which an attack stops repairs, and healing on its land.'),
    siege_production: share.describe('The share of its production that a city keeps under siege.'),
    capture_population_loss: share,
    capture_unrest: whole(0, 100),
    yield_loss_per_unrest: real(0, 0.01),
  }),
  stacks: z.strictObject({
    upgrade_fee_share: share.describe(
      "The upgrade fee of a building that states none, as a share of the building's cost.",
    ),
    queue_rate: real(0.05, 3).describe("The rate of a stack's queue, as a share of the city's production."),
    amplify_per_depth: real(0, 2).describe("What each further step of depth adds to an amplify queue's rate."),
    max_copies: whole(1, 5).describe('Copies of its top building that an amplify or parallel stack may hold.'),
  }),
  army: z.strictObject({
    supply: whole(1, 30).describe('Units that a player may have or be training, before the part for each city.'),
    supply_per_city: real(0, 10),
    per_tile: whole(1, 8).describe('Units of one player that may share a tile.'),
    healing: keyed(['home', 'abroad'], whole(0, 100).describe('Hit points, of 100, that a resting unit regains.')),
  }),
  combat: z.strictObject({
    damage: whole(1, 100).describe('Hit points, of 100, that a blow takes between equals.'),
    roll_spread: real(0, 0.9).describe('How far the dice move a blow from its forecast, either way.'),
    fortify_bonus: real(1, 3).describe('Multiplies the defence of a unit that rested last turn.'),
    counter_bonus: real(1, 3).describe("Multiplies a unit's strength against a class that it counters."),
    ranged_retaliation: share.describe('The share of a blow that a defender returns from afar.'),
    wounded_strength: real(0.1, 1).describe('The share of its strength that a unit keeps when nearly dead.'),
    experience_per_combat: whole(0, 100),
    experience_per_promotion: whole(1, 1000),
    promotion_bonus: real(0, 0.5).describe('What each promotion adds to the strength multiplier.'),
    max_promotions: whole(0, 6),
    strength_per_morale: real(0, 0.01).describe('What each point of morale above 50 adds to the strength multiplier.'),
  }),
};
