import { describe, expect, test } from 'vitest';
import { settleBattle } from '../../../sim/tactics/campaign/aftermath.ts';
import { Shop } from '../../../sim/tactics/campaign/shop.ts';
import { field, foe } from '../../support/tactics.ts';

const PAIR = { officers: { hero: {}, mate: {} }, required: ['hero'] };
const CHOICES = [{ id: 'kind', gold: 5 }, { id: 'cruel' }];

function fell(fight, actor, target) {
  fight.set(target, 'hp', 1);
  fight.act(actor, 'attack', target);
  return fight.battle.ending;
}

describe('a battle ends', () => {
  test('when every enemy on the field has fallen', () => {
    const fight = field({ ...PAIR, enemies: [foe('b1 b2')], events: [{ id: 'late', turn: 5, enemies: [foe('h1')] }] });
    expect([fell(fight, 'hero', 2), fell(fight, 'mate', 3)]).toEqual([undefined, 'enemies defeated']);
  });

  test('when the commander falls, whoever else stands', () => {
    const enemies = [foe('b1', { id: 'chief' }), foe('b2 h1')];
    const fight = field({ ...PAIR, enemies, objective: { goal: 'defeat_commander', unit: 'chief' } });
    expect([fell(fight, 'mate', 'foe'), fell(fight, 'hero', 'chief')]).toEqual([undefined, 'commander defeated']);
  });

  test('when anybody reaches the destination, or else the one who is named', () => {
    const arrive = (unit, who) => {
      const fight = field({ ...PAIR, objective: { goal: 'reach', at: 'b2:c3', unit } });
      fight.move(who, 'b2');
      return fight.battle.ending;
    };
    expect([arrive(undefined, 'mate'), arrive('hero', 'mate'), arrive('hero', 'hero')]).toEqual([
      'arrived',
      undefined,
      'arrived',
    ]);
  });

  test('when a protected unit falls, or the whole party', () => {
    const keys = { ...PAIR, enemies: [foe('b1 b2')], allies: [foe('c1', { id: 'guest' })] };
    const guarded = field({ ...keys, objective: { goal: 'defeat_all', protect: ['guest'] } });
    expect([fell(guarded, 'foe', 'hero'), fell(guarded, 'foe', 'guest')]).toEqual([undefined, 'ward fell']);
    expect(fell(field(), 'foe', 'hero')).toBe('routed');
  });

  test('when its last turn has been played in full', () => {
    const fight = field({ turn_limit: 2 });
    fight.pass(3);
    expect(fight.battle.ending).toBeUndefined();
    fight.pass();
    expect(fight.battle).toMatchObject({ ending: 'out of time', turn: 2 });
  });
});

describe('an event', () => {
  test('fires at the start or on its turn, and a newcomer whose cell is taken stands beside it', () => {
    const events = [
      { id: 'help', allies: [foe('a3', { id: 'guest' })] },
      { id: 'more', turn: 2, enemies: [foe('b1', { id: 'late' })] },
    ];
    const fight = field({ events });
    fight.pass();
    expect([fight.at('guest'), fight.at('late')]).toEqual(['a3', undefined]);
    fight.pass();
    expect(fight.at('late')).toBe('c1');
  });

  test('springs an ambush once, which costs its victim the action', () => {
    const fight = field({ ...PAIR, events: [{ id: 'trap', enter: 'b2:c2', enemies: [foe('h3', { id: 'lurker' })] }] });
    fight.act('hero', 'attack', 'foe', 'b2');
    expect([fight.at('lurker'), fight.of('foe', 'hp')]).toEqual(['h3', 40]);
    fight.act('hero', 'attack', 'foe', 'b2');
    expect(fight.of('foe', 'hp')).toBe(30);
  });

  test('changes the objective, even at the old destination', () => {
    const twist = { id: 'twist', enter: 'a2', objective: { goal: 'defeat_commander', unit: 'foe' } };
    const fight = field({ objective: { goal: 'reach', at: 'a2' }, events: [twist] });
    fight.move('hero', 'a2');
    fight.move('hero', 'a1');
    expect(fight.battle.ending).toBeUndefined();
    expect(fell(fight, 'hero', 'foe')).toBe('commander defeated');
  });

  test('gives a pickup only to a party that stopped on it', () => {
    const chest = (id, enter, more) => ({ id, enter, pickup: { gold: 70, items: { tonic: 2 } }, ...more });
    const events = [chest('near', 'a2'), chest('far', 'h2'), chest('hidden', 'a2', { if_flag: 'kind' })];
    const fight = field({ events, choices: CHOICES });
    fight.move('hero', 'a2');
    settleBattle(fight.battle, fight.party);
    expect([fight.party.gold, fight.party.countOf('tonic')]).toEqual([70, 2]);
  });

  test('reads the flags', () => {
    const events = [
      { id: 'thanks', if_flag: 'kind', allies: [foe('a3', { id: 'guest' })] },
      { id: 'revenge', unless_flag: 'kind', enemies: [foe('h3', { id: 'avenger' })] },
    ];
    const present = (flags) => ['guest', 'avenger'].map(field({ events, flags, choices: CHOICES }).at);
    expect([present(['kind']), present(['cruel'])]).toEqual([
      ['a3', undefined],
      [undefined, 'h3'],
    ]);
  });
});

