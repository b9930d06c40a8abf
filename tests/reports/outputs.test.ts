import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { percent } from '../../analysis/findings/phrases.ts';
import {
  analyseContent,
  checkGame,
  compareBatches,
  importTelemetry,
  judgeGates,
  replayMatch,
  runExperiment,
  tuneExperiment,
} from '../../app/index.ts';
import { formatAmount, formatFlipRisk, formatGames, formatInterval, formatValue } from '../../reports/figures.ts';
import { drawPage } from '../../reports/html/page.ts';
import { drawJunit } from '../../reports/junit.ts';
import { drawMarkdown } from '../../reports/markdown/draw.ts';
import { batchReport } from '../../reports/sections/batch.ts';
import { checkReport } from '../../reports/sections/check.ts';
import { comparisonReport } from '../../reports/sections/comparison.ts';
import { contentReport } from '../../reports/sections/content.ts';
import { replayReport } from '../../reports/sections/replay.ts';
import { tuneReport } from '../../reports/sections/tune.ts';
import { drawTerminal } from '../../reports/terminal/draw.ts';
import { styleFor } from '../../reports/terminal/style.ts';
import { projectRoot } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const game = join(projectRoot, 'tests', 'fixtures', 'duel.mjs');
const FAIR = { name: 'fair seats', share: 'winner_seat = 0', at_least: 0.25, at_most: 0.75 };
const QUICK = { name: 'quick', mean: 'turns', at_most: 8 };
const experiment = (more) => ({ game, players: ['a', 'b'], seeds: 40, turn_limit: 20, gates: [QUICK, FAIR], ...more });

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", '#8203': '' };
const decoded = (text) => text.replace(/&(amp|lt|gt|quot|#39|#8203);/g, (_, name) => ENTITIES[name]);
const untagged = (text) => decoded(text.replace(/<(script|style|svg)\b.*?<\/\1>/gs, '').replace(/<[^>]*>/g, ' '));

/** Runs a job that may write its own files. Gives each output as it is, and as the words that a reader sees. */
async function outputsOf(job, reportOf, options = {}) {
  const folder = scratchFolder();
  const [report, markdown, junit] = ['r.html', 'r.md', 'r.xml'].map((name) => join(folder, name));
  const db = options.db ?? join(folder, 'db.duckdb');
  const result = await job({ workers: 1, replays: 0, report, markdown, junit, ...options, db });
  const blocks = reportOf(result);
  // A command without a flag for some output still has a report that draws it.
  const file = (path, draw) => (options.drawn ? draw(blocks) : readFileSync(path, 'utf8'));
  const raw = {
    terminal: drawTerminal(blocks, styleFor({}, true)),
    markdown: file(markdown, drawMarkdown),
    page: file(report, drawPage),
    junit: file(junit, drawJunit),
  };
  const words = {
    terminal: raw.terminal,
    markdown: decoded(raw.markdown.replace(/\*\*|\\(.)/g, '$1')),
    page: untagged(raw.page),
    junit: untagged(raw.junit),
  };
  return { result, db, raw, words };
}

const run = (more, options) => outputsOf((files) => runExperiment(experiment(more), files), batchReport, options);

function expectEverywhere({ words }, phrases) {
  const flat = (text) => text.replace(/\s+/g, ' ');
  for (const [output, text] of Object.entries(words)) {
    expect(
      phrases.filter((phrase) => !flat(text).includes(flat(phrase))),
      output,
    ).toEqual([]);
  }
}

function expectVerdict({ raw }, word) {
  expect(raw.terminal.match(/^(?:[A-Z]{4,}|NO VERDICT)(?= {2})/gm)).toEqual([word.toUpperCase()]);
  expect(raw.markdown.split('\n')[0]).toMatch(new RegExp(`: ${word}$`));
  expect(raw.page).toContain(`: ${word} · autoplay</title>`);
  expect(raw.page).toContain(`<span class="word">${word}</span>`);
  expect(raw.junit).toContain(`\n${word.toUpperCase()}  `);
}

/** Each gate's verdict stands with its own value, and the batch's figures are all there. */
function expectBatch(outputs, { gates, summary, findings, error_groups } = outputs.result) {
  const { terminal, markdown, page, junit } = outputs.raw;
  const pairs = (text, pattern) =>
    [...text.matchAll(pattern)].map(([, verdict, value]) => `${verdict} ${decoded(value)}`);
  const VALUE = String.raw`((?:[≥≤] )?[-+–\d.,]+(?:%| pts)?)`;
  const shown = {
    terminal: pairs(
      terminal.split('flip risk\n')[1] ?? '',
      new RegExp(String.raw`^[✓✗?] (\w+).*? {2}${VALUE} {2}`, 'gm'),
    ),
    markdown: pairs(markdown, /^\| \S+ (pass|fail|inconclusive)\b.*?\*\*(.*?)\*\*/gm),
    page: pairs(
      page.split('id="gates"')[1] ?? '',
      /class="(?:card gate|stamp) (pass|fail|inconclusive)\b(?:(?!class="stamp).)*?<strong class="value">(.*?)</gs,
    ),
    junit: pairs(junit, />(pass|fail|inconclusive)(?: \(not blocking\))?: (.*?), needs/g),
  };
  const expected = gates.map((gate) => `${gate.verdict} ${formatValue(gate)}`).sort();
  for (const [output, found] of Object.entries(shown)) expect(found.sort(), output).toEqual(expected);
  expectEverywhere(outputs, [
    ...gates.flatMap((gate) => [
      gate.name,
      formatInterval(gate),
      formatGames(gate),
      formatFlipRisk(gate),
      ...gate.notes,
    ]),
    ...summary.flatMap((figure) => [figure.name, formatValue(figure)]),
    ...findings.map(({ message }) => message),
    ...error_groups.flatMap(({ message, command }) => [message, command]),
  ]);
}

