import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mctsSettings } from '../../../ai/search/mcts-settings.ts';
import { finishTurn, scripted } from '../../../ai/tactics/script/script.ts';
import { SEARCH_DEFAULTS, searching } from '../../../ai/tactics/search.ts';
import { Random } from '../../../sim/core/random.ts';
import { cellOf, legalCommands, targetOf, verbOf } from '../../../sim/tactics/battle/commands.ts';
import { begin, deploy } from '../../../sim/tactics/battle/deploy.ts';
import { Reach } from '../../../sim/tactics/battle/movement.ts';
import { nextTurn } from '../../../sim/tactics/battle/phases.ts';
import { Party } from '../../../sim/tactics/campaign/party.ts';
import { NO_WAY } from '../../../sim/tactics/map/battle-map.ts';
import { Ruleset } from '../../../sim/tactics/ruleset/ruleset.ts';
import { field, foe, playOnce, shipped } from '../../support/tactics.ts';

const { doctrines } = shipped;
const choice = (doctrine, fight, who) => scripted(doctrines[doctrine])(fight.battle, fight.unit(who));
const searcher = (battle, seed = 1, options = {}) =>
  searching(battle, mctsSettings(options, SEARCH_DEFAULTS), new Random(seed, 'search'));
const last = (record, metric) => record.rows.metrics.get(metric).at(-1);
const named = ({ events }, kind) => events.filter((event) => event.kind === kind);

describe('the scripts', () => {
  test('the veteran focuses on the wounded, where the novice takes the first', () => {
    const fight = field({ start: 'b2', enemies: [foe('b1 b3')] });
    fight.set(2, 'hp', 20);
    expect(['veteran', 'novice'].map((doctrine) => targetOf(choice(doctrine, fight, 'hero')))).toEqual([2, 1]);
  });

  test('the veteran stops short of a threat that the novice walks into', () => {
    const fight = field({
      map: new Array(3).fill('.'.repeat(12)),
      start: 'a2',
      turn_limit: 30,
      enemies: [foe('h1:h3')],
    });
    const column = (doctrine) => fight.battle.map.pointOf(cellOf(choice(doctrine, fight, 'hero'))).x;
    expect([column('veteran'), column('novice')]).toEqual([2, 3]);
  });

  test('the veteran heals a friend who is about to fall', () => {
    const fight = field({ officers: { hero: { class: 'sage' }, mate: {} }, enemies: [foe('h3')] });
    fight.set('mate', 'hp', 5);
    expect(verbOf(choice('veteran', fight, 'hero'))).toBe(verbOf(fight.spell('hero', 'mend')));
  });

  test('the enemy takes the kill, and a guard keeps its post until it can strike', () => {
    const fight = field({
      officers: { hero: {}, mate: {} },
      enemies: [foe('c1'), foe('h3', { id: 'guard', orders: 'guard' })],
    });
    fight.set('mate', 'hp', 9);
    expect(targetOf(choice('enemy', fight, 'foe'))).toBe(fight.unit('mate'));
    expect(choice('enemy', fight, 'guard')).toBe(fight.spell('guard', 'wait'));
  });

  test('search cannot foresee an ambush, and leaves the battle as it was', () => {
    const keys = { enemies: [foe('e1')], officers: { hero: {}, mate: {} } };
    const trapped = field({ ...keys, events: [{ id: 'trap', enter: 'b1:d3', enemies: [foe('a3 b3 c3 d3')] }] });
    const before = trapped.battle.blankCopy();
    before.copyFrom(trapped.battle);
    expect(searcher(trapped.battle, 1, { iterations: 40 })()).toBe(
      searcher(field(keys).battle, 1, { iterations: 40 })(),
    );
    expect(trapped.battle).toEqual(before);
  });
});

function expectSoundState(battle) {
  const standing = [...battle.cast.keys()].filter((unit) => battle.isOnField(unit));
  const unsound = standing.filter((unit) => {
    const [cell, hp, mp] = [battle.cell[unit], battle.hp[unit], battle.mp[unit]];
    const isPlaced = battle.occupant[cell] === unit && battle.map.costs[battle.classOf(unit).movement][cell] !== NO_WAY;
    return !(isPlaced && hp > 0 && hp <= battle.fullHp[unit] && mp >= 0 && mp <= battle.fullMp[unit]);
  });
  expect(unsound).toEqual([]);
  expect(battle.occupant.filter((unit) => unit >= 0)).toHaveLength(standing.length);
  expect(Math.min(...battle.supplies)).toBeGreaterThanOrEqual(0);
}

