import type { ChangeKind, Statistic } from '../../batch/experiment/experiment.ts';
import { ENDLESS_TURNS } from '../scope/endings.ts';
import { type ChangeEstimate, estimateChange } from '../statistics/change.ts';
import { type Direction, extremeRows } from '../statistics/endings.ts';
import { type Estimand, type Estimate, estimate } from '../statistics/estimate.ts';
import type { Interval } from '../statistics/intervals.ts';
import { Rows } from '../statistics/rows.ts';
import type { Sample } from './sample.ts';

/** The confidence of intervals that are only shown. */
export const SHOWN_CONFIDENCE = 0.95;

/** A statistic as recorded, and then at the least and the most that unknown endings could make it. */
export interface Estimates {
  all: Estimate[];
  games: number;
  /** The eligible seeds, in the estimate that has fewest. */
  seeds: number;
  /** Set for a change: its first estimate, in full. */
  change?: ChangeEstimate;
}

/** One of those estimates, at a confidence. */
export interface Reading extends Estimate {
  interval: Interval;
}

/** A statistic of a sample, allowing for games whose ending is unknown. */
export interface Measurement extends Omit<Estimates, 'all'> {
  /** With those games as recorded. */
  value: number | null;
  /** Set when other endings would move the value, and only one way. */
  bound?: 'lower' | 'upper';
  /** Holds the interval of every reading. */
  interval: Interval;
  /** From the least to the greatest of the readings. */
  span: Interval;
  readings: Reading[];
}

/** A figure that only the stand-in for "endless" made so large is not known, and one made so small is 0. */
function unlessEndless(figure: number | null, recorded: number | null): number | null {
  if (figure === null || figure === recorded) return figure;
  const [size, usual, extreme] = [Math.abs(figure), Math.abs(recorded ?? 0), Math.sqrt(ENDLESS_TURNS)];
  if (size > Math.max(extreme, 1000 * usual)) return null;
  return size < Math.min(1 / extreme, usual / 1000) ? 0 : figure;
}

function furthest(pick: (...figures: number[]) => number, figures: (number | null)[]): number | null {
  const known = figures.map((figure) => unlessEndless(figure, figures[0]));
  return known.includes(null) ? null : pick(...(known as number[]));
}

/** Takes estimates together, at a confidence. */
export function combine({ all, ...counts }: Estimates, confidence: number): Measurement {
  const readings = all.map((own): Reading => ({ ...own, interval: own.intervalAt(confidence) }));
  const [{ value }] = readings;
  const facts = { ...counts, value, readings };
  if (value === null || readings.some((reading) => reading.value === null)) {
    return { ...facts, interval: [null, null], span: [null, null] };
  }
  // Each end comes from the readings that lie on its side, or level with the recorded one.
  const lower = readings.filter((reading) => (reading.value as number) <= value);
  const upper = readings.filter((reading) => (reading.value as number) >= value);
  const range = (endOf: (reading: Reading, end: 0 | 1) => number | null): Interval => [
    furthest(
      Math.min,
      lower.map((reading) => endOf(reading, 0)),
    ),
    furthest(
      Math.max,
      upper.map((reading) => endOf(reading, 1)),
    ),
  ];
  const [rises, falls] = [lower, upper].map((side) => side.length < readings.length);
  return {
    ...facts,
    bound: rises === falls ? undefined : rises ? 'lower' : 'upper',
    span: range((reading) => reading.value),
    interval: range((reading, end) => reading.interval[end]),
  };
}

/** The games on one side of a measurement. */
export type Games = Pick<Sample, 'rows' | 'matches' | 'unit' | 'uses' | 'perSeeds'>;

/** A row for each seed that was played, with its count out of the most that a seed could have. None is left out. */
function countsBySeed(rows: Rows, { matches, rows: recorded }: Games): Rows {
  let [most, run, last] = [1, 0, Number.NaN];
  recorded.forEach(({ seed }) => {
    run = seed === last ? run + 1 : 1;
    [most, last] = [Math.max(most, run), seed];
  });
  const [counts, sums] = [new Rows(), rows.bySeed()];
  let hasSum = sums.next();
  for (const played = matches.bySeed(); played.next(); ) {
    while (hasSum && sums.seed < played.seed) hasSum = sums.next();
    const value = hasSum && sums.seed === played.seed ? sums.numerator : 0;
    counts.push({ seed: played.seed, match: 0, value, denominator: Math.max(most, value) });
  }
  return counts;
}

