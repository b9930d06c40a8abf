import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Design } from '../../analysis/statistics/design.ts';
import { Regression } from '../../analysis/statistics/regression.ts';
import { analyseContent, judgeGates, runExperiment } from '../../app/index.ts';
import { Random } from '../../sim/core/random.ts';
import { autoplay, projectRoot } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';
import { judgeWritten } from '../support/written-games.ts';

const game = join(projectRoot, 'tests', 'fixtures', 'cards.mjs');
const folder = scratchFolder();
const db = join(folder, 'results.duckdb');
const play = (keys) => runExperiment({ game, ...keys }, { db, workers: 1, replays: 0 });
const times = (count, gameOf) => Array.from({ length: count }, (_, index) => gameOf(index));
const leaning = (rows) => rows.filter(({ lean }) => lean).map(({ name, names, lean }) => `${name ?? names} ${lean}`);

describe('a game with one strong card and one combo', async () => {
  const result = await play({ seeds: 5000, set: { lift: 0.15, combo: 0.3 } });
  const { batch } = result;
  const row = (name) => result.content.find((own) => own.name === name);
  const judge = async (...gates) => (await judgeGates({ db, batch, gates: { gates } })).gates;

  test('the card has its true lift, and a finding', () => {
    expect(row('c7')).toMatchObject({ lean: 'strong', first_turn: 1, pick_rate: expect.closeTo(5 / 24, 1) });
    expect(row('c7').interval[0]).toBeLessThan(0.15);
    expect(row('c7').interval[1]).toBeGreaterThan(0.15);
    expect(row('c7').lift).toBeCloseTo(0.15, 1);
    expect(leaning(result.content).filter((name) => !/^c[127] strong/.test(name))).toEqual([]);
    expect(result.findings.find(({ kind }) => kind === 'strong_content').names[0]).toBe('c7');
  });

  test('what goes to the leader, or to the winner at the end, is not called strong', () => {
    expect(row('crown').win_rate).toBeGreaterThan(0.75);
    expect(row('crown')).toMatchObject({ lean: null, lift: expect.closeTo(0, 1) });
    expect(row('bow')).toMatchObject({ win_rate: 1, lift: null, lean: null, note: expect.stringMatching(/game ends/) });
    expect(result.content_notes.join()).toContain('stood alike in gold');
  });

  test('declared content that never occurs is listed, and is a finding', () => {
    expect(row('lost')).toMatchObject({ seats: 0, pick_rate: 0, win_rate: null, lift: null });
    expect(result.findings.find(({ kind }) => kind === 'never_picked').names).toEqual(['lost']);
  });

  test('--pairs finds the combo, and no other', async () => {
    const { json } = await autoplay(folder, 'content', batch, '--db', db, '--kind', 'dealt', '--pairs', '--json');
    expect(leaning(json.pairs)).toEqual(['c1,c2 strong']);
    expect(json.pairs[0].synergy).toBeCloseTo(0.3, 1);
    expect(json.content).toHaveLength(25);
  });

  test('a gate gives its offenders, or else the name nearest to failing', async () => {
    expect(
      await judge(
        { name: 'lift', lift: 'dealt', at_most: 0.1 },
        { name: 'wins', win_rate: 'dealt', at_most: 0.7 },
        { name: 'picks', pick_rate: 'dealt', at_least: 0.02 },
        { name: 'excused', lift: 'dealt', at_most: 0.1, bands: { c7: [null, null] }, confidence: 0.9 },
        { name: 'some games', pick_rate: 'played', at_most: 0.6, where: 'seed <= 10' },
      ),
    ).toMatchObject([
      { name: 'lift', group: 'c7', verdict: 'fail', offenders: ['c7'], value: row('c7').lift },
      { name: 'wins', group: 'c7', verdict: 'pass' },
      { name: 'picks', group: 'lost', verdict: 'fail', value: 0 },
      { name: 'excused', verdict: 'pass' },
      { name: 'some games', verdict: 'pass', value: 0.5, games: 20 },
    ]);
  });

  test.each([
    [{ lift: 'delt', at_most: 0.1 }, /no event of kind "delt" has a name. Did you mean dealt/],
    [{ lift: 'dealt', at_most: 5 }, /compares a lift with 5/],
    [{ lift: 'dealt', at_most: 0.1, by: 'seat' }, /cannot have by/],
  ])('%j is refused', (gate, message) => expect(judge(gate)).rejects.toThrow(message));

  test('a wrong kind or variant is refused', async () => {
    await expect(analyseContent({ db, batch, adjust: 'plaid' })).rejects.toThrow(/--adjust: .* Did you mean played/);
    await expect(analyseContent({ db, batch, variant: 'x' })).rejects.toThrow(/has no variant "x"/);
  });
});

test('a sweep names a card that always wins once, and judges a content gate at each point', async () => {
  const gates = [{ lift: 'dealt', at_most: 0.2 }];
  const { findings, sweep } = await play({ seeds: 300, sweep: { lift: [0, 0.5], pad: [1, 2] }, gates });
  expect(findings.filter(({ names }) => names?.includes('c7'))).toHaveLength(1);
  expect(sweep.points.map(({ verdict }) => verdict)).toEqual(['pass', 'pass', 'fail', 'fail']);
});

