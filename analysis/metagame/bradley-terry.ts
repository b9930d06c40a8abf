// The Bradley–Terry model: the log-odds that one side beats another is the difference of their strengths.
import { Random } from '../../sim/core/random.ts';
import { cholesky } from '../statistics/cholesky.ts';
import { solveByGradients } from '../statistics/conjugate-gradients.ts';
import type { Pairing } from './encounters.ts';

/** Of a normal prior on each parameter, with a deviation of about 870 Elo. It keeps an unbeaten side finite. */
const PRIOR_PRECISION = 0.04;
const MOST_NEWTON_STEPS = 60;
const LONGEST_STEP = 1;
const TOLERANCE = { step: 1e-7, solve: 1e-4 };
const MOST_EXACT = 100;
const PROBES = 64;

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export const logOdds = (share: number): number =>
  share > 1e-9 && share < 1 - 1e-9 ? Math.log(share / (1 - share)) : (share - 0.5) * Infinity;

/** A fit by Newton's method. A side's strength is the sum of its terms, such as its deck's, its seat's and its player's. */
export class BradleyTerry {
  readonly parameters: Float64Array;
  /** For each parameter: the diagonal of the Hessian. */
  information: Float64Array;
  /** For each pairing: the chance of its `a`, and its weight in the Hessian. */
  readonly chances: Float64Array;
  private readonly weights: Float64Array;
  private readonly ends: [a: Int32Array, b: Int32Array];

  /**
   * @param terms For each side, its parameters.
   * @param points For each pairing, those of its `a`.
   */
  constructor(
    size: number,
    private readonly terms: readonly (readonly number[])[],
    pairings: readonly Pairing[],
    points: readonly number[],
  ) {
    [this.parameters, this.information] = [new Float64Array(size), new Float64Array(size)];
    [this.chances, this.weights] = [new Float64Array(pairings.length), new Float64Array(pairings.length)];
    this.ends = [Int32Array.from(pairings, ({ a }) => a), Int32Array.from(pairings, ({ b }) => b)];
    const { parameters, chances, weights } = this;
    for (let count = 0, longest = Infinity; longest > TOLERANCE.step && count < MOST_NEWTON_STEPS; count++) {
      const strengths = this.strengths(parameters);
      for (const [at, { a, b, games }] of pairings.entries()) {
        chances[at] = logistic(strengths[a] - strengths[b]);
        weights[at] = games * chances[at] * (1 - chances[at]);
      }
      this.information = this.totals((at) => weights[at], 1).map((own) => own + PRIOR_PRECISION);
      const scores = this.totals((at) => points[at] - pairings[at].games * chances[at]);
      const step = this.solve(scores.map((score, at) => score - PRIOR_PRECISION * parameters[at]));
      longest = step.reduce((most, own) => Math.max(most, Math.abs(own)), 0);
      for (const [at, own] of step.entries()) parameters[at] += own * Math.min(1, LONGEST_STEP / longest);
    }
  }

  /** How far some scores would move the parameters. */
  solve(scores: Float64Array): Float64Array {
    const multiply = (vector: Float64Array): Float64Array =>
      this.timesHessian(vector).map((own, at) => own + PRIOR_PRECISION * vector[at]);
    return solveByGradients(multiply, this.information, scores, TOLERANCE.solve);
  }

  /**
   * Errors of the parameters, whose mean square is their variance: those that independent games would leave, and those
   * of the prior. A small model's are exact, from a Cholesky factor, and a large one's are random (Hutchinson's probes).
   */
  probes(): Record<'games' | 'prior', Float64Array[]> {
    const { parameters } = this;
    const size = parameters.length;
    if (size <= MOST_EXACT) {
      const units = Array.from(parameters, (_, own) => parameters.map((_, at) => Number(at === own)));
      const hessian = units.map((unit) => this.timesHessian(unit));
      const factor = cholesky(size, (row, column) => hessian[row][column]);
      return {
        games: units.map((unit, own) => this.solve(unit.map((_, at) => Math.sqrt(size) * (factor[at][own] ?? 0)))),
        prior: units.map((unit) => this.solve(unit.map((one) => one * Math.sqrt(size * PRIOR_PRECISION)))),
      };
    }
    const draw = (label: string, scores: (sign: () => number) => Float64Array): Float64Array[] =>
      Array.from({ length: PROBES }, (_, probe) => {
        const random = new Random(probe, label);
        return this.solve(scores(() => (random.bits() < 0 ? -1 : 1)));
      });
    return {
      games: draw('games', (sign) => this.totals((at) => sign() * Math.sqrt(this.weights[at]))),
      prior: draw('prior', (sign) => parameters.map(() => sign() * Math.sqrt(PRIOR_PRECISION))),
    };
  }

  strengths(parameters = this.parameters): Float64Array {
    const strengths = new Float64Array(this.terms.length);
    for (let side = 0; side < strengths.length; side++)
      for (const term of this.terms[side]) strengths[side] += parameters[term];
    return strengths;
  }

  /** The games' part of the Hessian, times a vector. */
  private timesHessian(vector: Float64Array): Float64Array {
    const [[a, b], { weights }] = [this.ends, this];
    const strengths = this.strengths(vector);
    const bySide = new Float64Array(strengths.length);
    for (let at = 0; at < a.length; at++) {
      const flow = weights[at] * (strengths[a[at]] - strengths[b[at]]);
      bySide[a[at]] += flow;
      bySide[b[at]] -= flow;
    }
    return this.byParameter(bySide);
  }

  /** Sums an amount for each pairing by parameter: for its `a`, and `signOfB` times for its `b`. */
  private totals(amountOf: (pairing: number) => number, signOfB = -1): Float64Array {
    const [a, b] = this.ends;
    const bySide = new Float64Array(this.terms.length);
    for (let at = 0; at < a.length; at++) {
      const amount = amountOf(at);
      bySide[a[at]] += amount;
      bySide[b[at]] += signOfB * amount;
    }
    return this.byParameter(bySide);
  }

  private byParameter(bySide: Float64Array): Float64Array {
    const totals = new Float64Array(this.parameters.length);
    for (let side = 0; side < bySide.length; side++) for (const term of this.terms[side]) totals[term] += bySide[side];
    return totals;
  }
}
