import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { rungsOf } from '../../analysis/metagame/ladder.ts';
import { compareBatches, importTelemetry, judgeGates } from '../../app/index.ts';
import { metagameConclusion } from '../../reports/sections/metagame.ts';
import { Random } from '../../sim/core/random.ts';
import { runElements, sharesOf } from '../support/elements.ts';
import { scratchFolder } from '../support/scratch.ts';

const half = { name: 'no sure deck', meta_share: 'deck', at_most: 0.5 };
const covers = ({ interval: [low, high] }, truth) => low <= truth && truth <= high;

describe('a cycle of 60%, 70% and 80%, and a deck that loses to all', async () => {
  const result = await runElements({
    seeds: 4000,
    matchups: { deck: ['fire', 'ground', 'electric', 'junk'] },
    gates: [
      { name: 'loose', meta_share: 'deck', at_most: 0.6 },
      { name: 'tight', meta_share: 'deck', at_most: 0.4 },
      { name: 'all played', meta_share: 'deck', at_least: 0.05 },
    ],
  });

  test('has an equilibrium near 1/3, 1/2 and 1/6', () => {
    const shares = sharesOf(result);
    for (const [name, truth] of Object.entries({ fire: 1 / 3, ground: 1 / 2, electric: 1 / 6 }))
      expect(Math.abs(shares[name] - truth)).toBeLessThan(0.05);
    expect(shares.junk).toBe(0);
  });

  test('names the cycle and the dominated deck', () => {
    expect(result.matrix).toMatchObject({ cycles: [['fire', 'ground', 'electric']], dominated: ['junk'] });
  });

  test('is not said to be loose', () => {
    expect(metagameConclusion(result.matrix)).toMatch(/would settle on ground \(\d+%\), [^.]*\. Beyond luck/);
  });

  test('gates on the shares, and names the offender', () => {
    expect(result.gates.map(({ verdict, group }) => [verdict, group])).toEqual([
      ['pass', 'ground'],
      ['fail', 'ground'],
      ['fail', 'junk'],
    ]);
    expect(result.gates[1].value).toBe(sharesOf(result).ground);
  });
});

test('a fair game has an even equilibrium, though its noisy matrix has not', async () => {
  const result = await runElements({ seeds: 600, set: { deals: true, flat: true }, gates: [half] });
  expect(result.matrix.cells.some(({ value }) => Math.abs(value - 0.5) > 0.02)).toBe(true);
  expect(Object.values(sharesOf(result))).toEqual([0.25, 0.25, 0.25, 0.25]);
  expect(result).toMatchObject({ verdict: 'pass', matrix: { schedule: 'recorded', cycles: [], dominated: [] } });
});

test('too few games cannot pass by looking even', async () => {
  const { gates } = await runElements({ seeds: 30, set: { deals: true }, gates: [half] });
  expect(gates[0].verdict).toBe('inconclusive');
  expect(gates[0].seeds_needed).toBeGreaterThan(30);
});

test('games that stall cannot hide a share', async () => {
  const experiment = {
    seeds: 200,
    set: { flat: true, stalls: 0.3 },
    matchups: { deck: ['a', 'b', 'c'] },
    gates: [half],
  };
  expect((await runElements(experiment)).gates[0]).toMatchObject({ verdict: 'inconclusive', undecidable: true });
  expect((await runElements({ ...experiment, capped_games: 'draw' })).verdict).toBe('pass');
});

test('until_decided adds seeds until no deck could beat the equilibrium by much', async () => {
  const result = await runElements({
    seeds: 20,
    matchups: { elo: [0, 1, 2] },
    until_decided: { max_seeds: 2000 },
    gates: [{ meta_share: 'elo', at_most: 0.5, confidence: 0.95 }],
  });
  expect(result).toMatchObject({ verdict: 'pass', until_decided: { decided: true } });
  expect(result.until_decided.seeds).toBeGreaterThan(20);
});

