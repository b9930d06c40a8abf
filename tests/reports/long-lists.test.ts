import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { drawPage } from '../../reports/html/page.ts';
import { drawJunit } from '../../reports/junit.ts';
import { drawMarkdown } from '../../reports/markdown/draw.ts';
import { batchReport } from '../../reports/sections/batch.ts';
import { forestPlot } from '../../reports/sections/forest-plot.ts';
import { columns, intervalCells } from '../../reports/sections/parts.ts';
import { drawTerminal } from '../../reports/terminal/draw.ts';
import { styleFor } from '../../reports/terminal/style.ts';
import { wrapName } from '../../reports/terminal/wrap.ts';
import { describeInChromium } from '../support/browser.ts';
import { scratchFolder } from '../support/scratch.ts';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A gate's result, which fails above 10. */
const gate = (name, value, more) => ({
  ...{ name, variant: 'base', statistic: 'mean', expression: 'turns', value, interval: [value - 1, value + 1] },
  ...{ games: 9, excluded: 0, samples: 9, at_most: 10, blocking: true, seeds: [], notes: [] },
  verdict: value > 10 ? 'fail' : 'pass',
  ...more,
});

const reportOf = (gates) =>
  batchReport({
    ...{ batch: 'b-1', verdict: 'fail', digest: 'abc', partial: false, game: { name: 'g', version: '1' }, gates },
    ...{ games: { planned: 9, played: 9, capped: 0, errored: 0 }, summary: [], findings: [], error_groups: [] },
  });

test('65 results that pass do not hide the one that fails', () => {
  const report = reportOf([
    ...times(30, (index) => gate(`gate ${index}`, 1)),
    ...times(36, (index) => gate('winnable', index === 33 ? 12 : 1, { group: `stage ${index}` })),
  ]);
  const terminal = drawTerminal(report, styleFor({}));
  expect(terminal.match(/^[✓✗] .*/gm)).toEqual([expect.stringMatching(/^✗ fail +winnable \[stage 33\]/)]);
  expect(terminal).toContain('… 65 pass: "gate 0", "gate 1", "gate 2" and 28 other gates. See --all.');
  expect(terminal).toContain('FAIL  1 of 66 gates failed: "winnable [stage 33]".');
  expect(drawTerminal(report, styleFor({}, true)).match(/^[✓✗] /gm)).toHaveLength(66);
  expect(
    drawMarkdown(report)
      .match(/^\| [✅❌]|<details>/gmu)
      .slice(0, 3),
  ).toEqual(['| ❌', '<details>', '| ✅']);
  expect(/data-gate="(.*?)"/.exec(drawPage(report))[1]).toBe('winnable');
});

test('an output that runs out of room keeps the worst, and counts the rest', () => {
  const gates = times(3000, (index) => gate(`gate ${index % 3}`, index < 1500 ? 1 : index, { group: `g${index}` }));
  const report = reportOf(gates);
  const [terminal, markdown, page] = [drawTerminal(report, styleFor({})), drawMarkdown(report), drawPage(report)];
  for (const output of [terminal, markdown, page]) expect(output).toContain('g2999');
  expect(terminal).toMatch(/… 1,464 more fail: .* 1,500 pass: /s);
  expect(markdown).toContain('… and 2,800 more');
  expect(markdown).not.toContain('✅');
  expect(page).toContain('No room here for the rest: 100 fail, 500 pass.');
  expect(drawJunit(report)).toContain('tests="3000" failures="1500"');
});

test('Markdown stays within the size of a step summary', () => {
  const markdown = drawMarkdown(reportOf(times(200, (index) => gate(`g${index}`, 20, { notes: ['龍'.repeat(4000)] }))));
  expect(Buffer.byteLength(markdown)).toBeLessThan(2 ** 20);
  expect(markdown).toMatch(/… and \d+ more/);
});

test('long names that differ only at their ends stay apart, within the width of the terminal', () => {
  const report = reportOf(times(3, (index) => gate(`${'とても長い名前'.repeat(12)}その${'甲乙丙'[index]}`, 20)));
  const table = drawTerminal(report, styleFor({ columns: 100 })).split('\n\n')[1];
  expect(table.match(/[甲乙丙]/g)).toEqual(['甲', '乙', '丙']);
  expect(Math.max(...table.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(100);
});

test('a wrapped name fits, and loses nothing but spaces', () => {
  const names = fc.array(fc.constantFrom('a', 'bc', '龍', 'é', ' ', '+', '.', '_'), { maxLength: 80, size: 'max' });
  fc.assert(
    fc.property(names, fc.integer({ min: 4, max: 40 }), (parts, width) => {
      const lines = wrapName(parts.join(''), width);
      expect(lines.filter((line) => stringWidth(line) > width)).toEqual([]);
      expect(lines.join('').replaceAll(' ', '')).toBe(parts.join('').replaceAll(' ', ''));
    }),
  );
});

test('a forest plot that is too long keeps what is clear, and says what it does not draw', () => {
  const estimates = (clear) =>
    times(100, (index) => ({
      label: `e${index}`,
      value: 100 - index,
      interval: [0, 200],
      clear: clear && index === 99,
    }));
  const panels = times(26, (index) => ({
    title: `p${index}`,
    note: '',
    unit: { statistic: 'mean' },
    estimates: estimates(index === 25),
  }));
  const { chart, tables } = forestPlot(panels, ['gate', 'knob', 'effect']);
  expect(chart.panels[0]).toMatchObject({ title: 'p25', notes: ['Not drawn: 70 more, which may be chance.'] });
  expect(chart.panels[0].rows.at(-1).label).toBe('e99');
  expect(chart.panels.at(-1).notes.at(-1)).toBe('Not drawn: 2 more plots, none with a clear change.');
  expect(tables[0].rows).toHaveLength(2600);
});

describeInChromium('a sortable table', (open) => {
  test('of 20,000 rows makes a small page, and is sorted, searched and unfolded over all of them', async () => {
    const lifts = times(20_000, (index) => {
      const value = index === 7 ? null : ((index * 7919) % 20_000) - 10_000;
      return { value, interval: [value - 5, value + 5] };
    });
    const intervals = intervalCells(lifts, [0], ({ value }) => `about ${value}`);
    const rows = intervals.map((cell, index) => ({ cells: [`<b>card ${index}`, cell], minor: index >= 20 }));
    const table = {
      kind: 'table',
      title: 'Cards',
      columns: columns('card', 'lift'),
      rows,
      sortable: true,
      more: 'The rest',
    };
    const html = drawPage({ sections: [{ id: 'cards', title: 'Cards', blocks: [table] }] });
    expect(html.length).toBeLessThan(1_500_000);
    const path = join(scratchFolder(), 'cards.html');
    writeFileSync(path, html);

    const page = await open(path, { viewport: { width: 360, height: 740 } });
    const column = (cell) => page.locator(`tbody ${cell}`).allTextContents();
    expect([(await column('th')).length, await page.textContent('[role=status]')]).toEqual([20, 'The rest']);
    await page.getByRole('button', { name: 'lift' }).press('Enter');
    expect((await column('td')).slice(0, 2)).toEqual(['about -10000', 'about -9999']);
    await page.keyboard.press('Enter');
    expect((await column('td'))[0]).toBe('about 9999');
    await page.getByRole('button', { name: 'Show 200 more' }).click();
    expect(await page.textContent('[role=status]')).toBe('220 of 20,000 rows');
    await page.getByLabel('Search Cards').fill('card 19999');
    expect(await column('th')).toEqual(['<b>card 19999']);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  });
});