test('with only last turns stored, what arrives in play has no lift', async () => {
  const { content, gates } = await play({ seeds: 200, record_every: 300, gates: [{ lift: 'played', at_most: 0.1 }] });
  expect(content.find(({ name }) => name === 'crown')).toMatchObject({
    lift: null,
    note: expect.stringMatching(/record_every/),
  });
  expect(content.find(({ name }) => name === 'c7').lift).toBe(0);
  expect(gates[0].verdict).toBe('inconclusive');
});

test('capped games keep a lift gate from passing, unless the limit is a rule', async () => {
  const gates = [{ lift: 'dealt', at_most: 0.1 }];
  const { verdict, batch } = await play({ seeds: 300, set: { stalls: 0.6 }, gates });
  expect(verdict).toBe('inconclusive');
  expect((await judgeGates({ db, batch, gates: { gates, capped_games: 'draw' } })).verdict).toBe('pass');
});

describe('written games', () => {
  const built = (seat, name, turn) => ({ turn, seat, kind: 'built', name });
  const duel = (winner, events) => ({ turns: { 1: [{}, {}], 50: [{}, {}] }, winners: [winner], events });

  test("an early pick that nearly always wins is named, and a winner's late pick is not", async () => {
    const games = times(40, (index) =>
      duel(index % 2, [built(index % 2, 'wonder', 5), built((index >> 1) % 2, 'mill', 5)]),
    );
    const { findings } = await judgeWritten(games, {});
    expect(findings.find(({ kind }) => kind === 'always_wins').names).toEqual(['wonder']);

    const late = times(200, (index) => duel(index % 2, index % 3 ? [] : [built(index % 2, 'arch', 45)]));
    const { content, gates } = await judgeWritten(late, { gates: [{ lift: 'built', at_most: 0.1 }] });
    expect([content[0].lean, gates[0].verdict]).toEqual([null, 'inconclusive']);
  });

  test('what always goes with one seat cannot be told from it', async () => {
    const games = times(100, (index) => duel(Number(index % 10 === 0), [built(0, 'forge', 1)]));
    const { content, gates } = await judgeWritten(games, { gates: [{ lift: 'built', at_most: 0.1 }] });
    expect([content[0].lift, gates[0].verdict]).toEqual([null, 'inconclusive']);
  });

  test('with one hero each, a lift is against the typical hero', async () => {
    const games = times(1200, (index) => {
      const heroes = [index % 4, (index % 4) + 1 + (Math.floor(index / 4) % 3)].map((hero) => hero % 4);
      const edge = 0.3 * (Number(heroes[0] === 0) - Number(heroes[1] === 0));
      return duel(
        Math.floor(index / 12) / 100 < 0.5 + edge ? 0 : 1,
        heroes.map((hero, seat) => built(seat, `h${hero}`, 1)),
      );
    });
    const { content } = await judgeWritten(games, {});
    expect(content.map(({ lift }) => lift)).toEqual([0.3, 0, 0, 0].map((lift) => expect.closeTo(lift, 1)));
    expect(leaning(content)).toEqual(['h0 strong']);
  });
});

test('the regression recovers any effects from outcomes without noise, with or without its matrix', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 4 }), fc.constantFrom(6, 150), fc.nat(), (sides, columns, seed) => {
      const [dice, design] = [new Random(seed, 'design'), new Design(columns)];
      const truth = times(columns, () => dice.float() - 0.5);
      for (let stratum = 0; stratum < 2500 / sides; stratum++) {
        const luck = sides > 1 ? dice.float() : 0;
        for (let side = 0; side < sides; side++) {
          const entries = times(2, () => [dice.int(columns), dice.int(2) || -1]);
          for (const [column, sign] of entries) design.add(column, sign);
          design.endRow(entries.reduce((total, [column, sign]) => total + sign * truth[column], luck));
        }
        design.endStratum(stratum);
      }
      const { values } = new Regression(design, columns).fit();
      expect(Math.max(...truth.map((effect, column) => Math.abs(effect - values[column])))).toBeLessThan(0.05);
    }),
    { numRuns: 12 },
  );
});

test("with only last turns stored, a game's first event is not taken for dealt", async () => {
  const crowned = join(
    scratchFolder({
      'crowned.mjs': `export default { seats: 2, play({ rng, event }, record) {
        const leader = rng.int(2);
        record(1, [{}, {}]);
        if (rng.float() < 0.5) event({ turn: 40, seat: leader, kind: 'took', name: 'crown' });
        record(100, [{}, {}]);
        return { winners: [rng.float() < 0.8 ? leader : 1 - leader] };
      } };`,
    }),
    'crowned.mjs',
  );
  const gates = [{ lift: 'took', at_most: 0.1 }];
  const { content, verdict } = await play({ game: crowned, seeds: 400, record_every: 300, gates });
  expect(content).toMatchObject([
    { name: 'crown', lift: null, lean: null, note: expect.stringMatching(/record_every/) },
  ]);
  expect(verdict).toBe('inconclusive');
});
