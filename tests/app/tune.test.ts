import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GATES, KNOBS, truthAt } from '../../scripts/tuning/five-knobs.ts';
import { projectRoot } from '../support/cli.ts';
import { runPlanted, tunePlanted } from '../support/planted.ts';
import { scratchFolder } from '../support/scratch.ts';

const UNIT = [0, 1];
const rich = { name: 'rich', mean: 'gold', at_least: 12 };
const tuning = (knobs, max_games = 1500) => ({ knobs, max_games });

describe('a gate that one knob can meet', async () => {
  const experiment = { gates: [rich], tune: tuning({ a: UNIT, idle: UNIT }, 2000) };
  const result = await tunePlanted(experiment);

  test('is met with a margin, by a small change, and other knobs stay as they were', () => {
    expect(result.verdict).toBe('pass');
    expect(result.set.a).toBeGreaterThan(0.52);
    expect(result.set.a).toBeLessThan(0.65);
    expect(result.set.idle).toBe(0);
  });

  test("is confirmed within the budget, on seeds that neither the search nor the experiment's own runs use", () => {
    expect(result.games.played).toBeLessThanOrEqual(2000);
    expect(result.games.played).toBe(result.path.at(-1).games + result.confirmation.games.played);
    expect(result.seeds.search[0]).toBeGreaterThan(10);
    expect(result.seeds.confirmation[0]).toBeGreaterThan(result.seeds.search[1]);
  });

  test('costs few games on settings that are plainly bad', () => {
    const [start] = result.candidates;
    expect(start).toMatchObject({ set: { a: 0, idle: 0 }, holds: false, seeds: result.path[0].seeds });
  });

  test('gives the same path for any worker count', async () => {
    expect(await tunePlanted(experiment, { workers: 3 })).toEqual(result);
  });
});

test('gates that already hold leave the knobs alone, and most of the budget unspent', async () => {
  const result = await tunePlanted({ set: { a: 0.9 }, gates: [rich], tune: tuning({ a: UNIT, b: UNIT }, 20_000) });
  expect(result).toMatchObject({ verdict: 'pass', set: { a: 0.9, b: 0 } });
  expect(result.games.played).toBeLessThan(5000);
});

test('steps, whole numbers and booleans are respected', async () => {
  const result = await tunePlanted({
    gates: [{ mean: 'loot', at_least: 10.8, at_most: 11.2 }],
    tune: tuning({ guards: [0, 5], doubled: [false, true], 'deep.coarse': UNIT }),
  });
  expect(result).toMatchObject({ verdict: 'pass', set: { guards: 5, doubled: true, 'deep.coarse': 0.5 } });
  for (const { set } of result.candidates) expect([set.guards % 1, set['deep.coarse'] % 0.25]).toEqual([0, 0]);
});

test('five knobs are set so that the true figures pass', async () => {
  const game = join(projectRoot, 'dist', 'scripts', 'tuning', 'five-knobs.js');
  const knobs = Object.fromEntries(KNOBS.map((knob) => [knob, UNIT]));
  const { verdict, set } = await tunePlanted({ game, gates: GATES, tune: tuning(knobs, 10_000) });
  expect(verdict).toBe('pass');
  truthAt(set).forEach((value, index) => {
    expect(value).toBeGreaterThan(GATES[index].at_least);
    expect(value).toBeLessThan(GATES[index].at_most ?? 1);
  });
});

describe('when nothing passes', () => {
  test('it names the gates in conflict, and a gate that is out of reach', async () => {
    const result = await tunePlanted({
      gates: [
        { name: 'easy', mean: 'gold', at_most: 99 },
        { ...rich, at_least: 13 },
        { name: 'short', median: 'turns', at_most: 40 },
        { name: 'loot', mean: 'loot', at_least: 50 },
      ],
      tune: tuning({ a: UNIT }),
    });
    expect(result).toMatchObject({ verdict: 'fail', conflicts: [['loot'], ['rich', 'short']] });
    // The nearest miss gives up no more of one gate than the other needs.
    expect(result.set.a).toBeGreaterThan(0.3);
    expect(result.set.a).toBeLessThan(0.85);
  });

  const lopsided = { players: [{ ai: 'x', power: 9 }, 'y'], turn_limit: 45, tune: tuning({ a: UNIT }) };
  const fair = { name: 'fair', mean: 'points', by: 'seat', at_least: 0.42, at_most: 0.58 };

  test.each([
    ['stall', { ...lopsided, gates: [fair] }],
    ['stall into draws', { ...lopsided, gates: [fair], capped_games: 'draw' }],
    ['miss where', { gates: [{ ...rich, at_least: 11, where: 'turns < 45' }], tune: tuning({ a: [0.55, 1] }) }],
  ])('making games %s is no way to pass', async (_, experiment) => {
    const { verdict, confirmation } = await tunePlanted(experiment);
    expect(verdict).toBe('fail');
    expect(confirmation.games.capped / confirmation.games.played).toBeLessThan(0.15);
  });

  test('running games into the turn cap is no way to pass a length gate', async () => {
    const gates = [
      { ...rich, at_least: 13 },
      { name: 'short', median: 'turns', at_most: 45 },
    ];
    const result = await tunePlanted({ turn_limit: 40, gates, tune: tuning({ a: UNIT }) });
    expect(result).toMatchObject({ verdict: 'fail', conflicts: [['rich', 'short']] });
  });
});

