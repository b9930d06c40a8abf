import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '../../../sim/core/input-error.ts';
import { startTraining } from '../../../sim/empire/cities/training.ts';
import { firstUnit, typeOf } from '../../../sim/empire/military/units.ts';
import { loadEmpireData } from '../../../sim/empire/ruleset/load-data.ts';
import { dataFileSchema } from '../../../sim/empire/schema/json-schema.ts';
import { projectRoot } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { board, empireData, refusalOf, rulesWith } from './board.ts';

const rules = rulesWith();
const named = (list, id) => list.find((entry) => entry.id === id);
const stackOf = (id) => rules.stacks[named(rules.buildings, id).stack].members;

test('there are at least 40 techs, 120 buildings and 70 units, in every tier from 1 to 10', () => {
  for (const [list, least] of [
    [rules.techs, 40],
    [rules.buildings, 120],
    [rules.unitTypes, 70],
  ]) {
    expect(list.length).toBeGreaterThanOrEqual(least);
    expect(new Set(list.map(({ tier }) => tier)).size).toBe(10);
  }
});

test.each([
  ['science', 'library', 'scriptorium', 'university'],
  ['culture', 'monument', 'gathering_hall', 'great_hall'],
  ['production', 'forge', 'iron_forge', 'deep_forge'],
  ['defence', 'walls', 'watchtower', 'castle'],
  ['food', 'granary', 'mill', 'watermill'],
  ['wealth', 'marketplace', 'guild_hall', 'bazaar'],
  ['medical', 'barber', 'clinic', 'hospital'],
])('the %s chain starts with %s, %s and %s, and goes on to tier 10', (category, ...ids) => {
  const members = stackOf(ids[0]);
  expect(members.slice(0, 3).map(({ id }) => id)).toEqual(ids);
  expect(members.at(-1)).toMatchObject({ category, tier: 10 });
});

test('there are fourteen military chains, each with a class of its own', () => {
  const chains = rules.stacks.filter(({ root }) => ['military', 'naval'].includes(root.category));
  const classes =
    'melee heavy_melee bow marksman rifle explosive cavalry siege walker artillery stealth runic air naval';
  expect(chains.map(({ root }) => root.roster[0].class.id).sort()).toEqual(classes.split(' ').sort());
  expect(
    stackOf('barracks')
      .slice(0, 3)
      .map(({ id }) => id),
  ).toEqual(['barracks', 'infantry', 'armory']);
  for (const { root } of chains) expect(root.roster[0].class.prey).not.toEqual([]);
});

test('military, naval and defence stacks are parallel, wonders single, and the rest amplify', () => {
  const modes = { military: 'parallel', naval: 'parallel', defence: 'parallel', wonder: 'single' };
  for (const { category, stackMode } of rules.buildings) expect(stackMode).toBe(modes[category] ?? 'amplify');
});

test('every building adds an effect or a unit, and every tech unlocks something', () => {
  const gains = ({ effects, roster }) => effects.reduce((sum, effect) => sum + effect, roster.length);
  for (const building of rules.buildings) {
    expect(gains(building), building.id).toBeGreaterThan(building.predecessor ? gains(building.predecessor) : 0);
  }
  const unlocks = (index) =>
    [...rules.buildings, ...rules.unitTypes].some(({ tech }) => tech === index) ||
    rules.techs.some(({ requires }) => requires.includes(index));
  expect(rules.techs.filter(({ index }) => !unlocks(index))).toEqual([]);
});

test.each([
  ['dragon_knight', 60, 1200, 24],
  ['archmage', 70, 1500, 30],
  ['war_titan', 100, 3000, 60],
])('a %s has strength %i, costs %i gold and %i upkeep, and needs Legendary Warfare', (id, strength, gold, upkeep) => {
  const { world, home, give, teach, players, building, unitType, pass } = board({ 'cities.yields.production': 200 });
  const train = () => startTraining(world, home, building('hall_of_legends').stack, unitType(id));
  give(home, 'hall_of_legends');
  players.gold[0] = gold;
  expect(refusalOf(world, train)).toBe('tech_missing');
  teach(0, 'legendary_warfare');
  train();
  expect(players.gold[0]).toBe(0);
  players.gold[0] = 1000;
  pass(6);
  expect([typeOf(world, firstUnit(0)).strength, players.upkeep[0], players.legendaryUnits[0]]).toEqual([
    strength,
    upkeep,
    1,
  ]);
});

