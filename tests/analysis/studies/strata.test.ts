import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportBatch, importTelemetry, judgeGates } from '../../../app/index.ts';
import { batchReport } from '../../../reports/sections/batch.ts';
import { projectRoot } from '../../support/cli.ts';
import { runElements } from '../../support/elements.ts';
import { runPlanted, tunePlanted } from '../../support/planted.ts';
import { scratchFolder } from '../../support/scratch.ts';

const bots = { calm: { players: ['plain', 'plain'] }, rush: { players: ['rusher', 'rusher'] } };
const fairSeats = { name: 'fair seats', share: 'winner_seat = 0', at_least: 0.42, at_most: 0.58 };
const dependence = ({ findings }) => findings.filter(({ kind }) => kind === 'depends_on_players');

describe('matchups in each variant', async () => {
  const folder = scratchFolder();
  const [db, baseline] = [join(folder, 'results.duckdb'), join(folder, 'baseline.json')];
  const gates = [
    fairSeats,
    { name: 'shift', share: 'winner_seat = 0', versus: 'calm', at_most: 0.05 },
    { name: 'one matchup', share: 'winner_seat = 0', variant: 'fire vs ground', at_least: 0 },
  ];
  const experiment = { seeds: 300, variants: bots, matchups: { deck: ['fire', 'ground', 'electric'] }, gates };
  const result = await runElements(experiment, { db, saveBaseline: baseline });
  const verdicts = (judged) => judged.gates.map(({ name, variant, verdict, games }) => [name, variant, verdict, games]);

  test('are pooled and judged apart', () => {
    expect(verdicts(result)).toEqual([
      ['fair seats', 'calm', 'pass', 1800],
      ['fair seats', 'rush', 'fail', 1800],
      ['shift', 'rush', 'fail', 1800],
      ['one matchup', 'calm/fire vs ground', 'pass', 600],
      ['one matchup', 'rush/fire vs ground', 'pass', 600],
    ]);
  });

  test('have a matrix and a section each', () => {
    expect(result.studies.map(({ variant, matrix }) => [variant, matrix.cells[0].games])).toEqual([
      ['calm', 600],
      ['rush', 600],
    ]);
    expect(result.matrix).toBe(result.studies[0].matrix);
    const titles = batchReport(result).sections.map(({ title }) => title);
    expect(titles.slice(0, 2)).toEqual(['Matchups in calm', 'Matchups in rush']);
  });

  test('show that the verdict depends on the AI', () => {
    expect(dependence(result)).toMatchObject([
      { message: expect.stringMatching(/"fair seats" is .* "calm", where it passes.* "rush", where it fails/) },
    ]);
  });

  test('keep their verdicts through an export', async () => {
    const [file, copy] = [join(folder, 'games.csv'), join(folder, 'copy.duckdb')];
    await exportBatch(file, { db });
    await importTelemetry([file], { db: copy });
    const judged = await judgeGates({ db: copy, gates: { gates } });
    expect(verdicts(judged)).toEqual(verdicts(result));
    expect(judged.studies).toEqual(result.studies);
  });

  test('are each compared with their own part of a baseline', async () => {
    const same = { name: 'same', share: 'winner_seat = 0', versus: 'baseline', at_least: 0, at_most: 0 };
    const again = await runElements({ ...experiment, gates: [same] }, { baseline });
    expect(again.gates.map(({ variant, value }) => [variant, value])).toEqual([
      ['calm', 0],
      ['rush', 0],
    ]);
  });
});

