// Judges made-up games whose truth is known, many times over, and exits 1 if a stated error rate is not kept.
import { parseArgs } from 'node:util';
import { styleFor } from '../reports/terminal/style.ts';
import { drawTable } from '../reports/terminal/table.ts';
import { CONTENT_ALARMS, CONTENT_POWER } from './calibration/content.ts';
import { COVERAGE } from './calibration/coverage.ts';
import { DRAWN_ALARMS, DRAWN_POWER } from './calibration/drawn-studies.ts';
import { COUNTERED_EXPLOITS, EXPLOIT_POWER, FALSE_EXPLOITS } from './calibration/exploiting.ts';
import { FALSE_ALARMS, FALSE_PASSES } from './calibration/false-alarms.ts';
import { FINDING_ALARMS } from './calibration/findings.ts';
import { FLIPS } from './calibration/flips.ts';
import type { Trial } from './calibration/made-up.ts';
import { METAGAME_ALARMS, METAGAME_POWER, RATING_COVERAGE } from './calibration/metagame.ts';
import { coverageOf, flipRates, type Repeats, rateOf } from './calibration/repeat.ts';
import { MOST_SEEDS_TO_DECIDE, seedsToDecide } from './calibration/sequential.ts';
import { FALSE_TUNINGS, TRUE_TUNINGS } from './calibration/tuning.ts';

const LEAST_COVERAGE = 0.93;
const MOST_WIDTH = 1.25;
const MOST_FALSE_ALARMS = 0.06;
const MOST_FALSE_TUNINGS = 0.05;
/** A whole search or table costs many times what a verdict does. */
const TUNING_SHARE = 0.1;

const { values } = parseArgs({
  options: {
    repeats: { type: 'string', default: '5000' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string', default: '' },
  },
});
const hundred = { repeats: Number(values.repeats), seed: Number(values.seed), seeds: 100 };
const ten = { ...hundred, seeds: 10 };
const fewer = { ...hundred, repeats: Math.ceil(hundred.repeats * TUNING_SHARE) };

const fewest = { ...hundred, repeats: Math.ceil(fewer.repeats / 5) };

const chosen = <Case>(cases: Record<string, Case>): [string, Case][] =>
  Object.entries(cases).filter(([name]) => name.includes(values.only));

const percent = (rate: number): string => `${(100 * rate).toFixed(1)}%`;

function judged(isKept: boolean): string {
  if (!isKept) process.exitCode = 1;
  return isKept ? 'ok' : 'MISSED';
}

function show(titles: string[], rows: string[][]): void {
  if (rows.length === 0) return;
  const columns = titles.map((title, index) => ({ title, numeric: index > 0 }));
  const table = { kind: 'table', title: '', columns, rows: rows.map((cells) => ({ cells })), verbatim: true } as const;
  console.log(['', ...drawTable(table, styleFor(process.stdout))].join('\n'));
}

function showErrors(title: string, trials: Record<string, Trial>, most: number, repeats: Repeats): void {
  show(
    [title, 'rate', `≤ ${percent(most)}`],
    chosen(trials).map(([name, trial]) => {
      const rate = rateOf(name, trial, repeats);
      return [name, percent(rate), judged(rate <= most)];
    }),
  );
}

console.log(
  `${hundred.repeats} repeats of each case, ${fewer.repeats} of tune, exploit and many names, and ${fewest.repeats} of power, from seed ${hundred.seed}`,
);
show(
  ['95% interval covers', '10 seeds', '100 seeds', `≥ ${percent(LEAST_COVERAGE)}`, 'width', `≤ ${MOST_WIDTH}`],
  chosen({ ...COVERAGE, ...RATING_COVERAGE }).map(([name, trial]) => {
    const { rate, width } = coverageOf(name, trial, hundred);
    const covered = [percent(coverageOf(name, trial, ten).rate), percent(rate), judged(rate >= LEAST_COVERAGE)];
    return [name, ...covered, ...(width ? [width.toFixed(2), judged(width <= MOST_WIDTH)] : ['', ''])];
  }),
);
show(
  ['flip risk', 'forecast, 10 seeds', 'happened', 'forecast, 100 seeds', 'happened'],
  chosen(FLIPS).map(([name, trial]) => [
    name,
    ...[ten, hundred].flatMap((repeats) => Object.values(flipRates(name, trial, repeats)).map(percent)),
  ]),
);
showErrors('false alarms', { ...FALSE_ALARMS, ...FINDING_ALARMS }, MOST_FALSE_ALARMS, hundred);
showErrors('false passes', FALSE_PASSES, MOST_FALSE_ALARMS, hundred);
showErrors('false passes of tune', FALSE_TUNINGS, MOST_FALSE_TUNINGS, fewer);
showErrors('false alarms of exploit', FALSE_EXPLOITS, MOST_FALSE_ALARMS, fewer);
showErrors('countered, but called dominant', COUNTERED_EXPLOITS, MOST_FALSE_ALARMS, fewest);
showErrors(
  'false alarms among many names',
  { ...CONTENT_ALARMS, ...DRAWN_ALARMS, ...METAGAME_ALARMS },
  MOST_FALSE_ALARMS,
  fewer,
);
show(
  ['power', 'rate'],
  chosen({ ...TRUE_TUNINGS, ...CONTENT_POWER, ...DRAWN_POWER, ...METAGAME_POWER, ...EXPLOIT_POWER }).map(
    ([name, trial]) => [name, percent(rateOf(name, trial, fewest))],
  ),
);
show(
  ['a 53% edge, with swapped seats', 'mean seeds', 'right', `≤ ${MOST_SEEDS_TO_DECIDE}`],
  chosen({ 'seeds to decide': seedsToDecide }).flatMap(([, run]) => {
    const { ours, sprt } = run(fewer.repeats, fewer.seed);
    return [
      ['until_decided', ours.seeds.toFixed(0), percent(ours.right), judged(ours.seeds <= MOST_SEEDS_TO_DECIDE)],
      ['an SPRT that is told the edge', sprt.seeds.toFixed(0), percent(sprt.right), ''],
    ];
  }),
);
