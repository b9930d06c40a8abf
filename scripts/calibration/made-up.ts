import { judgeGate } from '../../analysis/gates/judge.ts';
import type { JudgedSample } from '../../analysis/gates/measurement.ts';
import { pairing } from '../../analysis/gates/versus.ts';
import type { GateResult } from '../../analysis/results.ts';
import { type Row, Rows } from '../../analysis/statistics/rows.ts';
import type { Gate, Statistic } from '../../batch/experiment/experiment.ts';
import { analysesOf } from '../../batch/experiment/until-decided.ts';
import type { Random } from '../../sim/core/random.ts';

// Games whose true statistics are known, in the form in which gates read them from the store.

/** One repeat of an experiment. It says whether the thing being counted happened. */
export type Trial = (dice: Random, seeds: number) => boolean;

export const SHARE: Statistic = { kind: 'share' };
export const MEAN: Statistic = { kind: 'mean' };
export const MEDIAN: Statistic = { kind: 'quantile', percent: 50 };

export const between = (dice: Random, low: number, high: number): number => low + (high - low) * dice.float();
export const happens = (dice: Random, chance: number): number => Number(dice.float() < chance);
/** Skewed, with a mean of 1 and a median of ln 2. */
export const waiting = (dice: Random): number => -Math.log(1 - dice.float());
/** A game's length: skewed, with a mean of 150 and a variance of 7,500. */
export const length = (dice: Random): number => 50 * (waiting(dice) + waiting(dice) + waiting(dice));

/** Two games with the seats swapped. The deal decides `luck` of them whoever sits where, and `skill` the rest. */
export function swappedPair(dice: Random, luck: number, skill: number): number[] {
  return happens(dice, luck) ? [1, 0] : [happens(dice, skill), happens(dice, skill)];
}

export function row(seed: number, value: number, denominator = 1): Row {
  return { match: seed, seed, value, denominator };
}

/** A capped game's points: a draw as recorded, and a loss or a win had it gone on. */
export function stalled(seed: number): Row[] {
  return [0.5, 0, 1].map((value, ending) => ({ ...row(seed, value), capped: true, ending }));
}

/** @param draw Gives a seed's value, or one for each of its games. */
export function rowsOf(seeds: number, draw: (seed: number) => number | number[], firstSeed = 0): Row[] {
  const rows: Row[] = [];
  for (let seed = firstSeed; seed < firstSeed + seeds; seed++) {
    const drawn = draw(seed);
    for (const value of typeof drawn === 'number' ? [drawn] : drawn)
      rows.push({ seed, match: rows.length, value, denominator: 1 });
  }
  return rows;
}

export function gateOn(statistic: Statistic, keys: Partial<Gate> = {}): Gate {
  return { name: '', place: '', statistic, expression: '', by: [], bands: [], minGames: 1, blocking: true, ...keys };
}

function gamesOf(given: Row[] | Rows): Pick<JudgedSample, 'rows' | 'matches'> {
  const rows = given instanceof Rows ? given : Rows.of(given);
  const isPlain = rows.eligible === rows.size && rows.uncertain === 0;
  return {
    rows,
    matches: isPlain ? rows : rows.map((own) => (own.ending ? undefined : { ...own, exclusion: undefined })),
  };
}

export function sampleOf(rows: Row[] | Rows, before?: Row[] | Rows): JudgedSample {
  const [own, earlier] = [gamesOf(rows), before && gamesOf(before)];
  const versus = earlier && { name: 'before', ...earlier, sameSetup: false, ...pairing(earlier.rows, own.rows) };
  return { variant: 'base', ...own, versus };
}

export function judge(gate: Gate, samples: JudgedSample[], analyses?: number[]): GateResult[] {
  return judgeGate(gate, samples, { turnLimit: null, partial: false, analyses });
}

/** Judges a gate at each interim analysis, as `until_decided` does, and gives its last result. */
export function untilDecided(gate: Gate, [first, most]: number[], draw: () => number | number[]): GateResult {
  const analyses = analysesOf({ seeds: [[1, first]], untilDecided: { maxSeeds: most } });
  const sides = (gate.change ? [0, 1] : [0]).map(() => new Rows());
  for (let at = 0; ; at++) {
    for (const rows of sides) for (const own of rowsOf(analyses[at] - rows.seeds, draw, rows.seeds)) rows.push(own);
    const [result] = judge({ ...gate, confidence: 0.95 }, [sampleOf(sides[0], sides[1])], analyses);
    if (result.verdict !== 'inconclusive' || at === analyses.length - 1) return result;
  }
}