describe('every kind of gate', () => {
  test('by, on seats', async () => {
    const { verdict, set } = await tunePlanted({
      players: [{ ai: 'x', power: 2 }, 'x'],
      gates: [{ share: 'won', by: 'seat', at_least: 0.45 }],
      tune: tuning({ b: UNIT }, 5000),
    });
    expect(verdict).toBe('pass');
    expect(Math.abs(2 / (3 + 2 * set.b) - 0.5)).toBeLessThan(0.05);
  });

  test('variant and versus, with variants that keep their own knobs and their names', async () => {
    const { verdict, set, confirmation } = await tunePlanted({
      variants: { plain: {}, '2 b': { set: { b: 1 } } },
      gates: [
        { name: 'b pays', mean: 'gold', variant: '2 b', versus: 'plain', at_least: 0 },
        { name: 'named', share: "variant in ('plain', '2 b')", at_least: 1 },
      ],
      tune: tuning({ a: UNIT }, 3000),
    });
    expect(verdict).toBe('pass');
    expect(set.a).toBeGreaterThan(2 / 3);
    expect(set.a).toBeLessThan(0.85);
    expect(confirmation.gates[0]).toMatchObject({ variant: '2 b', versus: 'plain' });
  });

  test('versus a baseline', async () => {
    const baseline = join(scratchFolder(), 'baseline.json');
    const gates = [{ mean: 'gold', versus: 'baseline', at_least: 2 }];
    await runPlanted({ seeds: 500 }, { saveBaseline: baseline });
    const { verdict, set } = await tunePlanted({ gates, tune: tuning({ a: UNIT }) }, { baseline });
    expect(verdict).toBe('pass');
    expect(Math.abs(set.a - 0.6)).toBeLessThan(0.12);
    await expect(tunePlanted({ gates, tune: tuning({ a: UNIT }) })).rejects.toThrow(/--baseline/);
  });

  test('matchups, as a pool', async () => {
    const { verdict, confirmation } = await tunePlanted({
      set: { b: 1 },
      matchups: { faction: ['x', 'y', 'z'] },
      gates: [{ share: 'winner_seat = 1', at_most: 0.7 }],
      tune: tuning({ b: UNIT }, 4000),
    });
    expect(verdict).toBe('pass');
    expect(confirmation.matrix.cells).toHaveLength(6);
  });

  test('a confidence, whose whole interval must pass', async () => {
    const gates = [{ share: 'hit = 1', at_least: 0.4, confidence: 0.95 }];
    const result = await tunePlanted({ gates, until_decided: { max_seeds: 9999 }, tune: tuning({ a: UNIT }) });
    expect(result.verdict).toBe('pass');
    expect(result.confirmation.gates[0].interval[0]).toBeGreaterThan(0.4);
    expect(result.games.played).toBeLessThanOrEqual(1500);
  });

  test("a count, which means a count in the experiment's own number of seeds", async () => {
    const { verdict, set, games } = await tunePlanted({
      seeds: 200,
      gates: [{ count: 'hit = 1', at_least: 80 }],
      tune: tuning({ a: UNIT }),
    });
    expect([verdict, games.confirmation]).toEqual(['pass', 200]);
    expect(0.2 + 0.5 * set.a).toBeGreaterThan(0.4);
  });

  test('distinct, likewise', async () => {
    const gates = [{ distinct: 'floor(gold * hit * 100)', at_least: 9 }];
    const { verdict, set } = await tunePlanted({ seeds: 20, gates, tune: tuning({ a: UNIT }) });
    expect(verdict).toBe('pass');
    expect(set.a).toBeGreaterThan(0.4);
  });

  test('a share that must be all of the games', async () => {
    const { verdict, set } = await tunePlanted({
      gates: [{ share: 'turns >= 40', at_least: 1 }],
      tune: tuning({ a: UNIT }),
    });
    expect(verdict).toBe('pass');
    expect(set.a).toBeGreaterThan(0.48);
    expect(set.a).toBeLessThan(0.7);
  });

  test('min_games, which asks for a share of eligible games', async () => {
    const gates = [{ mean: 'gold', where: 'hit = 1', min_games: 5, at_least: 0 }];
    const { verdict, set } = await tunePlanted({ gates, tune: tuning({ a: UNIT }) });
    expect(verdict).toBe('pass');
    expect(0.2 + 0.5 * set.a).toBeGreaterThan(0.5);
  });
});

test('a sweep in the same file is set aside', async () => {
  const result = await tunePlanted({ sweep: { a: [0, 1] }, gates: [rich], tune: tuning({ a: UNIT }, 300) });
  expect(result.confirmation.gates.map(({ variant }) => variant)).toEqual(['base']);
});

test.each([
  [{ gates: [rich] }, /nothing to tune/],
  [{ gates: [{ ...rich, blocking: false }], tune: tuning({ a: UNIT }) }, /needs a blocking gate/],
  [{ gates: [rich], tune: tuning({ a: UNIT }, 20) }, /Raise max_games to \d+/],
  [{ gates: [rich], variants: { x: { set: { a: 1 } } }, tune: tuning({ a: UNIT }) }, /every variant sets a/],
  [{ gates: [{ ...rich, mean: 'golf' }], tune: tuning({ a: UNIT }) }, /Did you mean gold/],
])('%j is refused', async (experiment, message) => {
  await expect(tunePlanted(experiment)).rejects.toThrow(message);
});
