import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../sim/core/input-error.ts';
import { effectiveKnobs } from '../../../sim/core/knobs.ts';
import { objectivesOf } from '../../../sim/tactics/ruleset/battle-plan.ts';
import { loadTacticsData } from '../../../sim/tactics/ruleset/load-data.ts';
import { campaignOrder } from '../../../sim/tactics/ruleset/ruleset.ts';
import { MODIFIED_STATS, MOVEMENTS, SLOTS, STATUSES } from '../../../sim/tactics/schema/fields.ts';
import { projectRoot } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { playOnce, shipped, tactics } from '../../support/tactics.ts';

const distinct = (values) => [...new Set(values)].filter((value) => value !== undefined).sort();

describe('the shipped campaign', () => {
  test('has twelve battles, each on a map of its own, with a party to play it alone', () => {
    expect(campaignOrder(shipped)).toHaveLength(12);
    expect(distinct(shipped.battles.map(({ map }) => map.join()))).toHaveLength(12);
    expect(shipped.parties.map(({ id }) => id)).toEqual(campaignOrder(shipped));
  });

  test('has content for every rule', () => {
    const shifts = shipped.tactics.flatMap(({ modifier }) =>
      modifier ? `${modifier.stat} ${modifier.amount > 0}` : [],
    );
    expect(distinct(shifts)).toEqual(distinct(MODIFIED_STATS.flatMap((stat) => [`${stat} true`, `${stat} false`])));
    expect(distinct(shipped.tactics.map(({ status }) => status))).toEqual(distinct(STATUSES));
    expect(distinct(shipped.classes.map(({ moves_by }) => moves_by))).toEqual(distinct(MOVEMENTS));
    expect(distinct(shipped.gear.map(({ slot }) => slot))).toEqual(distinct(SLOTS));
    expect(distinct(shipped.battles.flatMap(objectivesOf).map(({ goal }) => goal))).toHaveLength(3);
  });

  test('sees every tactic, item, event and choice in play', async () => {
    const seen = new Set();
    for (let seed = 1; seed <= 30; seed++) {
      const { events } = await playOnce(seed % 2 ? 'novice' : 'veteran', seed);
      for (const { kind, name } of events) seen.add(`${kind} ${name}`);
    }
    const events = shipped.battles.flatMap((battle) => battle.events.map(({ id }) => id));
    const all = Object.entries({ ...tactics.content, event: events, promoted: ['champion'] });
    expect(
      all.flatMap(([kind, names]) => names.map((name) => `${kind} ${name}`)).filter((key) => !seen.has(key)),
    ).toEqual([]);
  });
});

