import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { compareBatches, importTelemetry, replayMatch, tuneExperiment, writeReport } from '../../app/index.ts';
import { queryBatch } from '../../app/sql.ts';
import { formatFlipRisk, formatGames, formatInterval, formatValue } from '../../reports/figures.ts';
import { brawlGame, runBrawl } from '../support/brawl.ts';
import { describeInChromium, drawn, overflow, texts } from '../support/browser.ts';
import { diceGame } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const GATES = [
  { name: 'fair seats', share: 'winner_seat = 0', at_least: 0.4, at_most: 0.6 },
  { name: 'close finish', median: 'margin', where: 'lowest.score > 5', at_most: 5 },
  { name: 'game length', median: 'turns', at_most: 40 },
];
const JUDGED = { metrics: { margin: 'highest.health - lowest.health' }, gates: GATES };

const column = (page, position) => texts(page, `#matches tbody td:nth-child(${position})`);
const picture = (page) => page.locator('.map canvas').evaluate((canvas) => canvas.toDataURL());

describeInChromium('the dashboard', (open) => {
  let result;
  const rows = async (sql) => (await queryBatch(sql, { db: result.db })).rows;
  beforeAll(async () => {
    const { db } = await runBrawl({ ...JUDGED, seeds: 30 }, { report: false });
    result = await runBrawl({ ...JUDGED, seeds: 30, set: { edge: 3 } }, { db, replays: 1 });
  });

  test('shows the figures of the result, and its controls work', async () => {
    const page = await open(result.report);
    expect(await page.textContent('h1')).toBe('fail 2 of 3 gates failed: "fair seats" and "close finish".');
    for (const gate of result.gates) {
      const card = `[data-gate="${gate.name}"]`;
      expect(await texts(page, `${card} :is(.badge, .value, dd)`)).toEqual([
        gate.verdict,
        formatValue(gate),
        formatInterval(gate),
        formatGames(gate),
        formatFlipRisk(gate),
      ]);
      expect(await texts(page, `${card} .seed`)).toEqual(gate.seeds.slice(0, 5).map(String));
    }
    expect(await texts(page, '#findings .finding > p:first-child')).toEqual(
      result.findings.map(({ message }) => message),
    );
    expect(await texts(page, '#outcomes figure:has-text("Wins by seat") .name')).toEqual(['seat 0', 'seat 1']);
    expect(await page.textContent('#content tbody tr:has-text("flail")')).toMatch(/flail.*No seat had it/s);
    expect(await texts(page, '#places h3')).toEqual(['hill: died', 'marsh: died']);
    expect(await page.locator('#history .points_marks path').count()).toBe(2 * GATES.length);

    expect((await texts(page, '#turns h3'))[0]).toBe('health');
    await page.getByLabel('Metric', { exact: true }).selectOption('standing');
    await page.getByLabel('Split by').selectOption('winner and loser');
    await drawn(page);
    expect((await texts(page, '#turns h3'))[0]).toBe('standing');
    expect(await texts(page, '#turns .legend li')).toEqual(['winners', 'losers']);

    await page.getByRole('button', { name: 'Turns' }).click();
    await page.getByRole('button', { name: 'Turns' }).click();
    const longest = await rows('SELECT seed::VARCHAR FROM games ORDER BY turns DESC, games.seed');
    expect(await column(page, 1)).toEqual(longest.slice(0, 20).flat());
    await page.getByRole('button', { name: 'Next' }).click();
    expect(await column(page, 1)).toEqual(longest.slice(20).flat());
    await page.getByLabel('Search matches').fill('17');
    expect(await column(page, 1)).toEqual(['17']);

    await page.click('#matches tbody tr');
    await page.waitForSelector('dialog .events li');
    await drawn(page);
    const [[events]] = await rows('SELECT count(*) FROM events WHERE seed = 17');
    expect(await page.locator('dialog .events li').count()).toBe(events);
    expect(await page.textContent('dialog code')).toContain('replay brawl-2 --seed 17');
  });

  test('a replay of a failing seed is stepped through by keyboard, in the dark, on a phone', async () => {
    const page = await open(result.report, { colorScheme: 'dark', viewport: { width: 360, height: 740 } });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const dark = await background();
    await page.getByLabel('Switch between light and dark').click();
    expect(await background()).not.toBe(dark);
    expect(await overflow(page)).toBe(0);

    const [seed] = result.gates[0].seeds;
    await page.locator('.poster').press('Enter');
    await page.waitForSelector('.map canvas');
    await drawn(page);
    expect(await page.textContent('dialog h2')).toBe(`seed ${seed}`);
    const first = await picture(page);
    for (let step = 0; step < 4; step++) await page.keyboard.press('ArrowRight');
    expect(await page.textContent('output')).toMatch(/^Turn 5 of/);
    expect(await picture(page)).not.toBe(first);
    const stored = await rows(
      `SELECT health, score, standing FROM turns WHERE seed = ${seed} AND turn = 5 ORDER BY seat`,
    );
    expect(await texts(page, '.seats td')).toEqual(stored.flat().map(String));
    await page.keyboard.press('Space');
    await page.waitForFunction(() => document.querySelector('[type=range]').valueAsNumber > 4);
    await page.keyboard.press('Escape');
    await page.waitForSelector('dialog', { state: 'detached' });
  });

  test.each(['square', 'plane'])('the viewer draws a %s grid of eight seats', async (grid) => {
    const set = { grid: grid === 'square' ? 1 : 2 };
    const { db } = await runBrawl({ seeds: 1, set, players: new Array(8).fill('a') }, { report: false });
    const page = await open((await replayMatch({ db, seed: 1, report: true })).report);
    const first = await picture(page);
    await page.getByLabel('Step forward').click();
    expect(await picture(page)).not.toBe(first);
    expect(await page.locator('.seats tbody tr').count()).toBe(8);
  });

  test("users' names stay text", async () => {
    const names = [
      '</script><b>x</b>',
      'a|b',
      '=1+1',
      '龍',
      '"><img src=x onerror=alert(1)>',
      "$& ' <!--",
      '__proto__',
    ];
    const game = `export default { name: ${JSON.stringify(names[0])}, version: '1', seats: 2,
      play({ seed, event, frame }, record) {
        const names = ${JSON.stringify(names)};
        for (const turn of [1, 2]) {
          for (const name of names) event({ seat: 0, kind: names[0], name, x: turn, y: 1, place: names[4] });
          record(turn, [0, 1].map((seat) => ({ [names[4]]: turn * seed, [names[0]]: names[(seed + seat) % 7] })));
          frame?.(turn, { grid: 'hex', width: 2, height: 2, caption: names[0], pieces: [{ x: 0, y: 0, shape: 'star', name: names[4] }] });
        }
        return { winners: [0], reason: names[seed % 7] };
      } };`;
    const { report } = await runBrawl(
      {
        name: names[0],
        game: join(scratchFolder({ 'game.mjs': game }), 'game.mjs'),
        seeds: 7,
        variants: { [names[0]]: {}, [names[4]]: { players: [names[4], names[0]] } },
        gates: names.map((name) => ({ name, median: 'turns', at_least: 3 })),
      },
      { replays: 1 },
    );
    const page = await open(report);
    expect(await page.locator('[data-gate]').evaluateAll((cards) => cards.map(({ dataset }) => dataset.gate))).toEqual(
      names,
    );
    expect(new Set(await texts(page, '#content tbody th'))).toEqual(new Set(names));
    await page.locator('#outcomes').getByLabel('Variant').selectOption({ index: 1 });
    await page.click('.poster');
    expect(await page.textContent('.caption')).toBe(names[0]);
    await drawn(page);
    expect(await page.locator('b, img').count()).toBe(0);
    expect(await page.getAttribute('meta[http-equiv]', 'content')).toMatch(
      /^default-src 'none'; script-src 'sha256-(?!.*unsafe)/,
    );
  });

  test('10,000 games make a page under 5 MB that says what it sampled', async () => {
    const { report } = await runBrawl({ game: diceGame, seeds: 10_000, gates: GATES.slice(2) });
    expect(statSync(report).size).toBeLessThan(5_000_000);
    const page = await open(report);
    expect(await page.textContent('#turns .omissions')).toContain('a random sample of 1,000 games');
    expect(await page.textContent('#matches [role=status]')).toBe('1 to 20 of 10,000');
  });

  test('an import of one game with only its last turn has a page, without replays', async () => {
    const folder = scratchFolder({ 'one.csv': 'game,turn,seat,gold,won\n1,40,0,3,true\n1,40,1,,false\n' });
    const { report } = await importTelemetry(join(folder, 'one.csv'), { db: join(folder, 'db.duckdb'), report: true });
    const page = await open(report);
    expect(await texts(page, 'h2')).toEqual(['Import', 'Outcomes', 'Matches', 'Provenance']);
    await page.click('#matches tbody tr');
    await page.waitForSelector('.seats td');
    await drawn(page);
    expect(await texts(page, '.seats td')).toEqual(['3', '–']);
  });

  test('levers and a comparison are forest plots', async () => {
    const { report, effects } = await runBrawl({
      gates: [{ name: 'length', mean: 'turns', at_most: 40 }],
      levers: { x: { edge: 2 }, y: { damage: 6 } },
    });
    const figures = effects.map((effect) => formatValue({ ...effect, change: 'absolute' }));
    expect(await texts(await open(report), '#study .chart-row strong')).toEqual(figures);

    const comparison = await compareBatches('1', '2', { db: result.db, report: true });
    const page = await open(comparison.report);
    expect(await texts(page, '#differences tbody :is(th, td)')).toEqual(['edge', '0', '3']);
    expect(await page.locator('#movements figure:first-child .chart-row').count()).toBe(GATES.length);
  });

  test('a sweep is heat maps and curves, and matchups a matrix', async () => {
    const sweep = await runBrawl({ seeds: 3, gates: GATES.slice(2), sweep: { edge: [0, 1, 2], damage: [3, 6] } });
    const page = await open(sweep.report);
    expect(await texts(page, '#study .heat td[data-tip]')).toEqual(
      [0, 2, 4, 1, 3, 5].map((point) => `✓ ${formatValue(sweep.gates[point])}`),
    );
    await page.getByLabel('Over', { exact: true }).selectOption('edge');
    await drawn(page);
    expect(await page.locator('#study .points_marks path').count()).toBe(3);

    const { report, matrix } = await runBrawl({
      players: ['a', 'a'],
      matchups: { faction: ['orc', 'elves', 'dwarves'] },
    });
    const cells = await texts(await open(report), '#study .heat td[data-tip]');
    expect(cells.map((cell) => cell.replace(/\D/g, ''))).toEqual(
      matrix.cells.map(({ value }) => String(Math.round(value * 100))),
    );
  });

  test("a sweep's axis is in percent for a gate on content too", async () => {
    const gates = [{ win_rate: 'armed', at_most: 0.6 }];
    const page = await open((await runBrawl({ gates, sweep: { edge: [0, 1, 2] } })).report);
    expect((await texts(page, '#study .role-axis-label text')).some((label) => label.endsWith('%'))).toBe(true);
  });

  test("tune's page shows its values and its path", async () => {
    const gates = [{ name: 'quick', mean: 'turns', at_most: 13 }];
    const experiment = {
      game: brawlGame,
      players: ['a', 'b'],
      seeds: 20,
      gates,
      tune: { knobs: { damage: [1, 10] }, max_games: 400 },
    };
    const { report, set } = await tuneExperiment(experiment, {
      db: join(scratchFolder(), 'db.duckdb'),
      workers: 1,
      report: true,
      replays: 0,
    });
    const page = await open(report);
    expect(await page.textContent('#values code')).toContain(`set:\n  damage: ${set.damage}  # was 3`);
    expect(await page.locator('#search .chart svg').count()).toBe(2);
  });

  test('the same batch gives the same bytes', async () => {
    const again = await writeReport({ db: result.db, replays: 1, report: join(scratchFolder(), 'again.html') });
    expect(readFileSync(again.report).equals(readFileSync(result.report))).toBe(true);
  });
});