describe('before a battle', () => {
  test('required officers go first, then the highest, up to the limit, each on a cell that suits it', () => {
    const officers = { low: {}, needed: {}, high: { level: 5 }, sailor: { class: 'boatman', level: 3 } };
    const keys = { officers, required: ['needed'], sortie_limit: 3, map: ['~.', '..', '..', '..'] };
    const sortie = (start) => {
      const { battle, at } = field({ ...keys, start });
      return battle.cast.slice(0, battle.firstEnemy).map(({ name }) => `${name} ${at(name)}`);
    };
    expect(sortie('a1:a4')).toEqual(['needed a2', 'high a3', 'sailor a1']);
    expect(sortie('a2:a4')).toEqual(['needed a2', 'high a3', 'low a4']);
  });

  test('enemy_strength scales HP, attack and mind, and enemy_numbers every group but a commander', () => {
    const enemies = [foe('h1', { id: 'chief' }), foe('e1 e3')];
    const keys = { enemies, objective: { goal: 'defeat_commander', unit: 'chief' } };
    const fight = field({ ...keys, enemy_strength: 1.5, enemy_numbers: 2 });
    expect(['hp', 'attack', 'mind', 'defence'].map((stat) => fight.of('foe', stat))).toEqual([60, 30, 30, 20]);
    expect(fight.battle.cast.map(({ name }) => name).join(' ')).toBe('hero chief foe foe foe foe');
    expect(fight.of('hero', 'hp')).toBe(40);
  });

  test('a shop sells what it has and the party can pay for, reads flags, and buys back at half', () => {
    const { party } = field();
    party.gold = 130;
    const wares = [
      { id: 'salve', stock: 2 },
      { id: 'jerkin', stock: 1 },
      { id: 'antidote', stock: 1, if_flag: 'kind' },
    ];
    const shop = new Shop(wares, party);
    expect(shop.offers()).toEqual(['salve', 'jerkin']);
    expect(['salve', 'salve', 'salve', 'jerkin'].map((item) => shop.buy(item))).toEqual([true, true, false, false]);
    expect([shop.sell('salve'), shop.sell('jerkin')]).toEqual([true, false]);
    expect([party.gold, party.countOf('salve')]).toEqual([70, 1]);
    party.choose({ id: 'kind', gold: 5, items: {}, joins: [], leaves: [] });
    expect(new Shop(wares, party).offers()).toEqual(['salve', 'antidote']);
    expect(party.gold).toBe(75);
  });

  test('new gear sends what it replaces to the stores', () => {
    const { party } = field({ officers: { hero: { gear: ['jerkin', 'charm'] } }, items: { mail: 1 } });
    party.equip(party.officers[0], party.rules.gear('mail'));
    expect(party.officers[0].gear.map(({ id }) => id)).toEqual(['charm', 'mail']);
    expect(['mail', 'jerkin'].map((item) => party.countOf(item))).toEqual([0, 1]);
  });
});

describe('after a battle', () => {
  const progress = ({ officers }) => officers.map(({ id, level, experience }) => `${id} ${level}.${experience}`);

  test('experience and items carry over, rewards are paid, officers join and leave, and the fallen return', () => {
    const fight = field({
      officers: { hero: {}, mate: {}, leaver: { gear: ['mail'] }, recruit: { level: 6 } },
      joins: ['hero', 'mate', 'leaver'],
      enemies: [foe('b1 b2')],
      items: { salve: 3 },
      reward: { gold: 90, experience: 50, items: { salve: 5 }, joins: ['recruit'], leaves: ['leaver'] },
    });
    fight.act('hero', 'salve');
    fell(fight, 4, 'mate');
    fell(fight, 'hero', 3);
    fight.move('hero', 'a2');
    fell(fight, 'hero', 4);
    settleBattle(fight.battle, fight.party);
    expect(progress(fight.party)).toEqual(['hero 2.12', 'mate 1.50', 'recruit 6.0']);
    expect([fight.party.gold, fight.party.countOf('salve'), fight.party.countOf('mail')]).toEqual([90, 7, 1]);
  });

  test('a loss still pays, and those who fought share the experience for the enemies left standing', () => {
    const keys = { officers: { hero: {}, mate: {}, benched: {} }, sortie_limit: 2, turn_limit: 1 };
    const fight = field({ ...keys, enemies: [foe('h1:h3')], reward: { gold: 90 } });
    fight.pass(2);
    settleBattle(fight.battle, fight.party);
    expect(progress(fight.party)).toEqual(['hero 1.46', 'mate 1.46', 'benched 1.0']);
    expect(fight.party.gold).toBe(90);
  });
});
