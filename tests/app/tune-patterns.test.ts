import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { edgeOf, HEROES } from '../fixtures/heroes.mjs';
import { projectRoot } from '../support/cli.ts';
import { tunePlanted } from '../support/planted.ts';

const [cards, dials, heroes] = ['cards', 'dials', 'heroes'].map((name) =>
  join(projectRoot, 'tests', 'fixtures', `${name}.mjs`),
);

describe('many knobs', () => {
  const gates = [{ name: 'length', mean: 'turns', at_least: 86, at_most: 92 }];

  test('are screened, and few are changed', async () => {
    const tune = { knobs: { 'dials.*': { by: 0.5 }, 'units.*': { by: 0.5 } }, max_games: 3000 };
    const { verdict, set, screening, games, seeds, notes } = await tunePlanted({ game: dials, gates, tune });
    expect(verdict).toBe('pass');
    expect(Object.keys(set).slice(0, 2)).toEqual(['dials.3', 'dials.21']);
    expect(Object.keys(set).length).toBeLessThanOrEqual(3);
    expect(70 + 2 * set['dials.3'] - set['dials.21']).toBeCloseTo(89, -0.77);
    expect(screening.filter(({ clear }) => clear).map(({ knob }) => knob)).toEqual(['dials.3', 'dials.21']);
    expect(games.played).toBeLessThanOrEqual(3000);
    expect(seeds.confirmation[0]).toBe(seeds.search[1] + 1);
    expect(notes.join()).toContain('no room to move: units.bonus');
  });

  test('go over their own ranges with {}, also in each of several variants', async () => {
    const far = [{ name: 'loot', mean: 'loot', at_least: 90 }];
    const tune = { knobs: { 'units.*': {} }, max_games: 3000 };
    const { verdict, knobs } = await tunePlanted({
      game: dials,
      variants: { a: {}, b: { set: { 'dials.1': 3 } } },
      gates: far,
      tune,
    });
    expect(verdict).toBe('pass');
    expect(knobs.find(({ name }) => name === 'units.bonus').range).toEqual([0, 100]);
  });

  test('do not move in a variant that sets them, while they are screened', async () => {
    const { screening } = await tunePlanted({
      game: dials,
      variants: { free: {}, pinned: { set: { 'dials.3': 10 } } },
      gates: [{ ...gates[0], variant: 'pinned', at_least: 73, at_most: 77 }],
      tune: { knobs: { 'dials.*': { by: 0.5 } }, max_games: 3000 },
    });
    expect(screening.filter(({ clear }) => clear).map(({ knob }) => knob)).toEqual(['dials.21']);
  });
});

describe('a roster of 40, up to 12 points off', () => {
  const knobs = { 'level.{name}': [50, 100] };
  const worstOff = (set, among = HEROES) => {
    const edges = among.map((hero) => edgeOf(hero, set[`level.${hero}`] ?? 75));
    const mean = edges.reduce((total, edge) => total + edge) / edges.length;
    return Math.max(...edges.map((edge) => Math.abs(edge - mean)));
  };

  test.each([
    ['groups', { share: 'won', by: 'hero', at_least: 0.43, at_most: 0.57 }],
    ['content', { lift: 'hero', at_least: -0.07, at_most: 0.07 }],
  ])('ends within 4 points of even, by a gate on %s', async (_, gate) => {
    const { verdict, set } = await tunePlanted({ game: heroes, gates: [gate], tune: { knobs } });
    expect(worstOff({})).toBeGreaterThan(0.11);
    expect(worstOff(set)).toBeLessThan(0.04);
    expect(verdict).toBe('pass');
  });

  test('can be played as matchups, in which a few seeds hold all the games', async () => {
    const picks = HEROES.slice(0, 12);
    const gates = [{ mean: 'points', by: 'pick', at_least: 0.4, at_most: 0.6 }];
    const { set } = await tunePlanted({
      game: heroes,
      matchups: { pick: picks },
      gates,
      tune: { knobs, max_games: 6000 },
    });
    expect(Object.keys(set).filter((knob) => !picks.includes(knob.slice('level.'.length)))).toEqual([]);
    expect(worstOff(set, picks)).toBeLessThan(0.065);
  });

  test('is left alone if its knobs do nothing', async () => {
    const gates = [{ share: 'won', by: 'hero', at_least: 0.45, at_most: 0.55 }];
    const { verdict, set, notes } = await tunePlanted({
      game: heroes,
      gates,
      tune: { knobs: { 'hat.{name}': [50, 100] }, max_games: 4000 },
    });
    expect([verdict, set, notes[0]]).toEqual(['fail', {}, expect.stringContaining('do not move')]);
  });

  test.each([
    [
      { share: 'won', by: 'seat', at_least: 0.4 },
      knobs,
      /stands for "h0", .* but the groups of the gate are "0" and "1"/,
    ],
    [{ share: 'winner_seat = 0', at_least: 0.4 }, knobs, /no gate has groups/],
    [{ share: 'won', by: 'hero', at_least: 0.4 }, { ...knobs, 'hat.h1': [1, 2] }, /stands once, and alone/],
    [{ share: 'won', by: 'hero', at_least: 0.4 }, { 'level.*': { min: 3 } }, /both min and max/],
  ])('%j with %j is refused', (gate, ranges, message) =>
    expect(tunePlanted({ game: heroes, gates: [gate], tune: { knobs: ranges, max_games: 1000 } })).rejects.toThrow(
      message,
    ),
  );
});

test('a search of one knob can meet a gate on content', async () => {
  const gates = [{ lift: 'dealt', at_most: 0.15 }];
  const { verdict, set } = await tunePlanted({
    game: cards,
    set: { lift: 0.45 },
    gates,
    tune: { knobs: { lift: [0, 0.5] }, max_games: 12_000 },
  });
  expect([verdict, set.lift < 0.15]).toEqual(['pass', true]);
});
