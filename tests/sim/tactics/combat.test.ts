import { describe, expect, test } from 'vitest';
import { blowChance, tacticChance } from '../../../sim/tactics/battle/forecast.ts';
import { byId } from '../../../sim/tactics/ruleset/ruleset.ts';
import { field, foe, rolling, shipped } from '../../support/tactics.ts';

const as = (name, more = {}) => ({ hero: { class: name, ...more } });
const chance = ({ battle }) => blowChance(battle, 0, 1, battle.cell[1]);

describe('movement', () => {
  const reachOver = (row, name) =>
    field({ map: [row, '=======~'], officers: as(name), start: 'a1', enemies: [foe('g2')] });

  test.each([
    ['walker', '.f......', 'c1', 'd1'],
    ['horseman', '.f......', 'b1', 'd1'],
    ['walker', '.~......', 'c2', 'b1'],
    ['boatman', '~~s~~...', 'd1', 'e1'],
    ['boatman', '~m~~....', 'c1', 'd1'],
    ['boatman', '~~......', 'b1', 'c1'],
  ])('a %s on %s gets to %s but not %s', (name, row, near, far) => {
    const cells = reachOver(row, name).reach('hero');
    expect(cells).toContain(near);
    expect(cells).not.toContain(far);
  });

  test('a forest costs a horse more than a walker', () => {
    const corridor = (name) => field({ map: ['.f...'], officers: as(name), start: 'a1', enemies: [foe('e1')] });
    expect(corridor('walker').reach('hero')).toBe('a1 b1 c1');
    expect(corridor('horseman').reach('hero')).toBe('a1 b1');
  });

  test('a unit passes through friends but stops on none, and foes bar the way', () => {
    const corridor = { map: ['......'], officers: { hero: {}, mate: {} }, start: 'a1 b1' };
    expect(field({ ...corridor, enemies: [foe('f1')] }).reach('hero')).toBe('a1 c1 d1');
    expect(field({ ...corridor, enemies: [foe('c1')] }).reach('hero')).toBe('a1');
  });

  test('an enemy that holds never moves', () => {
    expect(field({ enemies: [foe('d2', { orders: 'hold' })] }).reach('foe')).toBe('d2');
  });
});

describe('an attack', () => {
  test('does attack squared over attack plus defence, and draws a counterattack at 60%', () => {
    const fight = field();
    fight.act('hero', 'attack', 'foe');
    expect([fight.of('foe', 'hp'), fight.of('hero', 'hp')]).toEqual([30, 34]);
    fight.set('hero', 'attack', 30);
    fight.act('hero', 'attack', 'foe');
    expect(fight.of('foe', 'hp')).toBe(12);
  });

  test.each([
    [84, 30],
    [85, 40],
  ])('hits an equal 85 times in 100: a roll of %i leaves %i HP', (roll, left) => {
    const fight = field();
    fight.dice = rolling(roll);
    fight.act('hero', 'attack', 'foe');
    expect(fight.of('foe', 'hp')).toBe(left);
  });

  test('gains a point of chance for each of agility, from 20 up to 100', () => {
    const fight = field();
    const chances = [15, 3, 90].map((agility) => fight.set('hero', 'agility', agility) && chance(fight));
    fight.set('foe', 'agility', 400);
    expect([...chances, chance(fight)]).toEqual([90, 78, 100, 20]);
  });

  test.each([
    ['f', 70, 9],
    ['h', 80, 8],
    ['v', 75, 8],
    ['F', 75, 7],
  ])('on a target in %s has a chance of %i, and does %i', (symbol, expected, damage) => {
    const fight = field({ map: [`.${symbol}`], start: 'a1' });
    fight.act('hero', 'attack', 'foe');
    expect([chance(fight), 40 - fight.of('foe', 'hp')]).toEqual([expected, damage]);
  });

  test('does at least 1', () => {
    const fight = field();
    fight.set('foe', 'defence', 500);
    fight.act('hero', 'attack', 'foe');
    expect(fight.of('foe', 'hp')).toBe(39);
  });

  test('keeps to its range, and is countered only from within range', () => {
    const fight = field({ officers: as('bowman') });
    expect(fight.may('hero', 'attack', 'foe')).toBe(false);
    fight.act('hero', 'attack', 'foe', 'a2');
    expect([fight.of('foe', 'hp'), fight.of('hero', 'hp')]).toEqual([30, 40]);
  });

  test('is not countered by the fallen, whose cell is free again', () => {
    const fight = field({ enemies: [foe('b1 h3')] });
    fight.set('foe', 'hp', 10);
    fight.act('hero', 'attack', 'foe');
    expect([fight.at('foe'), fight.of('hero', 'hp')]).toEqual([undefined, 40]);
    expect(fight.reach('hero')).toContain('b1');
  });

  test('does its expected damage when there are no dice', () => {
    const fight = field();
    fight.set('hero', 'attack', 80);
    fight.set('foe', 'hp', 100);
    fight.dice = undefined;
    fight.act('hero', 'attack', 'foe');
    expect(fight.of('foe', 'hp')).toBe(100 - Math.round(64 * 0.85));
  });

  test('sets a guard and its whole group charging', () => {
    const fight = field({ enemies: [foe('b1 h3', { orders: 'guard' }), foe('h1', { id: 'other', orders: 'guard' })] });
    fight.act('hero', 'attack', 'foe');
    expect([...fight.battle.orders.subarray(1, 4)]).toEqual([0, 0, 1]);
  });
});

