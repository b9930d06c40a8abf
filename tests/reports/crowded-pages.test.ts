// Pages with more than fits, and with long names, at a desktop's width and a phone's.
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { replayMatch, runExperiment } from '../../app/index.ts';
import { queryBatch } from '../../app/sql.ts';
import { longName } from '../fixtures/league.mjs';
import { describeInChromium, describeInFirefox, drawn, overflow, texts } from '../support/browser.ts';
import { projectRoot } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

const SCREENS = {
  desktop: { viewport: { width: 1920, height: 1000 } },
  phone: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
};
const [CAMPAIGN, SKIRMISH] = [longName('案', 1), longName('案', 2)];
const FAIR = { name: 'fair seats', share: 'winner_seat = 0', variant: SKIRMISH, at_least: 0.3, at_most: 0.7 };
const STAGES = { name: 'stages won', share: 'stage_value = 1', by: 'stage', variant: CAMPAIGN, at_least: 0.8 };
const TEAMS = [0, 1, 2, 3, 4, 5, 6, 40].map((index) => longName('隊', index));

const runs = {};

async function run(experiment, options = {}) {
  const db = options.db ?? join(scratchFolder(), 'results.duckdb');
  const game = join(projectRoot, 'tests', 'fixtures', 'league.mjs');
  const file = { name: 'league', game, players: ['a', 'b'], turn_limit: 40, ...experiment };
  return { db, ...(await runExperiment(file, { workers: 1, report: true, replays: 0, ...options, db })) };
}

beforeAll(async () => {
  const league = {
    seeds: 400,
    variants: { [CAMPAIGN]: { set: { stages: 4 } }, [SKIRMISH]: {} },
    gates: [FAIR, STAGES],
  };
  const { db } = await run({ ...league, seeds: 40, set: { crash_every: 20 } }, { report: false });
  await run({ ...league, seeds: 40, turn_limit: 30 }, { db, report: false });
  runs.league = await run({ ...league, set: { edge: 24 } }, { db });

  const holding = Array.from({ length: 13 }, (_, index) => ({ name: `holds ${index}`, mean: 'turns', at_most: 99 }));
  runs.sweep = await run({
    seeds: 4,
    sweep: { pace: [1, 4, 7, 10], edge: [0, 1] },
    gates: [...holding, { name: 'brisk', mean: 'turns', at_most: 9 }],
  });
  runs.matchups = await run({ seeds: 5, players: ['a', 'a'], set: { stall_every: 5 }, matchups: { team: TEAMS } });
  const siege = {
    game: 'siege',
    seeds: 1,
    players: ['generalist'],
    set: { 'waves.first_size': 200, 'core.integrity': 1, 'core.hard_breach': true },
    turn_limit: 400,
  };
  runs.siege = await run(
    { ...siege, gates: [{ name: 'holds', share: 'len(winners) > 0', at_least: 1 }] },
    { replays: 1 },
  );
});

/** The text that is cut off, of all that some selector finds. */
const clipped = (page, selector) =>
  page.$$eval(selector, (all) =>
    all.filter((one) => one.scrollWidth > one.clientWidth + 1).map(({ textContent }) => textContent),
  );
const isDistinct = (names) => names.length > 1 && new Set(names).size === names.length;

async function openMatch(page, selector) {
  await page.locator(selector).first().click();
  await page.waitForSelector('dialog .transport');
  await drawn(page);
}

async function goBack(page) {
  await page.evaluate(() => history.back());
  await page.waitForSelector('dialog', { state: 'detached' });
}

