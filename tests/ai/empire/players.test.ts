import { describe, expect, test } from 'vitest';
import { ARMY, HOLD, siegeOf, stormOf } from '../../../ai/empire/campaign.ts';
import { PLANNER_DEFAULTS, Planner } from '../../../ai/empire/planning/planner.ts';
import { PlanningRules } from '../../../ai/empire/planning/planning-rules.ts';
import { BALANCED } from '../../../ai/empire/profile.ts';
import { chooseBuilding } from '../../../ai/empire/scripted/building.ts';
import { playScript } from '../../../ai/empire/scripted/script.ts';
import { planWar } from '../../../ai/empire/scripted/strategy.ts';
import { strike } from '../../../ai/empire/scripted/tactics.ts';
import { chooseTech } from '../../../ai/empire/scripted/tech-choice.ts';
import { Mcts } from '../../../ai/search/mcts.ts';
import { mctsSettings } from '../../../ai/search/mcts-settings.ts';
import { Random } from '../../../sim/core/random.ts';
import { wallsOf } from '../../../sim/empire/cities/output.ts';
import { createWorld } from '../../../sim/empire/setup.ts';
import { NONE } from '../../../sim/empire/world.ts';
import { at, board, rulesWith } from '../../sim/empire/board.ts';
import { campaignOn, game, play } from './table.ts';

describe('MCTS, at the walls of a last city', () => {
  function attacksMade(perLoss, seed) {
    const { world, put, players, setTurn } = board({
      'ai_modifiers.last_stand_defense_per_loss': perLoss,
      'cities.strength': 12,
      'cities.yields.production': 0,
      'terrains.plains.yields.production': 0,
      'cities.yields.gold': 100,
    });
    setTurn(41);
    players.citiesLost[1] = 4;
    for (const tile of [at(11, 5), at(11, 5), at(13, 5), at(13, 5)]) put(0, 'swordsman', tile);
    const campaign = campaignOn(world);
    const before = world.cells.slice();
    new Planner(campaign, 0, mctsSettings({}, PLANNER_DEFAULTS), new Random(seed, 'test')).decide(ARMY);
    expect(world.cells).toEqual(before);
    playScript(campaign, 0);
    return world.match.combats[0];
  }

  test.each([1, 2, 3])('holds back from a capped last stand, and attacks with the lever at 0 (stream %i)', (seed) => {
    expect(attacksMade(0.5, seed)).toBe(0);
    expect(attacksMade(0, seed)).toBeGreaterThanOrEqual(3);
  });
});

test("search leaves the game's dice alone", () => {
  const world = createWorld(rulesWith(), 2, 3);
  world.match.turn[0] = 49;
  new Planner(campaignOn(world), 0, mctsSettings({}, PLANNER_DEFAULTS), new Random(1, 'test')).deliberate();
  expect(world.dice.combat.bits()).toBe(new Random(3, 'combat').bits());
  expect(world.dice.events.bits()).toBe(new Random(3, 'events').bits());
});

test("search sees nothing of its rival's army order", () => {
  const seenAgainst = (orderAt) => {
    const { world, put, home, setTurn } = board();
    setTurn(43);
    for (const tile of [at(11, 5), at(11, 5), at(13, 5)]) put(1, 'swordsman', tile);
    const campaign = campaignOn(world);
    campaign.giveOrder(1, ARMY, orderAt(home));
    planWar(campaign, 1);
    const rules = new PlanningRules(campaign, 0);
    const state = { campaign, decision: ARMY, horizon: 55, review: NONE };
    const { rewards } = new Mcts(rules, mctsSettings({}, PLANNER_DEFAULTS)).search(state, new Random(1, 'test'));
    rules.determinize(state, 0);
    return { rewards, memory: campaign.memory };
  };
  expect(seenAgainst(stormOf)).toEqual(seenAgainst(() => HOLD));
});

