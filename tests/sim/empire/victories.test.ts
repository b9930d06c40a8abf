import { describe, expect, test } from 'vitest';
import { outputOf } from '../../../sim/empire/cities/output.ts';
import { captureCity } from '../../../sim/empire/cities/ownership.ts';
import { SCIENCE } from '../../../sim/empire/effects.ts';
import { CONQUEST, issueEdict, LEGACY, PEACE, PROSPERITY } from '../../../sim/empire/endgame/empire-tier.ts';
import { checkDomination, isOver, VICTORIES, winnerOf } from '../../../sim/empire/endgame/victory.ts';
import { unitStrength } from '../../../sim/empire/military/strength.ts';
import { nextRound } from '../../../sim/empire/turn.ts';
import { NONE } from '../../../sim/empire/world.ts';
import { at, board, empireData, refusalOf } from './board.ts';

const LEGENDARY = ['legendary_warfare', 'world_engines', 'arcane_ascension', 'golden_age', 'star_charts'];
const STILL = { 'cities.yields.culture': 0, 'cities.yields.gold': 0, 'terrains.plains.yields.gold': 0 };

test.each([
  ['territory', 120, ({ players }, tiles) => players.territory.fill(tiles, 0, 1)],
  ['gold', 100_000, ({ players }, gold) => players.gold.fill(gold, 0, 1)],
  ['legendary_techs', 5, ({ teach }, count) => teach(0, ...LEGENDARY.slice(0, count))],
])('the %s victory takes %i, and its switch', (victory, needed, reach) => {
  const outcome = (amount, enabled) => {
    const scene = board({ ...STILL, [`victories.${victory}.enabled`]: enabled });
    reach(scene, amount);
    scene.pass();
    return isOver(scene.world) && VICTORIES[scene.world.match.victory[0]];
  };
  expect([outcome(needed - 1, true), outcome(needed, true), outcome(needed, false)]).toEqual([false, victory, false]);
  expect(empireData.defaults.victories[victory].enabled).toBe(false);
});

describe('the empire tier', () => {
  function triumph(knobs = { 'empire_tier.enabled': true }) {
    const scene = board(knobs);
    const { world, players } = scene;
    captureCity(world, scene.abroad, 0);
    checkDomination(world);
    nextRound(world);
    const issue = (edict, prestige, trait = 0) => {
      players.prestige[0] = prestige;
      return refusalOf(world, () => issueEdict(world, 0, edict, trait)) ?? players.prestige[0];
    };
    return { ...scene, issue };
  }

  test('is off by default, and then there are no edicts', () => {
    const { world, issue } = triumph({});
    expect([isOver(world), issue(PEACE, 500)]).toEqual([true, 'not_emperor']);
  });

  test('brings the beaten rival back in arms, and gives the winner 10 prestige a turn', () => {
    const { world, players, pass } = triumph();
    pass(3);
    expect([isOver(world), winnerOf(world), players.prestige[0]]).toEqual([false, 0, 30]);
    expect([players.cities[1], players.units[1], players.citiesLost[1]]).toEqual([1, 4, 1]);
    pass(147);
    expect(isOver(world)).toBe(true);
  });

  test.each([
    [PEACE, 500],
    [CONQUEST, 750],
    [PROSPERITY, 500],
    [LEGACY, 1000],
  ])('edict %i costs %i', (edict, cost) => {
    const { issue } = triumph();
    expect([issue(edict, cost - 1), issue(edict, cost + 1)]).toEqual(['cannot_afford', 1]);
  });

  test('peace takes 20 unrest from every city', () => {
    const { world, issue } = triumph();
    world.cities.unrest.set([15, 40]);
    issue(PEACE, 500);
    expect([...world.cities.unrest.subarray(0, 2)]).toEqual([0, 20]);
  });

  test('conquest gives 30% more strength for 3 turns', () => {
    const { world, put, issue } = triumph();
    const unit = put(0, 'elite_infantry', at(3, 5));
    issue(CONQUEST, 750);
    const strengths = [0, 1, 2, 3].map(() => {
      const strength = unitStrength(world, unit, NONE);
      nextRound(world);
      return strength / 1000;
    });
    expect(strengths).toEqual([52, 52, 52, 40]);
  });

  test('prosperity gives 50% more gold for 3 turns', () => {
    const calm = { 'cities.yield_loss_per_unrest': 0, 'cities.max_population': 1 };
    const { players, issue, pass } = triumph({ 'empire_tier.enabled': true, ...calm });
    issue(PROSPERITY, 500);
    const incomes = [0, 1, 2, 3].map(() => {
      pass();
      return players.income[0];
    });
    expect(incomes).toEqual([30, 30, 30, 20]);
  });

  test('legacy gives one more trait, which lasts and cannot be taken twice', () => {
    const { world, rules, home, give, issue } = triumph();
    const learned = rules.data.traits.findIndex(({ id }) => id === 'learned');
    give(home, 'royal_archive');
    issue(LEGACY, 1000, learned);
    expect(outputOf(world, home, SCIENCE)).toBe(92);
    expect(issue(LEGACY, 1000, learned)).toBe('trait_unavailable');
  });
});
