import { z } from 'zod';
import { BRANCHES } from './content.ts';
import { id, keyed, MAX_SEATS, real, turns, whole } from './fields.ts';

export const INTERESTS = ['growth', 'production', 'gold', 'science', 'defence', 'military'] as const;

const yieldFactor = real(0, 5).describe("Multiplies this yield in the seat's cities. 1 is no handicap.");

export const difficulty = {
  ai_modifiers: z.strictObject({
    last_stand_defense_per_loss: real(0, 2).describe(
      "Last stand: what each lost city adds to the last city's defence multiplier. 0 is off.",
    ),
    last_stand_defense_cap: real(1, 10).describe('Last stand: the highest multiplier. 1 is off.'),
    last_stand_min_turns: turns.describe('Last stand: the turns that a player must have been alive.'),
    catch_up_research_per_tier: real(0, 1).describe(
      'Research output: what each tier behind the leader adds to the science multiplier. 0 is off.',
    ),
    catch_up_tech_pick: real(1, 20).describe(
      "Tech pick: multiplies a trailing AI's liking for techs that raise its tier. 1 is off.",
    ),
    catch_up_loss_tolerance: real(1, 5).describe(
      'Loss tolerance: multiplies the losses that a trailing AI accepts on its own land. 1 is off.',
    ),
    sole_city_science_floor: whole(0, 2000).describe(
      'Sole-city research: the least science of a trailing player with one city, whose AI then also favours science buildings. 0 is off.',
    ),
    leader_research_brake: real(0, 10).describe(
      "Brake: divides the leader's science by 1 + this × its tiers ahead of the runner-up. 0 is off.",
    ),
  }),
  handicap: keyed(
    Array.from({ length: MAX_SEATS }, (_, seat) => `seat_${seat}`),
    z.strictObject({
      units: whole(-6, 20).describe('Fighting units that the seat starts with, beyond the usual.'),
      settlers: whole(-4, 6).describe('Settlers that the seat starts with, beyond the usual.'),
      food: yieldFactor,
      production: yieldFactor,
      gold: yieldFactor,
      science: yieldFactor,
    }),
  ),
  personalities: z
    .array(
      z.strictObject({
        id,
        army: real(0, 1).describe('The share of its supply that it fills in peace.'),
        attack_ratio: real(0.1, 10).describe("It attacks once its army is this many times its rival's."),
        cities: whole(1, 50).describe('It trains settlers until it holds this many cities.'),
        values: keyed(INTERESTS, real(0.1, 10).describe('How much it values buildings that give this.')),
        research: keyed(BRANCHES, real(0.1, 10).describe('How much it likes the techs of this branch.')),
      }),
    )
    .min(1),
};