describe('gear', () => {
  test('in all three slots adds its stats', () => {
    const fight = field({ officers: as('walker', { gear: ['steel_sword', 'plate', 'swift_boots'] }) });
    const stats = ['attack', 'defence', 'fullHp', 'evasion', 'movement'].map((stat) => fight.of('hero', stat));
    expect(stats).toEqual([25, 30, 44, -5, 4]);
  });

  test.each([
    ['horseman', 15],
    ['walker', 10],
  ])('that is strong against horses does, to a %s, %i', (name, damage) => {
    const pike = { id: 'pike', slot: 'weapon', weapon: 'sword', price: 1, stats: {}, strong_against: { horse: 1.5 } };
    const keys = { rules: { gear: [pike] }, officers: as('walker', { gear: ['pike'] }) };
    const fight = field({ ...keys, enemies: [foe('b1', { class: name })] });
    fight.act('hero', 'attack', 'foe');
    expect(40 - fight.of('foe', 'hp')).toBe(damage);
  });
});

describe('experience', () => {
  test('is 6 for a blow that lands and 25 more for a fall, with 5 for each level between them', () => {
    const earned = (level, hp, roll = 0) => {
      const fight = field({ level, officers: as('walker', { level: 7 }) });
      fight.set('foe', 'hp', hp);
      fight.dice = rolling(roll);
      fight.act('hero', 'attack', 'foe');
      return [fight.of('hero', 'experience'), fight.of('foe', 'experience')];
    };
    expect([earned(7, 40), earned(7, 1), earned(9, 1), earned(1, 1), earned(7, 1, 99)]).toEqual(
      [6, 31, 41, 6, 0].map((points) => [points, 0]),
    );
  });

  test('of 100 brings a level at once, with growth whose fractions add up, and new tactics', () => {
    const fight = field({ officers: as('page'), enemies: [foe('b1', { class: 'bowman' })] });
    expect(fight.may('hero', 'mend')).toBe(false);
    fight.set('hero', 'experience', 95);
    fight.set('hero', 'hp', 30);
    fight.act('hero', 'attack', 'foe');
    expect(['level', 'experience', 'fullHp', 'hp', 'attack'].map((of) => fight.of('hero', of))).toEqual([
      2, 1, 42, 32, 21,
    ]);
    expect(fight.may('hero', 'mend')).toBe(true);
    expect(field({ officers: as('page', { level: 3 }) }).of('hero', 'fullHp')).toBe(45);
  });

  test("promotes at the class's level, enemies too", () => {
    const fight = field({ officers: as('page', { level: 3 }), level: 4, enemies: [foe('b1', { class: 'page' })] });
    expect([0, 1].map((unit) => fight.battle.classOf(unit).id)).toEqual(['page', 'knight']);
    fight.set('hero', 'experience', 99);
    fight.act('hero', 'attack', 'foe');
    expect([fight.battle.classOf(0).id, fight.of('hero', 'attack')]).toEqual(['knight', 33]);
  });
});