describe('variants that differ only in their players', () => {
  test('are compared on the first seat, even with no gate', async () => {
    expect(dependence(await runElements({ seeds: 400, variants: bots }))[0].message).toMatch(/^The first seat's score/);
  });

  test('give no finding when they agree, or when a knob differs too', async () => {
    const variants = { ...bots, rush: { ...bots.rush, set: { flat: true } }, other: { players: ['x', 'x'] } };
    expect(dependence(await runElements({ seeds: 400, variants, gates: [fairSeats] }))).toEqual([]);
  });
});

const bySetting = { low: null, high: { set: { b: 1 } } };
const gold = { name: 'gold', mean: 'gold', at_least: 11.5 };

test('a sweep has its own passing range in each variant', async () => {
  const { studies } = await runPlanted({ seeds: 100, variants: bySetting, sweep: { a: [0, 0.45, 1] }, gates: [gold] });
  expect(studies.map(({ sweep }) => sweep.ranges)).toEqual([
    [{ knob: 'a', from: 0.45, to: 1, at: {} }],
    [{ knob: 'a', from: 1, to: 1, at: {} }],
  ]);
});

test('a lever has its own effect in each variant, and a change is from the same variant', async () => {
  const gates = [gold, { name: 'gain', mean: 'gold', change: 'absolute', at_least: 0 }];
  const result = await runPlanted({ seeds: 200, variants: bySetting, levers: { rich: { a: 1 } }, gates });
  expect(result.studies.map(({ effects }) => Math.round(effects[0].value))).toEqual([4, 7]);
  const changes = result.gates.filter(({ name }) => name === 'gain');
  expect(changes.map(({ variant, versus }) => [variant, versus])).toEqual([
    ['low/rich', 'low/none'],
    ['high/rich', 'high/none'],
  ]);
});

test('a screen has its own effects in each variant', async () => {
  const experiment = { seeds: 200, set: { a: 0.4 }, variants: bySetting, screen: { knobs: ['a', 'guards'], by: 0.5 } };
  const { studies } = await runPlanted({ ...experiment, gates: [gold] });
  const effects = studies.map(({ screening }) => screening.find(({ knob }) => knob === 'a').value);
  expect(effects).toEqual([expect.closeTo(0.8, 0.7), expect.closeTo(1.4, 0.7)]);
});

test('an ablation has its own values in each variant', async () => {
  const variants = { plain: null, lifted: { set: { lift: 0.5 } } };
  const ablate = { kind: 'dealt', names: ['c7', 'c8'], rate: 0.5 };
  const game = join(projectRoot, 'tests', 'fixtures', 'cards.mjs');
  const { studies } = await runPlanted({ game, seeds: 600, variants, ablate });
  const clear = studies.map(({ ablation }) => ablation.filter((row) => row.clear).map(({ name }) => name));
  expect(clear).toEqual([[], ['c7']]);
});

test('an effect that holds for only one of two players is a finding', async () => {
  const variants = { calm: bots.calm, keen: { players: [{ ai: 'plain', iterations: 100 }, 'plain'] } };
  const screen = { knobs: ['skill', 'ceiling'], by: 0.9 };
  const result = await runElements({ seeds: 300, set: { skill: 150 }, variants, screen, gates: [fairSeats] });
  expect(dependence(result)[0].message).toMatch(/^The effect of skill on "fair seats" is 0 in "calm" .* the game\.$/);
});

test('tune drops a sweep, and keeps the variants beside it', async () => {
  const tune = { knobs: { a: [0, 1] }, max_games: 2000 };
  const result = await tunePlanted({ variants: bySetting, sweep: { idle: [0, 1] }, gates: [gold], tune });
  expect(result.confirmation.gates.map(({ variant, verdict }) => [variant, verdict])).toEqual([
    ['low', 'pass'],
    ['high', 'pass'],
  ]);
});

test.each([
  [{ variants: { 'a/b': null }, sweep: { a: [0, 1] } }, /needs a name without "\/"/],
  [
    { variants: { x: null, y: { set: { a: 0.5 } } }, set: { a: 0.2 }, screen: { knobs: ['a'] } },
    /would need another screen/,
  ],
  [{ matchups: { power: [...new Array(2000).keys()], mirrors: true } }, /do without mirrors/],
  [{ matchups: { deck: ['x vs y', 'x', 'y vs z', 'z'] } }, /two matchups would be named "x vs y vs z"/],
  [{ matchups: { mirrors: true } }, /takes one player option/],
])('%# is refused', (experiment, message) => expect(runPlanted(experiment)).rejects.toThrow(message));