const asChange = (change) => [
  formatValue({ ...change, change: 'absolute' }),
  formatInterval({ ...change, change: 'absolute' }),
];

test('a run that fails names the gate, and lists it first', async () => {
  const outputs = await run({
    set: { edge: 1 },
    summary: [{ name: 'lead', mean: 'p0.score' }],
    manual_checks: ['Fun?'],
  });
  expectVerdict(outputs, 'fail');
  expectBatch(outputs);
  expect(outputs.result.findings).not.toEqual([]);
  expectEverywhere(outputs, ['1 of 2 gates failed: "fair seats".', 'Fun?']);
  expect(outputs.raw.terminal).toMatch(/flip risk\n✗ fail/);
  expect(outputs.raw.junit).toMatch(/<failure [^>]*>fail: 100%, needs 25% to 75%\nInterval: /);
});

test.each([
  ['no gates', undefined, 'There are no gates, so nothing was judged.'],
  ['no blocking gate', [{ ...QUICK, blocking: false }], 'No gate is blocking, so nothing was judged.'],
])('a run with %s has no verdict', async (_, gates, sentence) => {
  const outputs = await run({ gates });
  expect(outputs.result.verdict).toBe('pass');
  expectVerdict(outputs, 'no verdict');
  expectBatch(outputs);
  expectEverywhere(outputs, [sentence]);
  expect(outputs.raw.markdown).toMatch(/^## ➖/);
  expect(outputs.raw.page).toContain('class="banner none"');
  expect(outputs.raw.junit).toContain(`<skipped message="${sentence}"`);
});

test("an import's warnings stand in its report, and in later ones", async () => {
  const rows = ['game,turn,seat,gold,won', '1,4,0,3,true', '1,4,1,2,false', '1,4,1,2,false'];
  const table = join(scratchFolder({ 'a.csv': rows.join('\n') }), 'a.csv');
  const imported = await outputsOf(
    (files) => importTelemetry(table, { ...files, gates: { gates: [QUICK] } }),
    batchReport,
  );
  for (const outputs of [imported, await outputsOf(judgeGates, batchReport, { db: imported.db })]) {
    expectVerdict(outputs, 'pass');
    expectBatch(outputs);
    expectEverywhere(outputs, ['Rows repeated exactly were dropped', 'The import gave 1 warning.']);
  }
});

test.each([
  ['unknown', /capped games have no known winner/],
  ['draw', /capped games count as drawn/],
])('matchups have a win matrix, which says that a capped game is %s', async (capped_games, note) => {
  const more = {
    players: ['a', 'a'],
    seeds: 15,
    set: { stall: 0.2 },
    matchups: { power: [0, 0.1, 0.4] },
    capped_games,
  };
  const outputs = await run(more);
  expectBatch(outputs);
  const { cells, overall } = outputs.result.matrix;
  expectEverywhere(outputs, [
    ...cells.map(({ value }) => percent(value)),
    ...overall.map(({ interval }) => formatInterval({ statistic: 'share', interval })),
  ]);
  for (const text of Object.values(outputs.words)) expect(text).toMatch(note);
  expect(outputs.raw.markdown).toContain('| power | 0 | 0.1 | 0.4 | overall |');
});

test('levers have their knobs, the grid, the effects and the mix that passes', async () => {
  const outputs = await run({ set: { edge: 1, length: 9 }, levers: { even: { edge: 0 }, short: { length: 4 } } });
  expectVerdict(outputs, 'no verdict');
  expectBatch(outputs);
  expectEverywhere(outputs, [
    'All gates hold in 1 of 4 mixes: "even+short".',
    'edge = 0',
    'length = 4',
    'all 6 hold together at 95%',
    ...outputs.result.effects.flatMap(asChange),
  ]);
  expect(outputs.raw.markdown).toMatch(/\| even\+short \| ✅ \S+ \| ✅ \S+ \| ✅ pass \|/);
  expect(outputs.raw.markdown).toMatch(/\| even \| ❌ \S+ \| ✅ \S+ \| ❌ fail \|/);
});

test('a sweep gives one answer, in which a gate that is not blocking has no say', async () => {
  const never = { name: 'instant', mean: 'turns', at_most: 1, blocking: false };
  const outputs = await run({ gates: [QUICK, never], sweep: { length: [4, 6, 12] } });
  expectVerdict(outputs, 'no verdict');
  expectBatch(outputs);
  for (const text of Object.values(outputs.words)) {
    expect(text.match(/(?:All|None of)[^.]*gates[^.]*\./g)).toEqual([
      'All required gates hold for length from 4 to 6.',
    ]);
  }
});

test('a sweep marks the point at which matches crash', async () => {
  const outputs = await run({ gates: [QUICK], sweep: { crash: [false, true] } });
  expectVerdict(outputs, 'error');
  expectBatch(outputs);
  expectEverywhere(outputs, [
    '10 errored',
    'Matches crashed or hung in crash=true (10).',
    'All gates hold at crash = false.',
  ]);
  expect(outputs.raw.terminal).toMatch(/true +! \S+ \(10 errored\)/);
});

test.each([{ sweep: { length: [1, 2, 3, 4, 5] } }, { levers: { long: { length: 9 } } }])(
  'a study with no gates shows its summary: %j',
  async (study) => {
    const outputs = await run({ gates: undefined, seeds: 5, ...study });
    expectVerdict(outputs, 'no verdict');
    expectBatch(outputs);
    expectEverywhere(outputs, ['There are no gates, so nothing was judged.', 'game length']);
  },
);

test('a baseline has what differs, and the blame', async () => {
  const baseline = join(scratchFolder(), 'baseline.json');
  await runExperiment(experiment(), { db: join(scratchFolder(), 'db.duckdb'), workers: 1, saveBaseline: baseline });
  const outputs = await run({ set: { length: 12 } }, { baseline, blame: true });
  const { blame } = outputs.result.baseline;
  expectVerdict(outputs, 'fail');
  expectEverywhere(outputs, ['1 gate has turned', 'In the baseline: pass', blame.message]);
  expectEverywhere(
    outputs,
    [...outputs.result.gates, ...blame.trials[0].gates].map((gate) => formatValue(gate)),
  );
  for (const text of Object.values(outputs.words)) expect(text).toMatch(/length[ |]+5[ |]+12/);
});

async function compared(first, second) {
  const db = join(scratchFolder(), 'db.duckdb');
  for (const more of [first, second]) await runExperiment(experiment(more), { db, workers: 1, replays: 0 });
  return outputsOf(() => compareBatches('1', '2', { db }), comparisonReport, { db, drawn: true });
}

test('a comparison has every figure, also one that started at 0, and the players in full', async () => {
  const player = `${'a very long name '.repeat(8)}that differs at its end`;
  const outputs = await compared({}, { set: { stall: 0.4 }, players: ['a', player] });
  const { gates, metrics } = outputs.result;
  expectEverywhere(outputs, [
    'differs at its end',
    ...[...gates, ...metrics].flatMap((one) => [
      ...[one.from, one.to].map((value) => formatAmount({ statistic: one.statistic }, value)),
      ...asChange({ ...one, value: one.change }),
    ]),
  ]);
  const [{ chart }] = comparisonReport(outputs.result).sections.find(({ id }) => id === 'movements').blocks;
  expect(chart.panels.flatMap(({ rows }) => rows)).toContainEqual(
    expect.objectContaining({ label: 'capped', clear: true, value: metrics.find(({ name }) => name === 'capped').to }),
  );
});

test('a comparison does not leave it at "nothing differs" when the games do', async () => {
  const outputs = await compared({ set: { loose: true } }, { set: { loose: true } });
  expectEverywhere(outputs, ['No knob or setting differs, and yet the games do', 'The game is not deterministic']);
});

test("tune has a whole set block, and its confirmation's capped games and findings", async () => {
  const tuning = experiment({
    gates: [{ name: 'quick', median: 'turns', at_most: 8 }],
    set: { length: 12, stall: 0.2 },
    tune: { knobs: { length: [2, 12] }, max_games: 600 },
  });
  const outputs = await outputsOf((files) => tuneExperiment(tuning, { ...files, set: { edge: 1 } }), tuneReport);
  const { verdict, set, confirmation } = outputs.result;
  expectVerdict(outputs, verdict);
  expectBatch(outputs, confirmation);
  expect(confirmation.findings.map(({ kind }) => kind)).toContain('stalls');
  expectEverywhere(outputs, [`${confirmation.games.capped} capped`, `length: ${set.length}`, 'edge: 1', 'stall: 0.2']);
  expect(parse(/^set:\n(?: {2}.*\n)+/m.exec(outputs.raw.terminal)[0])).toEqual({
    set: { ...set, edge: 1, stall: 0.2 },
  });
});

test('check and replay draw in every output too', async () => {
  const checked = await outputsOf(() => checkGame(game, { seeds: 2, set: { loose: true } }), checkReport, {
    drawn: true,
  });
  expectVerdict(checked, 'fail');
  expectEverywhere(
    checked,
    checked.result.findings.map(({ mend }) => mend),
  );
  expect(checked.raw.junit).toContain(
    `failures="${checked.result.checks.filter(({ verdict }) => verdict === 'fail').length}"`,
  );

  const db = join(scratchFolder(), 'db.duckdb');
  await runExperiment(experiment({ seeds: [4], set: { crash: true } }), { db, workers: 1, replays: 0 });
  const replayed = await outputsOf(() => replayMatch({ db, seed: 4, trust: true }), replayReport, { db, drawn: true });
  expectVerdict(replayed, 'error');
  expectEverywhere(replayed, ['the bridge gave way', 'The match fails again, in the same way.']);
});

test('content, an ablation and a screen have their figures in every output', async () => {
  const [cards, dials] = ['cards.mjs', 'dials.mjs'].map((name) => join(projectRoot, 'tests', 'fixtures', name));
  const lifted = { game: cards, players: undefined, seeds: 300, set: { lift: 0.5 } };
  const played = await run({ ...lifted, gates: [{ lift: 'dealt', at_most: 0.1 }] });
  expectVerdict(played, 'fail');
  expectBatch(played);
  const asked = await outputsOf(({ db }) => analyseContent({ db }), contentReport, { db: played.db, drawn: true });
  const lift = formatAmount({ statistic: 'lift' }, Number(played.result.content[0].lift.toFixed(3)));
  for (const outputs of [played, asked]) expectEverywhere(outputs, ['c7', `▲ ${lift}`]);
  // Where the record of what was written is gone, as in CI, an earlier summary is still known for one.
  await analyseContent({ db: played.db, markdown: join(scratchFolder({ 'c.md': asked.raw.markdown }), 'c.md') });

  const ablated = await run({ ...lifted, ablate: { kind: 'dealt', names: ['c7', 'c8'] } });
  expectEverywhere(
    ablated,
    ablated.result.ablation.flatMap((own) => asChange({ ...own, statistic: 'share' })),
  );
  const screened = await run({
    game: dials,
    turn_limit: 200,
    screen: { knobs: ['dials.3', 'dials.4'], gates: 'quick' },
  });
  expectEverywhere(screened, ['dials.4 (may be luck)', ...screened.result.screening.flatMap(asChange)]);
});