describe('a tactic', () => {
  const sages = (more) => field({ officers: { hero: { class: 'sage' }, mate: {}, third: {} }, ...more });

  test('costs MP, hurts by mind, draws no counterattack, and needs MP and range', () => {
    const fight = sages({ enemies: [foe('b1 d1')] });
    fight.act('hero', 'ember', 'foe');
    expect([fight.of('foe', 'hp'), fight.of('hero', 'hp'), fight.of('hero', 'mp')]).toEqual([29, 40, 15]);
    expect(fight.may('hero', 'ember', 4)).toBe(false);
    fight.set('hero', 'mp', 4);
    expect(fight.may('hero', 'ember', 'foe')).toBe(false);
  });

  test('has its own chance to hit, moved by mind, and a miss still costs MP', () => {
    const fight = sages();
    fight.set('hero', 'mind', 24);
    expect(tacticChance(fight.battle, 0, byId(fight.battle.rules.tactics, 'hush'), 3, 1)).toBe(79);
    fight.dice = rolling(79);
    fight.act('hero', 'hush', 'foe');
    expect([fight.of('foe', 'effects'), fight.of('hero', 'mp')]).toEqual([0, 15]);
  });

  test('with an area hits the foes around its target, and no friend', () => {
    const fight = sages({ enemies: [foe('b1 c1 b2 c2')] });
    fight.act('hero', 'wildfire', 'foe');
    expect([...fight.battle.hp.subarray(0, 7)]).toEqual([40, 40, 40, 33, 33, 33, 40]);
  });

  test('heals by mind, never past full HP, one friend or an area', () => {
    const fight = sages();
    fight.battle.hp.set([35, 2, 5]);
    fight.act('hero', 'mend', 'mate');
    expect([...fight.battle.hp.subarray(0, 3)]).toEqual([35, 20, 5]);
    fight.act('hero', 'spring_rain', 'mate');
    expect([...fight.battle.hp.subarray(0, 4)]).toEqual([40, 32, 17, 40]);
  });

  test.each(shipped.tactics.filter(({ modifier }) => modifier))(
    "$id shifts its stat for its bearer's next phases",
    (tactic) => {
      const { id, aim, modifier, turns } = tactic;
      const fight = sages();
      const bearer = aim === 'foes' ? 'foe' : 'mate';
      const before = fight.of(bearer, modifier.stat);
      fight.act('hero', id, bearer);
      fight.act('hero', id, bearer);
      fight.pass(2 * turns - (aim === 'foes' ? 1 : 2));
      expect(fight.of(bearer, modifier.stat)).toBe(before + modifier.amount);
      fight.pass();
      expect(fight.of(bearer, modifier.stat)).toBe(before);
    },
  );

  test('accuracy and evasion move the chance to hit', () => {
    const fight = field({ officers: as('sage') });
    fight.set('foe', 'evasion', 30);
    fight.act('hero', 'take_aim');
    expect(chance(fight)).toBe(75);
  });
});

describe('a status', () => {
  const afflicted = (tactic) => {
    const fight = field({ officers: as('sage'), enemies: [foe('b1', { class: 'sage' })] });
    fight.act('hero', tactic, 'foe');
    return fight;
  };
  const abilities = (fight) => [
    fight.may('foe', 'ember', 'hero'),
    fight.may('foe', 'wait', 'foe', 'c1'),
    fight.may('foe', 'attack', 'hero'),
  ];

  test.each([
    ['hush', [false, true, true]],
    ['tangle', [true, false, true]],
    ['wrench', [true, true, false]],
  ])('from %s takes one of tactics, moving and attacks, for two turns', (tactic, left) => {
    const fight = afflicted(tactic);
    fight.pass(3);
    expect(abilities(fight)).toEqual(left);
    fight.pass();
    expect(abilities(fight)).toEqual([true, true, true]);
  });

  test('the disarmed do not strike back', () => {
    const fight = afflicted('wrench');
    fight.act('hero', 'attack', 'foe');
    expect(fight.of('hero', 'hp')).toBe(40);
  });

  test('poison takes a tenth of full HP each turn while it lasts, but never the last', () => {
    const fight = afflicted('venom');
    fight.pass();
    expect(fight.of('foe', 'hp')).toBe(40 - 5 - 4);
    fight.pass(10);
    expect(fight.of('foe', 'hp')).toBe(40 - 5 - 16);
    fight.act('foe', 'venom', 'hero');
    fight.set('hero', 'hp', 3);
    fight.pass();
    expect(fight.of('hero', 'hp')).toBe(1);
  });
});

describe('an item', () => {
  const stocked = () =>
    field({
      officers: { hero: {}, mate: {}, third: {} },
      enemies: [foe('b1', { class: 'sage' })],
      items: { salve: 2, tonic: 1, antidote: 1, panacea: 1 },
    });

  test('restores HP or MP up to full, to oneself or a neighbour, until it runs out', () => {
    const fight = stocked();
    fight.battle.hp.set([30, 5]);
    fight.set('mate', 'mp', 0);
    expect([fight.may('hero', 'salve', 'third'), fight.may('foe', 'salve')]).toEqual([false, false]);
    for (const words of [['salve'], ['salve', 'mate'], ['tonic', 'mate']]) fight.act('hero', ...words);
    expect([fight.of('hero', 'hp'), fight.of('mate', 'hp'), fight.of('mate', 'mp')]).toEqual([40, 30, 20]);
    expect(fight.may('hero', 'salve')).toBe(false);
  });

  test.each([
    ['antidote', 0b101110],
    ['panacea', 0b100000],
  ])('%s cures what it names, and no debuff', (item, left) => {
    const fight = stocked();
    for (const tactic of ['venom', 'hush', 'tangle', 'wrench', 'sunder']) {
      fight.set('foe', 'mp', 20);
      fight.act('foe', tactic, 'hero');
    }
    fight.act('hero', item);
    expect(fight.of('hero', 'effects')).toBe(left);
  });
});