/** The number of different values grows with the seeds, and not in proportion, so it is of the first seeds alone. */
function onFirstSeeds({ rows, matches, perSeeds }: Games): Rows {
  if (perSeeds === undefined) return rows;
  const played = matches.bySeed();
  for (let count = 0; count < perSeeds && played.next(); ) count++;
  return rows.filter(({ seed }) => seed <= played.seed);
}

export function estimandOf(statistic: Statistic, { unit, perSeeds }: Games): Estimand {
  return { ...statistic, unit, perSeeds };
}

/** The rows that a statistic is worked out from: as recorded, or with the endings that take it furthest one way. */
export function rowsFor(statistic: Statistic, games: Games, direction?: Direction): Rows {
  const own = statistic.kind === 'distinct' ? onFirstSeeds(games) : games.rows;
  const rows = direction ? extremeRows(estimandOf(statistic, games), own, direction) : own;
  return statistic.kind === 'count' && own.eligible > 0 ? countsBySeed(rows, games) : rows;
}

/**
 * Whether a figure must allow for other endings. `capped` is a game's reason as much as any other, so a figure of
 * reasons alone stands as recorded. Only a pass has to hold for the reason that such a game might have come to.
 */
export function isUncertain({ rows, uses }: Games): boolean {
  return rows.uncertain > 0 && (!uses || uses.winner || uses.length || uses.firstTurn);
}

export interface Question {
  statistic: Statistic;
  change?: ChangeKind;
  /** Allows for other reasons too. */
  doubtsReasons?: boolean;
}

const directionsFor = ({ doubtsReasons }: Question, sides: Games[]): Direction[] =>
  sides.some((games) => (doubtsReasons ? games.rows.uncertain > 0 : isUncertain(games))) ? [-1, 1] : [];

function fewestSeeds({ kind }: Statistic, all: readonly Estimate[], sides: readonly Games[]): number {
  return Math.min(
    ...all.map(({ seeds }) => seeds),
    ...(kind === 'count' ? sides.map(({ rows }) => rows.eligibleSeeds) : []),
  );
}

export function estimateSample(question: Question, games: Games): Estimates {
  const { statistic } = question;
  const all = [undefined, ...directionsFor(question, [games])].map((direction) =>
    estimate(estimandOf(statistic, games), rowsFor(statistic, games, direction)),
  );
  const seeds = statistic.kind === 'distinct' ? games.rows.eligibleSeeds : fewestSeeds(statistic, all, [games]);
  return { all, games: games.rows.eligible, seeds };
}

/** The games that a sample's change is measured from. */
export interface Versus extends Games {
  /** A variant's name, or `baseline`. */
  name: string;
  paired: boolean;
  /** How many seeds both sides played. */
  shared: number;
  /** Whether both sides had the same game, knobs and players, and played the seeds that they share alike. */
  sameSetup: boolean;
  /** Set for a baseline, which cannot grow: how many of its seeds are beyond those played here. */
  seedsLeft?: number;
}

const exactlyZero = (): Interval => [0, 0];

/** A sample's statistic, less that of the games that it is judged against. */
export function estimateVersus(question: Question, games: Games, versus: Versus): Estimates {
  const { statistic, change = 'absolute' } = question;
  const reference = { ...versus, perSeeds: games.perSeeds };
  // Two unknown endings do not cancel, so an extreme takes the two sides opposite ways.
  const between = (direction?: Direction): ChangeEstimate =>
    estimateChange(
      estimandOf(statistic, games),
      rowsFor(statistic, reference, direction && (-direction as Direction)),
      rowsFor(statistic, games, direction),
      { change, paired: versus.paired },
    );
  const recorded = between();
  // A match is a function of its set-up, so the same set-up changes nothing on any seed, played or not.
  const all =
    versus.sameSetup && recorded.isUnchanged
      ? [{ ...recorded, intervalAt: exactlyZero }]
      : [recorded, ...directionsFor(question, [games, versus]).map(between)];
  const rows = statistic.kind === 'count' ? games.rows.eligible : recorded.rows;
  return { all, games: rows, seeds: fewestSeeds(statistic, all, [games, versus]), change: recorded };
}

export interface JudgedSample extends Sample {
  versus?: Versus;
}

export function measure(question: Question, sample: Games & { versus?: Versus }, confidence: number): Measurement {
  const { versus } = sample;
  return combine(versus ? estimateVersus(question, sample, versus) : estimateSample(question, sample), confidence);
}
