import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { compareBatches } from '../../app/compare.ts';
import { judgeGates, runExperiment } from '../../app/index.ts';
import { listBatches } from '../../app/list.ts';
import { batchReport } from '../../reports/sections/batch.ts';
import { comparisonReport } from '../../reports/sections/comparison.ts';
import { drawTerminal } from '../../reports/terminal/draw.ts';
import { styleFor } from '../../reports/terminal/style.ts';
import { autoplay, diceGame } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const folder = scratchFolder();
const [db, baseline] = ['results.duckdb', 'ci/baseline.json'].map((name) => join(folder, name));
const noLonger = { name: 'no longer', mean: 'turns', versus: 'baseline', at_most: 0.5, confidence: 0.95 };
const experiment = {
  name: 'race',
  game: diceGame,
  players: [
    { ai: 'a', faction: 'elves' },
    { ai: 'b', faction: 'orcs' },
  ],
  rotate_seats: true,
  seeds: 10,
  until_decided: { max_seeds: 40 },
  metrics: { gap: 'highest.distance - lowest.distance', close: 'gap < 3' },
  seat_metrics: { first_six: { first_turn: 'sixes >= 1' } },
  gates: [
    { name: 'length', mean: 'turns', at_most: 9.5 },
    { name: 'early six', share: 'lowest.first_six <= 3', at_turn: 4, at_least: 0.3 },
    { name: 'factions', ratio: ['sixes', 'turns'], by: 'faction', where: 'not close', at_most: 1 },
    noLonger,
  ],
};
const run = (keys, options) => runExperiment({ ...experiment, ...keys }, { db, workers: 1, replays: 0, ...options });

let first;
beforeAll(async () => {
  first = await run({}, { saveBaseline: baseline });
});