describe('the script', () => {
  test('prices a building at its whole missing chain', () => {
    const firstPick = (libraryCost) => {
      const knobs = {
        'buildings.library.effects.science': 0,
        'buildings.scriptorium.effects.science': 2000,
        'buildings.library.cost': libraryCost,
      };
      const { world, home, teach } = board(knobs);
      teach(0, 'writing', 'basic_magic');
      return chooseBuilding(campaignOn(world), home, BALANCED).id;
    };
    expect([firstPick(150), firstPick(50_000)]).toEqual(['library', 'farm']);
  });

  test('trains what counters its rival', () => {
    const pickAgainst = (enemy) => {
      const { world, rules, home, give, put, players, teachAll } = board({
        'units.archer.strength': 6,
        'army.supply': 10,
      });
      teachAll(0);
      give(home, 'barracks', 'archery_range');
      players.gold[0] = 1000;
      for (let x = 14; x < 19; x++) put(1, enemy, at(x, 9));
      playScript(campaignOn(world), 0);
      return rules.unitTypes[world.jobs.type[0]].id;
    };
    expect([pickAgainst('horseman'), pickAgainst('spearman')]).toEqual(['spearman', 'archer']);
  });

  test('sails and flies to a city across the water', () => {
    const strait = Array.from({ length: 12 }, (_, y) => [5, 6, 7, 8, 9, 10, 11].map((x) => [at(x, y), 'water']));
    for (const [id, tile] of [
      ['frigate', at(5, 0)],
      ['airship', at(3, 5)],
    ]) {
      const { world, put, abroad, pass, players } = board({}, { terrain: Object.fromEntries(strait.flat()) });
      players.gold[0] = 1000;
      put(0, id, tile);
      const campaign = campaignOn(world);
      campaign.giveOrder(0, ARMY, siegeOf(abroad));
      for (let turn = 0; turn < 4; turn++) {
        playScript(campaign, 0);
        pass();
      }
      expect(wallsOf(world, abroad), id).toBeLessThan(80);
    }
  });

  test('with the tech pick lever, reaches for the next tier when behind', () => {
    const pick = (lever) => {
      const { world, teach } = board({ 'ai_modifiers.catch_up_tech_pick': lever });
      teach(0, 'masonry', 'writing');
      teach(1, 'steel');
      return chooseTech(campaignOn(world), 0).tier;
    };
    expect([pick(1), pick(5)]).toEqual([1, 2]);
  });

  test('with the loss tolerance lever, takes a worse trade on its own land only', () => {
    const strikes = (lever, x) => {
      const { world, teach, put } = board({ 'ai_modifiers.catch_up_loss_tolerance': lever });
      teach(1, 'steel');
      put(1, 'spearman', at(x, 5));
      return strike(world, put(0, 'militia', at(x - 1, 5)), false);
    };
    expect([strikes(1, 4), strikes(2, 4), strikes(2, 8)]).toEqual([false, true, false]);
  });

  test('with the sole-city lever, makes room for science buildings', () => {
    const project = (floor) => {
      const { world, rules, home, teach, give } = board({ 'ai_modifiers.sole_city_science_floor': floor });
      teach(0, 'writing');
      teach(1, 'steel');
      give(home, 'farm', 'barracks', 'archery_range');
      world.cities.population[home] = 3;
      playScript(campaignOn(world), 0);
      return rules.buildings[world.cities.project[home]]?.id ?? rules.unitTypes[world.jobs.type[0]].id;
    };
    expect([project(0), project(40)]).toEqual(['settler', 'library']);
  });
});

test.each([
  ['scripted', 'random', 10, 10],
  ['mcts', 'scripted', 4, 3],
])('%s beats %s from either seat', (stronger, weaker, games, least) => {
  const wins = Array.from({ length: games }, (_, seed) => {
    const players = seed % 2 === 0 ? [stronger, weaker] : [weaker, stronger];
    return play(seed, players).outcome.winners?.[0] === seed % 2;
  });
  expect(wins.filter(Boolean).length).toBeGreaterThanOrEqual(least);
});

test('MCTS answers events and issues edicts', () => {
  const set = {
    'map.size': 1,
    'empire_tier.enabled': true,
    'empire_tier.turns': 30,
    'empire_tier.prestige_per_turn': 200,
  };
  const { events } = play(1, [{ ai: 'mcts', iterations: 8, trees: 2 }, 'random'], { set });
  const kinds = events.filter(({ seat }) => seat === 0).map(({ kind }) => kind);
  expect(kinds).toEqual(expect.arrayContaining(['answered', 'edict', 'levelled']));
  expect(kinds).not.toContain('neglected');
});

test("a player given another personality's weights as options plays as that one does", () => {
  const weights = Object.fromEntries(
    game.knobs
      .filter(({ name }) => name.startsWith('personalities.scholar.'))
      .map((knob) => [knob.name.slice('personalities.scholar.'.length), knob.default]),
  );
  expect(Object.keys(game.players.scripted.options)).toEqual(['personality', ...Object.keys(weights)]);
  expect(game.players.scripted.options.cities).toEqual({ min: 1, max: 50, integer: true });
  const eventsOf = (options) => play(3, [{ ai: 'scripted', ...options }, 'scripted'], { turnLimit: 60 }).events;
  const scholar = eventsOf({ personality: 'scholar' });
  expect(eventsOf({ personality: 'aggressor', ...weights })).toEqual(scholar);
  expect(eventsOf({ personality: 'aggressor' })).not.toEqual(scholar);
});