describeInChromium('crowded pages', (open, share) => {
  describe.each(Object.keys(SCREENS))('on a %s', (screen) => {
    const pageOf = (name) => share(runs[name].report, SCREENS[screen]);
    const point = (locator) => (screen === 'phone' ? locator.tap() : locator.hover());

    test('the filter by gate keeps every match that counts against it', async () => {
      const page = await pageOf('league');
      const sql = `SELECT count(*) FROM games WHERE variant = '${SKIRMISH}' AND winner_seat = 0`;
      const [[count]] = (await queryBatch(sql, { db: runs.league.db })).rows;
      expect(count).toBeGreaterThan(300);
      await page.getByLabel('Show', { exact: true }).selectOption(`behind fair seats (${count})`);
      expect(await page.textContent('#matches [role=status]')).toBe(`1 to 20 of ${count}`);
    });

    test('History marks crashes and other limits, and names what changed', async () => {
      const page = await pageOf('league');
      const chart = '#history figure:has(h3:text("fair seats"))';
      expect(await texts(page, `${chart} .legend li`)).toEqual(['matches crashed', 'other players or limits']);
      expect(await page.textContent(`${chart} figcaption p`)).toContain('passes in 0 of 2 with this set-up');
      expect(await texts(page, '.batches code')).toEqual([
        ...['edge: 0 → 24', 'turn_limit: 30 → 40'],
        ...['crash_every: 20 → 0', 'turn_limit: 40 → 30'],
      ]);
      expect(await texts(page, '.batches .badge')).toEqual(['4 crashed']);
      await point(page.locator(`${chart} .hover_marks path`).first());
      expect(await page.innerText('.tooltip')).toContain('4 matches crashed or hung');
    });

    test('a tooltip goes when what it explains scrolls away, and stays through a scroll that came before it', async () => {
      const page = await open(runs.league.report, SCREENS[screen]);
      const shown = await page
        .locator('.chart-row')
        .first()
        .evaluate(async (row) => {
          const isShownAfterScroll = async () => {
            await new Promise((resolve) => addEventListener('scroll', resolve, { once: true }));
            return document.querySelector('.tooltip') !== null;
          };
          row.scrollIntoView({ block: 'center' });
          // In one task, so that the scroll is reported after the click, as it is on a busy machine.
          row.click();
          const afterEarlierScroll = await isShownAfterScroll();
          scrollBy(0, -1);
          return [afterEarlierScroll, await isShownAfterScroll()];
        });
      expect(shown).toEqual([true, false]);
    });

    test('40 clubs have their wins, and long names stay whole or at least apart', async () => {
      const page = await pageOf('league');
      expect(new Set(await texts(page, 'figure:has(h3:text("Wins by club")) .name')).size).toBe(40);
      expect(await clipped(page, '.chart-row .name, #matches td, #content tbody th')).toEqual([]);
      expect(isDistinct(await texts(page, '#outcomes select option'))).toBe(true);
      const stages = await page.locator('#stages figure').first().locator('text:has-text("№")').allTextContents();
      expect([stages.length, isDistinct(stages)]).toEqual([4, true]);
      expect(await overflow(page)).toBe(0);
    });

    test('Stages has only the variants with stages, and each section says what it leaves out', async () => {
      const page = await pageOf('league');
      expect(new Set(await texts(page, '#stages .legend li'))).toEqual(new Set([CAMPAIGN]));
      expect(await page.textContent('#matches .omissions')).toContain('Charts and events are kept for 300 matches');
    });

    test('a seed under the gate of a stage opens there, events are picked by keyboard, and Back closes it', async () => {
      const page = await pageOf('league');
      await openMatch(page, '[data-gate="stages won"] .seed');
      expect(await page.getByLabel('Stage', { exact: true }).inputValue()).toBe(longName('章', 3));
      expect(await page.textContent('dialog output')).toBe('Turn 18 of 24');
      const events = page.getByRole('listbox', { name: 'Events' });
      await events.press('ArrowDown');
      expect(await page.textContent('dialog output')).toBe('Turn 19 of 24');
      await events.press('Home');
      expect(await page.textContent('dialog output')).toBe('Turn 1 of 24');
      await events.press('ArrowDown');
      expect(await page.getAttribute('[aria-selected]', 'data-index')).toBe('1');
      await goBack(page);

      // Closing it any other way leaves no step behind for Back to waste.
      await openMatch(page, '[data-gate="fair seats"] .seed');
      await page.getByLabel('Close').click();
      await page.waitForFunction(() => history.state === null && !document.querySelector('dialog'));
    });

    test("a finding's seed opens with its charts", async () => {
      const page = await pageOf('league');
      await openMatch(page, '#findings .seed:visible');
      expect(await page.locator('dialog .chart svg').count()).toBe(2);
      await goBack(page);
    });

    test('a sweep shows the failing gate first, shaded by how far it misses, and offers the rest', async () => {
      const page = await pageOf('sweep');
      const first = page.locator('#study figure').first();
      expect(await first.locator('h3').textContent()).toBe('brisk');
      const shades = await first
        .locator('tbody tr:first-child td')
        .evaluateAll((cells) => cells.map(({ textContent, style }) => [textContent[0], style.background]));
      expect(shades.map(([sign]) => sign)).toEqual(['✓', '✗', '✗', '✗']);
      const strengths = shades.slice(1).map(([, shade]) => Number(/(\d+)%/.exec(shade)[1]));
      expect([isDistinct(strengths), strengths]).toEqual([true, strengths.toSorted((a, b) => a - b)]);
      expect((await first.locator('.legend li').allTextContents()).at(-1)).toMatch(/^✗ misses by up to \d/);
      expect(await page.textContent('#study .rest span')).toMatch(/^Showing 12 of 14 /);
      await page.click('#study .rest button');
      expect(await page.locator('#study figure').count()).toBe(14);
    });

    test('the win matrix has every figure and name, marks capped games, and explains a cell', async () => {
      const page = await pageOf('matchups');
      expect(await texts(page, '.heat tbody th span')).toEqual(TEAMS);
      const cells = await texts(page, '.heat td[data-tip]');
      expect(cells).toEqual(
        runs.matchups.matrix.cells.map(({ value }) => expect.stringContaining(`${Math.round(value * 100)}%*`)),
      );
      expect(await clipped(page, '.heat td, .heat th')).toEqual([]);
      await point(page.locator('.heat td[data-tip]').first());
      expect(await page.innerText('.tooltip')).toMatch(/№0.* against .*№1.*\n.* over 10 games, 2 of them capped/);
      expect(await overflow(page)).toBe(0);
    });

    test('a seed shows that it has a replay, in which a lost siege says so and the key tells friend from foe', async () => {
      const page = await pageOf('siege');
      await openMatch(page, '#gates [aria-label="Open seed 1, with a replay"]:has(.play-icon)');
      expect(await page.textContent('dialog .lead')).toMatch(/^Lost on turn/);
      const symbols = await page.$$eval('.key li', (all) =>
        all.map((entry) => [
          entry.closest('dd').previousElementSibling.textContent,
          entry.textContent,
          entry.firstChild.innerHTML,
        ]),
      );
      const fillOf = (owner) => /fill="(.*?)"/.exec(symbols.find(([title]) => title === owner)[2])[1];
      expect(isDistinct(['Seat 0', 'Allies', 'Enemies', 'Other'].map(fillOf))).toBe(true);
      expect(isDistinct(symbols.map(([, , picture]) => picture))).toBe(true);
      await goBack(page);
      expect(await texts(page, '#matches tbody td:nth-child(2)')).toEqual(['none: lost']);
    });
  });
});

describeInFirefox('in Firefox', (open) => {
  const count = async (page, selector) => (await page.$$(selector)).length;

  test('the pages draw, and a replay opens and closes', async () => {
    const league = await open(runs.league.report);
    expect(await count(league, '.chart svg')).toBe(await count(league, '.chart'));
    expect(await count(league, '#history .points_marks path')).toBeGreaterThan(2);
    expect(await overflow(league)).toBe(0);
    expect(await count(await open(runs.matchups.report), '.heat td[data-tip]')).toBe(56);

    const siege = await open(runs.siege.report);
    await siege.click('.poster');
    await siege.waitForSelector('dialog .key li');
    await siege.evaluate(() => history.back());
    await siege.waitForFunction(() => !document.querySelector('dialog'));

    const { report, outcome } = await replayMatch({ db: runs.siege.db, seed: 1, report: true });
    expect(outcome.lost).toBe(true);
    const viewer = await open(report);
    const picture = () => viewer.$eval('.map canvas', (canvas) => canvas.toDataURL());
    const first = await picture();
    await viewer.focus('[type=range]');
    await viewer.keyboard.press('End');
    expect(await picture()).not.toBe(first);
  });
});