test('the first baseline holds every seed that a later run may need, a match to a line', () => {
  expect(first).toMatchObject({ verdict: 'pass', saved_baseline: baseline, games: { played: 80 } });
  expect(first.gates.at(-1)).toMatchObject({ verdict: 'inconclusive', blocking: false });
  expect(readFileSync(baseline, 'utf8').match(/^ +\[\["base",/gm)).toHaveLength(80);
});

test('a baseline gives every gate the value that its batch gives, and the same bytes again', async () => {
  const again = join(folder, 'again.json');
  const { gates } = await judgeGates({ db, batch: first.batch, baseline, saveBaseline: again });
  const plain = gates.filter(({ versus }) => !versus);
  expect(plain).toHaveLength(4);
  for (const { verdict, value, baseline } of plain) expect(baseline).toEqual({ verdict, value });
  expect(readFileSync(again, 'utf8')).toBe(readFileSync(baseline, 'utf8'));
});

test('an unchanged game passes at the first interim analysis', async () => {
  const result = await run({}, { baseline });
  expect(result).toMatchObject({ verdict: 'pass', games: { played: 20 }, baseline: { knobs: [], turned: [] } });
  expect(result.gates.at(-1)).toMatchObject({ value: 0, interval: [0, 0] });
});

test('games that differ under the same version and knobs are not taken as unchanged', async () => {
  const edited = join(folder, 'edited.json');
  writeFileSync(edited, readFileSync(baseline, 'utf8').replace(/"[0-9a-f]{8}"/, '"00000000"'));
  const { gates } = await judgeGates({ db, batch: first.batch, baseline: edited });
  expect(gates.at(-1).value).toBe(0);
  expect(gates.at(-1).interval[1]).toBeGreaterThan(0);
});

test('seeds past the baseline count for other gates, and are not played for one that is versus it', async () => {
  const close = { ...noLonger, at_most: 0.27 };
  const keys = { set: { goal: 31 }, until_decided: { max_seeds: 160 } };
  const stopped = await run({ ...keys, gates: [close] }, { baseline });
  expect(stopped).toMatchObject({ verdict: 'inconclusive', until_decided: { seeds: 40, decided: false } });
  expect(stopped.gates[0].notes.join(' ')).toContain('baseline has only 40 seeds');

  const endless = { share: 'seed % 2 = 0', at_least: 0.5, confidence: 0.95 };
  const { gates } = await run({ ...keys, gates: [close, endless] }, { baseline });
  expect(gates.map(({ games }) => games)).toEqual([80, 320]);
  expect(gates[0].interval).toEqual(stopped.gates[0].interval);
});

describe('after a change that turns gates red', () => {
  let red;
  beforeAll(async () => {
    red = await run({ set: { goal: 45, pause_ms: 1 } }, { baseline, blame: true });
  });

  test('the knobs that differ are listed, and blame finds the one that did it', async () => {
    expect(red.baseline).toMatchObject({
      turned: ['length', 'no longer'],
      knobs: [
        { knob: 'goal', from: 30, to: 45 },
        { knob: 'pause_ms', from: 0, to: 1 },
      ],
      blame: { knobs: ['goal'], trials: [{ mends: true }, { mends: false }] },
    });
    expect(drawTerminal(batchReport(red), styleFor({}))).toMatch(
      /goal +30 +45\n[\s\S]*Putting goal back fixes "length" and "no longer"/,
    );
    expect((await listBatches({ db })).at(-1).batch).toBe(red.batch);
  });

  test('gate gives the same verdicts without the file', async () => {
    expect((await judgeGates({ db, batch: red.batch })).gates).toEqual(red.gates);
  });

  test('compare gives the same for a baseline as for its batch', async () => {
    const [stored, filed] = [
      await compareBatches(first.batch, red.batch, { db }),
      await compareBatches(baseline, red.batch, { db }),
    ];
    expect({ ...filed, a: stored.a }).toEqual(stored);
    expect(stored).toMatchObject({ paired: true, knobs: red.baseline.knobs });
    expect(stored.gates[0]).toMatchObject({ name: 'length', moved: true, verdicts: ['pass', 'fail'] });
    const named = (name) => stored.metrics.find((metric) => metric.name === name);
    expect(['turns', 'distance by seat', 'wins by faction', 'close'].map((name) => named(name).moved)).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(named('turns').interval[0]).toBeLessThan(named('turns').unadjusted_interval[0]);
    expect(drawTerminal(comparisonReport(stored), styleFor({}))).toMatch(/▲ +length .*fail \(was pass\)/);
  });
});

test('blame says when no knob did it', async () => {
  const players = experiment.players.map((player) => ({ ...player, boost: -1 }));
  const { baseline: standing } = await run({ players, set: { pause_ms: 1 } }, { baseline, blame: true });
  expect(standing.blame).toMatchObject({ knobs: [], message: expect.stringMatching(/No knob is to blame.*players/) });
});

test('batches on different seeds are compared unpaired, and it says so', async () => {
  const fresh = await run({ seeds: '101..140', gates: [], until_decided: undefined });
  const { code, json } = await autoplay(folder, 'compare', 'ci/baseline.json', fresh.batch, '--db', db, '--json');
  expect([code, json.paired, json.metrics.some(({ moved }) => moved)]).toEqual([0, false, false]);
  expect(json.notes.join(' ')).toContain('compared unpaired');
});

test('a group that the baseline has, and that has vanished, is inconclusive', async () => {
  const players = [experiment.players[0], { ai: 'b', faction: 'men' }];
  const gates = [{ name: 'viable', share: 'won', by: 'faction', at_least: 0.1 }];
  const result = await runExperiment(
    { ...experiment, players, gates, until_decided: undefined },
    { db, baseline, workers: 1, replays: 0 },
  );
  expect(result.gates.map(({ group, verdict }) => `${group} ${verdict}`)).toEqual([
    'elves pass',
    'men pass',
    'orcs inconclusive',
  ]);
});

test('a crashed batch is not saved', async () => {
  const path = join(folder, 'crashed.json');
  const result = await run({ set: { fault: 1 }, until_decided: undefined }, { saveBaseline: path });
  expect([result.saved_baseline, existsSync(path)]).toEqual([null, false]);
});

test.each([
  ['no baseline', {}, {}, /"no longer" is versus baseline. Pass --baseline/],
  ['blame without one', { gates: [], until_decided: undefined }, { blame: true }, /--blame needs a baseline/],
  [
    'a turn that it lacks',
    { gates: [{ ...noLonger, at_turn: 5 }] },
    { baseline },
    /needs turn 5, which .* does not hold/,
  ],
  [
    'a seat metric that has since been redefined',
    { seat_metrics: { first_six: { first_turn: 'sixes >= 2' } }, gates: [{ ...noLonger, mean: 'p0.first_six' }] },
    { baseline },
    /needs a metric/,
  ],
  ['saving over another file', {}, { saveBaseline: join(folder, 'notes.txt') }, /not a baseline, and was left alone/],
])('%s is refused before any game is played', async (_, keys, options, message) => {
  writeFileSync(join(folder, 'notes.txt'), 'mine');
  const unused = join(folder, 'unused.duckdb');
  await expect(run(keys, { ...options, db: unused })).rejects.toThrow(message);
  expect(existsSync(unused)).toBe(false);
});
