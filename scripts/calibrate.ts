// Judges made-up games whose truth is known, many times over, and exits 1 if a stated error rate is not kept.
import { parseArgs } from 'node:util';
import { styleFor } from '../reports/terminal/style.ts';
import { formatTable } from '../reports/terminal/table.ts';
import { COVERAGE } from './calibration/coverage.ts';
import { FALSE_ALARMS } from './calibration/false-alarms.ts';
import { FLIPS } from './calibration/flips.ts';
import { flipRates, rateOf } from './calibration/repeat.ts';

const LEAST_COVERAGE = 0.93;
const MOST_FALSE_ALARMS = 0.06;

const { values } = parseArgs({
  options: { repeats: { type: 'string', default: '5000' }, seed: { type: 'string', default: '1' } },
});
const hundred = { repeats: Number(values.repeats), seed: Number(values.seed), seeds: 100 };
const ten = { ...hundred, seeds: 10 };

const percent = (rate: number): string => `${(100 * rate).toFixed(1)}%`;

function judged(isKept: boolean): string {
  if (!isKept) process.exitCode = 1;
  return isKept ? 'ok' : 'MISSED';
}

function show(titles: string[], rows: string[][]): void {
  const columns = titles.map((title, index) => ({ title, right: index > 0 }));
  console.log(['', ...formatTable(columns, rows, styleFor(process.stdout))].join('\n'));
}

console.log(`${hundred.repeats} repeats of each case, from seed ${hundred.seed}`);
show(
  ['95% interval covers', '10 seeds', '100 seeds', `≥ ${percent(LEAST_COVERAGE)}`],
  Object.entries(COVERAGE).map(([name, trial]) => {
    const rate = rateOf(name, trial, hundred);
    return [name, percent(rateOf(name, trial, ten)), percent(rate), judged(rate >= LEAST_COVERAGE)];
  }),
);
show(
  ['flip risk', 'forecast, 10 seeds', 'happened', 'forecast, 100 seeds', 'happened'],
  Object.entries(FLIPS).map(([name, trial]) => [
    name,
    ...[ten, hundred].flatMap((repeats) => Object.values(flipRates(name, trial, repeats)).map(percent)),
  ]),
);
show(
  ['false alarms', 'rate', `≤ ${percent(MOST_FALSE_ALARMS)}`],
  Object.entries(FALSE_ALARMS).map(([name, trial]) => {
    const rate = rateOf(name, trial, hundred);
    return [name, percent(rate), judged(rate <= MOST_FALSE_ALARMS)];
  }),
);