test.each([2, 3])('ratings agree with a known Bradley–Terry model at %i seats', async (seats) => {
  const players = new Array(seats).fill('plain');
  const { matrix } = await runElements({ seeds: 300, players, matchups: { elo: [-200, -50, 50, 200] } });
  for (const rating of matrix.ratings) expect(Math.abs(rating.elo - Number(rating.name))).toBeLessThan(30);
  expect(covers(matrix.ratings[3], 200)).toBe(true);
  expect(sharesOf({ matrix })).toMatchObject({ 200: 1 });
  expect(matrix.notes.join()).toMatch(seats === 3 ? /With 3 seats/ : /^$/);
});

test('a value that never lost has no upper limit', async () => {
  const { matrix } = await runElements({ matchups: { elo: [0, 10, 4000] } });
  expect(matrix.ratings[2].interval).toEqual([expect.any(Number), null]);
});

describe('a field too large for a round robin', async () => {
  const elos = Array.from({ length: 101 }, (_, at) => 8 * at - 400);
  const experiment = { seeds: 40, matchups: { elo: elos } };
  const { matrix, games, digest } = await runElements(experiment);

  test('seats every value on every seed', () => {
    expect(games.played).toBe(40 * 51 * 2);
    expect(matrix.schedule).toBe('sampled');
    expect(matrix.overall.every(({ samples }) => samples === 40)).toBe(true);
  });

  test('rates them all, with intervals that cover', () => {
    expect(matrix.ratings.filter((rating) => covers(rating, Number(rating.name))).length).toBeGreaterThan(88);
    expect(matrix.ratings.every(({ interval: [low, high] }) => high - low < 400)).toBe(true);
    expect(sharesOf({ matrix })['-400']).toBe(0);
  });

  test('is the same on any number of workers', async () => {
    expect((await runElements(experiment, { workers: 2 })).digest).toBe(digest);
  });
});

test('a mirror match is played once a seed, and shows what the first seat is worth', async () => {
  const players = ['rusher', 'rusher'];
  const { matrix, games } = await runElements({ seeds: 300, players, matchups: { deck: ['a', 'b'], mirrors: true } });
  expect(games.played).toBe(300 * 4);
  expect(matrix.mirrors).toMatchObject([{ name: 'a', games: 300, lean: 'strong' }, { name: 'b' }]);
});

test('mirror matches do not pull a strong value toward even', async () => {
  const { matrix, gates, verdict } = await runElements({
    seeds: 200,
    matchups: { elo: [0, 100], mirrors: true },
    gates: [{ mean: 'points', by: 'elo', at_most: 0.6 }],
  });
  expect(verdict).toBe('fail');
  expect(gates.map(({ value }) => value)).toEqual(matrix.cells.map(({ value }) => value));
  expect(matrix.overall.map(({ value }) => value)).toEqual(matrix.cells.map(({ value }) => value));
  expect(gates[0].notes.join()).toMatch(/Mirror matches are left out/);
});

test('blame finds the knob that let one value take over', async () => {
  const baseline = join(scratchFolder(), 'baseline.json');
  const experiment = {
    seeds: 100,
    matchups: { iterations: [1, 1000, 10] },
    gates: [{ ...half, meta_share: 'iterations' }],
  };
  await runElements(experiment, { saveBaseline: baseline });
  const result = await runElements({ ...experiment, set: { skill: -200 } }, { baseline, blame: true });
  expect(result.baseline.blame.knobs).toEqual(['skill']);
});

