import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../sim/core/random.ts';
import { buildRefusal } from '../../../sim/empire/cities/construction.ts';
import { transferCity } from '../../../sim/empire/cities/ownership.ts';
import { addBuilding, topOf } from '../../../sim/empire/cities/stacking.ts';
import { answerRefusal, PACT } from '../../../sim/empire/endgame/answers.ts';
import { DRAGON } from '../../../sim/empire/endgame/events.ts';
import { raiseUprising } from '../../../sim/empire/endgame/uprising.ts';
import { firstUnit, musterUnit, typeOf } from '../../../sim/empire/military/units.ts';
import { canResearch, learn } from '../../../sim/empire/research.ts';
import { createWorld } from '../../../sim/empire/setup.ts';
import { at, board, rulesWith } from '../../sim/empire/board.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { game, play } from './table.ts';

const byId = (list, name) => list.find(({ id }) => id === name);
const namesOf = (events, kind, seat = 0) =>
  events.filter((event) => event.kind === kind && event.seat === seat).map(({ name }) => name);
const PEACEFUL = { 'cities.walls': 5000 };

test('no player uses a banned name, whatever is banned', () => {
  const players = fc.constantFrom('scripted', 'random', { ai: 'mcts', iterations: 2 });
  const holds = (seed, kind, percent, player) => {
    const dice = new Random(seed, 'bans');
    const banned = [0, 1, 2].map(() => game.content[kind].filter(() => dice.int(100) < percent));
    const set = { 'map.size': 1, 'empire_tier.enabled': true };
    const { events } = play(seed, [player, 'scripted', 'scripted'], { banned, set, turnLimit: 160 });
    expect(events.filter(({ seat, name }) => banned[seat]?.includes(name))).toEqual([]);
  };
  expect(game.bans).toEqual(['trained', 'built', 'researched']);
  const kinds = fc.constantFrom(...game.bans);
  fc.assert(fc.property(fc.nat(), kinds, fc.constantFrom(5, 30, 100), players, holds), { numRuns: 30 });
});

test('a ban of what a game never came near leaves it as it was', () => {
  const banned = [['legion_hall'], ['legionary']];
  const games = [[], banned].map((banned) => play(4, ['scripted', 'scripted'], { banned, turnLimit: 60 }));
  expect(games[1]).toEqual(games[0]);
});

test('a script whose every soldier is banned trains others', () => {
  const soldiers = (banned) =>
    namesOf(
      play(2, ['scripted', 'scripted'], { banned: [banned], set: PEACEFUL, turnLimit: 90 }).events,
      'trained',
    ).filter((name) => byId(rulesWith().unitTypes, name).strength > 0);
  const usual = soldiers([]);
  expect(soldiers(usual).length).toBeGreaterThan(usual.length / 2);
});

test('a script researches on through banned techs, and builds nothing that needs them', () => {
  const rules = rulesWith();
  const banned = rules.techs.filter(({ tier }) => tier === 1);
  const { events } = play(2, ['scripted', 'scripted'], { banned: [banned.map(({ id }) => id)], set: PEACEFUL });
  const tiers = namesOf(events, 'researched').map((name) => byId(rules.techs, name).tier);
  expect([Math.min(...tiers), Math.max(...tiers) > 3]).toEqual([2, true]);
  const needed = namesOf(events, 'built').map((name) => rules.techs[byId(rules.buildings, name).tech]);
  expect(needed.filter((tech) => banned.includes(tech))).toEqual([]);
});

test('a banned tech raises no tier, and is not offered when nothing lies behind it', () => {
  const { world, rules } = board({}, { banned: [['drill', 'total_war']] });
  const [drill, last] = ['drill', 'total_war'].map((name) => byId(rules.techs, name));
  for (const seat of [0, 1]) learn(world, seat, drill);
  expect([...world.players.tier.subarray(0, 2)]).toEqual([1, 2]);
  for (const seat of [0, 1]) for (const tech of last.requires) learn(world, seat, rules.techs[tech]);
  expect([0, 1].map((seat) => canResearch(world, seat, last))).toEqual([false, true]);
});

test('a banned building takes its upgrades with it, up to one that can be built directly', () => {
  const { world, rules } = board({}, { banned: [['barracks']] });
  for (const tech of rules.techs) learn(world, 0, tech);
  const refusals = ['barracks', 'infantry', 'armory'].map((name) =>
    buildRefusal(world, 0, byId(rules.buildings, name)),
  );
  expect(refusals).toEqual(['banned', 'banned', undefined]);
});

test('a captured city loses the stacks that its new owner may not build', () => {
  const { world, rules } = board({}, { banned: [['barracks']] });
  const buildings = ['barracks', 'farm'].map((name) => byId(rules.buildings, name));
  for (const building of buildings) addBuilding(world, 1, building);
  transferCity(world, 1, 0);
  expect(buildings.map(({ stack }) => topOf(world, 1, stack)?.id)).toEqual([undefined, 'farm']);
});

test('a banned unit is not given at the start, by a pact or in an uprising', () => {
  const start = createWorld(rulesWith(), 2, 1, undefined, [['settler']]);
  expect([...start.players.units.subarray(0, 2)]).toEqual([1, 2]);

  const { world, rules } = board({}, { banned: [['pact_dragon', 'spearman']] });
  world.players.pendingEvent[0] = DRAGON;
  expect(answerRefusal(world, 0, PACT)).toBe('banned');
  musterUnit(world, 1, byId(rules.unitTypes, 'spearman'), at(12, 5));
  raiseUprising(world, 0, 1, 1);
  expect(typeOf(world, firstUnit(0)).id).toBe('militia');
});

test('data in which a tech and a building share a name cannot be banned', () => {
  const folder = scratchFolder({ 'mod.json': { techs: [{ id: 'farm', branch: 'lore', tier: 1, cost: 100 }] } });
  expect(game.withData(folder).bans).toEqual([]);
});
