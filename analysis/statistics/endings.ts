// Manski's bounds: the least and the most that a statistic could be, over every way that its games could have ended.
import { type Estimand, estimate } from './estimate.ts';
import { type Row, Rows } from './rows.ts';

export type Direction = -1 | 1;

/** Dinkelbach's iteration needs two or three rounds. This only bounds it. */
const MOST_ROUNDS = 20;

/** For each match, the rows of the ending whose sum of `score` is highest. `direction` breaks ties by their values. */
function choose(rows: Rows, score: (row: Row) => number, direction: Direction): Rows {
  const chosen = new Rows();
  let endings: { rows: Row[]; score: number; sum: number }[] = [];
  const keepBest = (): void => {
    const best = endings.reduce((a, b) => (b.score > a.score || (b.score === a.score && b.sum > a.sum) ? b : a));
    for (const row of best.rows) chosen.push(row);
    endings = [];
  };
  let last = Number.NaN;
  for (const row = rows.cursor(); row.next(); last = row.match) {
    const { seed, match, value, denominator, exclusion, capped, ending = 0 } = row;
    if (match !== last && endings.length > 0) keepBest();
    endings[ending] ??= { rows: [], score: 0, sum: 0 };
    const own = endings[ending];
    own.rows.push({ seed, match, value, denominator, exclusion, capped });
    if (exclusion) continue;
    own.score += score(row);
    own.sum += direction * value;
  }
  if (endings.length > 0) keepBest();
  return chosen;
}

/** How much a row helps to take a statistic beyond `value`. */
function scoreOf(estimand: Estimand, rows: Rows, value: number, direction: Direction): (row: Row) => number {
  if (estimand.kind === 'count') return (row) => direction * row.value;
  if (estimand.kind === 'quantile') {
    const needed = direction < 0 ? estimand.percent / 100 : 1 - estimand.percent / 100;
    return (row) => Number(direction * (row.value - value) > 0) - needed;
  }
  let divisor = 0;
  rows.forEach((row) => {
    if (!row.exclusion) divisor += row.denominator;
  });
  return (row) => direction * Math.sign(divisor) * (row.value - value * row.denominator);
}

/** At the least, an uncertain match repeats a known one's value. At the most, it shows every value that it could have. */
function forDistinct(rows: Rows, direction: Direction): Rows {
  if (direction > 0) return rows.map((row) => ({ ...row, ending: 0 }));
  const ahead = rows.cursor();
  let [hasMore, known] = [ahead.next(), undefined as number | undefined];
  const isUncertain = (match: number, seed: number): boolean => {
    while (hasMore && (!ahead.ending || ahead.seed < seed || (ahead.seed === seed && ahead.match < match))) {
      hasMore = ahead.next();
    }
    return hasMore && ahead.match === match;
  };
  const marked = rows.map((row) => {
    if (row.ending) return undefined;
    if (isUncertain(row.match, row.seed)) return { ...row, value: Number.NaN };
    if (!row.exclusion) known ??= row.value;
    return row;
  });
  return marked.map((row) => (Number.isNaN(row.value) ? { ...row, value: known ?? 0 } : row));
}

/** The rows with each match ended in the way that takes the statistic furthest in one direction. */
export function extremeRows(estimand: Estimand, rows: Rows, direction: Direction): Rows {
  if (rows.uncertain === 0) return rows;
  if (estimand.kind === 'distinct') return forDistinct(rows, direction);
  let [best, { value }] = [rows, estimate(estimand, rows)];
  for (let round = 0; value !== null && round < MOST_ROUNDS; round++) {
    const next = choose(rows, scoreOf(estimand, best, value, direction), direction);
    const reached = estimate(estimand, next).value;
    const gain = reached === null ? -1 : direction * (reached - value);
    if (gain < 0) break;
    // Even with no gain, these rows have the interval that reaches furthest.
    [best, value] = [next, reached];
    if (gain === 0) break;
  }
  return best;
}