describe('a skill ladder', () => {
  const ladder = (set) => runElements({ seeds: 300, set, matchups: { iterations: [1000, 10, 100] } });
  const kinds = ({ findings }) => findings.map(({ kind }) => kind).filter((kind) => kind.startsWith('skill'));

  test('gives the Elo of each step, and says when the last still gains', async () => {
    const result = await ladder({ skill: 150 });
    expect(result.matrix.ladder).toMatchObject([
      { from: '10', to: '100', clear: true },
      { from: '100', to: '1000' },
    ]);
    for (const step of result.matrix.ladder) expect(Math.abs(step.elo - 150)).toBeLessThan(35);
    expect(kinds(result)).toEqual(['skill_still_gains']);
  });

  test('says nothing once play levels off', async () => {
    expect(kinds(await ladder({ skill: 150, ceiling: 100 }))).toEqual([]);
  });

  test('says when skill does not matter', async () => {
    expect(kinds(await ladder({ skill: 0 }))).toEqual(['skill_irrelevant']);
  });

  test('says when more search plays worse', async () => {
    expect(kinds(await ladder({ skill: -150 }))).toEqual(['skill_hurts']);
  });

  test('is only of a budget of search', () => {
    const options = ['maxDepth', 'num_simulations', 'nodes', 'think_ms', 'supply', 'multiply'];
    expect(options.filter((option) => rungsOf(option, ['1', '2']))).toEqual(options.slice(0, 4));
  });
});

describe('imported games', () => {
  /** The decks are even, and the expert wins 80% of its games. */
  async function judged(deckOf, gates = { gates: [half] }, nameOf = (isExpert) => (isExpert ? 'expert' : 'novice')) {
    const [folder, random] = [scratchFolder(), new Random(1, 'logs')];
    const lines = ['game,seat,player,deck,won'];
    for (let game = 1; game <= 3000; game++) {
      const [expert, expertWins] = [random.int(2), random.float() < 0.8];
      for (const seat of [0, 1]) {
        const isExpert = seat === expert;
        lines.push([game, seat, nameOf(isExpert), deckOf(isExpert, random), isExpert === expertWins]);
      }
    }
    const [file, db] = [join(folder, 'games.csv'), join(folder, 'results.duckdb')];
    writeFileSync(file, lines.join('\n'));
    await importTelemetry([file], { db });
    return judgeGates({ db, gates });
  }

  test("do not credit a deck with its player's skill", async () => {
    const result = await judged((isExpert, random) => (isExpert && random.float() < 0.6 ? 'a' : 'abc'[random.int(3)]));
    expect(result.matrix.overall[0].value).toBeGreaterThan(0.55);
    expect(result.matrix.overall[0].lean).toBeUndefined();
    expect(covers(result.matrix.ratings[0], 0)).toBe(true);
    expect(result.verdict).toBe('pass');
  });

  test('rate the label that a gates file names', async () => {
    const { matrix } = await judged(() => 'a', { matrix: 'player' });
    expect(matrix.ratings.map(({ name }) => name)).toEqual(['expert', 'novice']);
    // 80% of the points are 241 Elo.
    expect(covers(matrix.ratings[0], 241 / 2)).toBe(true);
  });

  test('give no share to a deck for being too rare to rule out', async () => {
    const deckOf = (isExpert, random) => (random.float() < 0.001 ? 'rare' : isExpert ? 'ab'[random.int(2)] : 'c');
    const result = await judged(deckOf, { matrix: 'deck' }, () => 'bot');
    expect(sharesOf(result)).toEqual({ a: 0.5, b: 0.5, c: 0, rare: 0 });
    expect(result.matrix.notes.join()).toMatch(/Far fewer games tell of "rare"/);
  });

  test('cannot pass or fail where a deck always goes with one player', async () => {
    const { gates } = await judged((isExpert, random) => (isExpert ? 'a' : 'bc'[random.int(2)]));
    expect(gates[0]).toMatchObject({ verdict: 'inconclusive', undecidable: true });
    expect(gates[0].notes.join()).toMatch(/cannot tell .* from the seat or the player/);
  });
});

test('a label that the game does not have is refused', async () => {
  const experiment = { set: { deals: true }, gates: [{ meta_share: 'dek', at_most: 0.5 }] };
  await expect(runElements(experiment)).rejects.toThrow(/dek.*Did you mean deck/s);
});

test('compare says that it leaves a meta_share gate out', async () => {
  const db = join(scratchFolder(), 'results.duckdb');
  const { batch } = await runElements({ seeds: 10, matchups: { deck: ['fire', 'ground'] }, gates: [half] }, { db });
  const { notes } = await compareBatches(batch, batch, { db });
  expect(notes.join()).toMatch(/not compared: "no sure deck"/);
});