test('whoever commands, every command is legal, the state stays sound, and the battle ends within its limit', () => {
  const rules = new Ruleset(shipped);
  const reach = new Reach();
  const checked = (commander) => (battle, unit) => {
    const given = commander(battle, unit);
    expect(legalCommands(battle, unit, reach).includes(given)).toBe(true);
    return given;
  };
  const players = fc.constantFrom('novice', 'veteran', 'mcts', 'random');
  const levels = fc.option(fc.integer({ min: 1, max: 99 }), { nil: undefined, freq: 2 });
  const property = fc.property(
    fc.constantFrom(...shipped.parties),
    players,
    levels,
    fc.nat(),
    (party, player, level, seed) => {
      const dice = new Random(seed, 'test');
      const battle = deploy(rules, rules.plan(party.id), Party.stated(rules, party, level));
      const doctrine = doctrines[player] ?? { ...doctrines.novice, mistakes: 1 };
      const commander = checked(player === 'mcts' ? searcher(battle, seed) : scripted(doctrine, dice));
      for (begin(battle); ; nextTurn(battle)) {
        finishTurn(battle, commander, checked(scripted(doctrines.enemy)), dice);
        expectSoundState(battle);
        if (battle.ending) break;
      }
      expect(battle.turn).toBeLessThanOrEqual(battle.plan.data.turn_limit);
    },
  );
  fc.assert(property, { numRuns: 60 });
});

describe('a match', () => {
  test('is the same whatever was played before it, and whether or not it is watched', async () => {
    const property = fc.asyncProperty(fc.nat(), fc.constantFrom('novice', 'veteran'), async (seed, ai) => {
      const first = await playOnce(ai, seed);
      await playOnce('mcts', seed + 1, { options: { battle: 'harbour' } });
      expect(await playOnce(ai, seed, { frame() {} })).toEqual(first);
    });
    await fc.assert(property, { numRuns: 4 });
  });

  test('plays every battle, lost ones too, and is won with few enough defeats', async () => {
    const set = { 'battles.mill_road.enemy_strength': 4, 'campaign.defeats_allowed': 0 };
    const record = await playOnce('veteran', 1, { set });
    const stages = named(record, 'stage');
    expect(stages.map(({ name }) => name)).toEqual(shipped.parties.map(({ id }) => id));
    expect(stages[0].value).toBe(0);
    expect(last(record, 'battles_won')).toBe(stages.filter(({ value }) => value === 1).length);
    expect(record).toMatchObject({ winners: [], reason: 'too many defeats', turns: stages[11].turn });
    expect(await playOnce('veteran', 1, { set: { ...set, 'campaign.defeats_allowed': 12 } })).toMatchObject({
      winners: [0],
    });
    expect([...record.readings.values()].reduce((sum, damage) => sum + damage)).toBe(last(record, 'damage'));
  });

  test('is capped at the turn limit, within a battle or between two', async () => {
    const [{ turn }] = named(await playOnce('veteran', 1), 'stage');
    for (const turnLimit of [turn - 1, turn]) {
      expect(await playOnce('veteran', 1, { turnLimit })).toMatchObject({ capped: true, turns: turnLimit });
    }
  });

  test('can be one battle, with a stated party and level', async () => {
    const alone = (options) => playOnce('veteran', 1, { options: { battle: 'river_fort', ...options } });
    const [weak, strong] = [await alone({ party: 'mill_road' }), await alone({ level: 30 })];
    expect([weak.winners, strong.winners, strong.reason]).toEqual([[], [0], 'commander defeated']);
    expect(last(strong, 'party_level')).toBe(30);
    expect(named(weak, 'fell')[0]).toMatchObject({ seat: 0, place: 'river_fort', x: expect.any(Number) });
  });

  test('has a frame of the start, and one for each phase', async () => {
    const frames = [];
    const { turns } = await playOnce('veteran', 1, {
      options: { battle: 'goat_pass' },
      frame: (_, frame) => frames.push(frame),
    });
    expect([2 * turns, 2 * turns + 1]).toContain(frames.length);
    expect(frames[0].caption).toBe('The Goat Pass, turn 1 of 20: bring the envoy to the destination');
    expect(frames[0].terrain).toHaveLength(frames[0].width * frames[0].height);
    expect(frames[0].pieces.filter(({ shape }) => shape === 'star').map(({ seat }) => seat)).toEqual([0, 0]);
    expect(frames[0].marks.filter(({ name }) => name === 'destination')).toHaveLength(2);
  });
});