test('elite infantry has strength 40, and a battle mage 30', () => {
  expect(['elite_infantry', 'battle_mage'].map((id) => named(rules.unitTypes, id).strength)).toEqual([40, 30]);
});

const hut = { id: 'hut', category: 'food', tier: 1, cost: 10 };
const scout = { id: 'scout', class: 'melee', tier: 1, strength: 3, cost: 10 };

test.each([
  [
    'a dangling predecessor',
    { buildings: [{ ...hut, requires_existing: 'baracks' }] },
    'buildings.hut.requires_existing: there is no building "baracks". Did you mean barracks?',
  ],
  ['a dangling unit', { buildings: [{ ...hut, produces: ['ghost'] }] }, 'buildings.hut.produces: there is no unit'],
  [
    "a building's dangling tech",
    { buildings: [{ ...hut, tech_required: 'x' }] },
    'buildings.hut.tech_required: there is no tech',
  ],
  [
    "a unit's dangling tech",
    { units: [{ id: 'archer', tech_required: 'x' }] },
    'units.archer.tech_required: there is no tech',
  ],
  ['a dangling prerequisite', { techs: [{ id: 'drill', requires: ['x'] }] }, 'techs.drill.requires: there is no tech'],
  ['a dangling class', { units: [{ id: 'archer', class: 'x' }] }, 'units.archer.class: there is no class'],
  [
    'a cycle of buildings',
    { buildings: [{ id: 'library', requires_existing: 'scriptorium' }] },
    'buildings.library.requires_existing: library → scriptorium → library is a cycle',
  ],
  [
    'a cycle of techs',
    { techs: [{ id: 'drill', requires: ['iron_working'] }] },
    'techs.drill.requires: drill → iron_working → drill is a cycle',
  ],
  [
    'a cycle that another file closes',
    { buildings: [{ id: 'scriptorium', requires_existing: 'university' }] },
    'scriptorium → university → scriptorium is a cycle',
  ],
  [
    'a cycle whose first link is not at fault',
    { techs: [{ id: 'writing', requires: ['steel'] }] },
    'techs.writing.requires: writing → steel →',
  ],
  ['a duplicate id', { buildings: [hut, hut] }, 'buildings.hut: duplicate id "hut"'],
  [
    'effects below the predecessor',
    { buildings: [{ id: 'scriptorium', effects: { science: 1 } }] },
    'buildings.scriptorium.effects.science: 1 is below the 16 of its predecessor library',
  ],
  [
    'effects above the successor',
    { buildings: [{ id: 'library', effects: { science: 99 } }] },
    'buildings.library.effects.science: 99 is above the 32 of its upgrade scriptorium',
  ],
  [
    'a tier that does not rise',
    { buildings: [{ id: 'scriptorium', tier: 1 }] },
    'buildings.scriptorium.tier: tier 1 is not above',
  ],
  ['a tier past 10', { buildings: [{ ...hut, tier: 11 }] }, 'buildings.hut.tier: tier must be at most 10'],
  ['a unit that nothing trains', { units: [scout] }, 'units.scout: nothing trains scout'],
  [
    'a unit with two roles',
    { units: [{ id: 'settler', strength: 5 }] },
    'units.settler: a unit fights, settles or delivers',
  ],
  ['a mistyped key', { buildings: [{ ...hut, stackmode: 'single' }] }, 'Did you mean stack_mode?'],
])('%s is refused by file and id', (_, content, message) => {
  const folder = scratchFolder({ 'mod.json': content });
  const load = () => loadEmpireData([folder]);
  expect(load).toThrow(InputError);
  expect(load).toThrow(message);
  expect(load).toThrow(`${join(folder, 'mod.json')}: `);
});

test('every numeric knob has a range that holds its default', () => {
  const numeric = empireData.knobs.filter((knob) => typeof knob.default === 'number');
  expect(numeric.filter((knob) => !(knob.min <= knob.default && knob.default <= knob.max))).toEqual([]);
  expect(numeric.length).toBeGreaterThan(1000);
});

test('the published schema is current (`node dist/scripts/schemas.js` writes it)', () => {
  expect(JSON.parse(readFileSync(join(projectRoot, 'schemas', 'empire.json'), 'utf8'))).toEqual(dataFileSchema());
});