describe('a fault in the data names its file and id', () => {
  const inOrchard = (more) => ({ battles: [{ id: 'orchard', ...more }] });
  const raiders = (more) => inOrchard({ enemies: [{ id: 'raiders', ...more }] });

  test.each([
    [inOrchard({ map: ['...', '..'] }), 'battles.orchard.map: row 2 has 2 cells, and row 1 has 3.'],
    [inOrchard({ map: ['..?'] }), 'battles.orchard.map: "?" at c1 is no terrain.'],
    [inOrchard({ start: 'z9' }), 'battles.orchard.start: z9 is off the map. Name a cell from a1 to m9.'],
    [inOrchard({ start: '4,5' }), 'battles.orchard.start: start must be cells such as'],
    [inOrchard({ turn_limt: 3 }), 'Did you mean turn_limit?'],
    [inOrchard({ required: ['captain', 'drummer'] }), 'battles.orchard.required: drummer may not be with the party'],
    [inOrchard({ required: ['captain', 'sergeant'], sortie_limit: 1 }), '2 officers do not fit.'],
    [inOrchard({ required: ['ferryman'] }), 'no start cell is open to boat.'],
    [inOrchard({ objective: { protect: ['miler'] } }), 'Did you mean miller?'],
    [inOrchard({ objective: { goal: 'reach' } }), 'there is no destination to reach.'],
    [inOrchard({ objective: { goal: 'defeat_commander' } }), 'there is no commander to defeat.'],
    [inOrchard({ events: [{ id: 'back_lane', enter: 'a1' }] }), 'fires on a turn or on entering.'],
    [inOrchard({ events: [{ id: 'back_lane', if_flag: 'kept_the_tol' }] }), 'Did you mean kept_the_toll?'],
    [inOrchard({ shop: [{ id: 'salv', stock: 1 }] }), 'battles.orchard.shop.salv: there is no item "salv".'],
    [
      raiders({ class: 'brigan' }),
      'battles.orchard.enemies.raiders.class: there is no class "brigan". Did you mean brigand?',
    ],
    [raiders({ class: 'skiff' }), 'is plain, closed to boat.'],
    [raiders({ gear: ['yew_bow'] }), 'yew_bow is a bow, which a brigand cannot wield.'],
    [raiders({ gear: ['mail', 'plate'] }), 'plate is a second armour.'],
    [raiders({ at: 'a1:m9' }), 'units, and the limit is 64.'],
    [{ classes: [{ id: 'champion', promotion: { to: 'swordsman', level: 5 } }] }, 'is itself promoted by then.'],
    [{ classes: [{ id: 'swordsman', promotion: { to: 'lancer' } }] }, 'lancer moves or is armed differently.'],
    [{ tactics: [{ id: 'mend', damage: 1 }] }, 'it does harm.'],
    [{ terrains: [{ id: 'road', symbol: '.' }] }, 'terrains.road.symbol: plain is drawn as "." too.'],
    [{ chapters: [{ id: 'more', battles: ['orchard'] }] }, 'orchard is fought twice.'],
  ])('%j', (overlay, message) => {
    expect(() => loadTacticsData([scratchFolder({ 'mod.json': overlay })])).toThrow(message);
  });

  test('which is the overlay, when the overlay brought the fault', () => {
    const folder = scratchFolder({ 'mod.json': raiders({ class: 'brigan' }) });
    expect(() => tactics.withData(folder)).toThrow(/mod\.json: battles\.orchard\.enemies\.raiders\.class/);
  });
});

test('knobs and options that do not fit together are refused before play', () => {
  const check = (set, options = {}) =>
    tactics.checkSetup({ knobs: effectiveKnobs(tactics.knobs, set), options: [options] });
  expect(() => check({ 'classes.archer.min_range': 3 })).toThrow('classes.archer.min_range: with these knobs,');
  expect(() => check({}, { level: 3 })).toThrow('Give the player a "battle" too.');
  expect(() => check({}, { battle: 'harbour', party: 'orchard' })).toThrow('harbour requires the ferryman');
});

test('knobs at the ends of their ranges are refused, or give a whole campaign', async () => {
  const setting = fc.tuple(fc.constantFrom(...tactics.knobs), fc.constantFrom('min', 'max'));
  let played = 0;
  const property = fc.asyncProperty(fc.array(setting, { minLength: 40, maxLength: 40 }), async (settings) => {
    const set = Object.fromEntries(settings.map(([knob, end]) => [knob.name, knob[end]]));
    try {
      tactics.checkSetup({ knobs: effectiveKnobs(tactics.knobs, set), options: [{}] });
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return;
    }
    const { events } = await playOnce('veteran', ++played, { set, turnLimit: 12_000 });
    expect(events.filter(({ kind }) => kind === 'stage')).toHaveLength(12);
  });
  await fc.assert(property, { numRuns: 25 });
  expect(played).toBeGreaterThan(4);
});

test("the manual's own battle loads, and is fought last", async () => {
  const [, overlay] = readFileSync(join(projectRoot, 'docs', 'tactics.md'), 'utf8').match(/```json\n([^`]+)```/);
  const game = tactics.withData(scratchFolder({ 'ford.json': overlay }));
  expect((await playOnce('veteran', 1, { game })).events.at(-1)).toMatchObject({ kind: 'stage', name: 'last_ford' });
});
