import { cholesky, dot, solveLower, type Triangle } from './cholesky.ts';

/** Noisy values, of about unit size, at places in the unit cube. */
export interface Observations {
  places: readonly (readonly number[])[];
  values: readonly number[];
  /** Each value's standard error. */
  errors: readonly number[];
  /** From 0 to 1: how far two values rest on the same seeds, and so may share their luck. */
  overlap(a: number, b: number): number;
}

export interface Prediction {
  mean: number;
  deviation: number;
}

/** A slope along each axis, plus smooth bends. */
interface Shape {
  /** How large the bends are. */
  bend: number;
  /** How far they reach. */
  reach: number;
  /** The correlation of two settings' results on one seed. */
  sharedLuck: number;
  /** How much each axis matters. */
  weights: number[];
}

/** The values that each part of a shape is chosen from. The middle one is the first guess. */
const CHOICES = {
  bend: [0.03, 0.15, 0.5, 1, 2],
  reach: [0.1, 0.25, 0.6, 1.2, 2.5],
  sharedLuck: [0, 0.25, 0.5, 0.75, 0.95],
  weight: [0.05, 0.3, 1, 1.7, 3],
};
const FIRST_GUESS = 2;
/** The evidence, as a log likelihood, that each step away from the first guess must bring. */
const STEP_COST = 0.7;
const FITTING_PASSES = 2;
const SLOPE_VARIANCE = 6;
/** A setting's own quirk, as a share of the bends' variance. It lets a well-measured setting differ from its neighbours. */
const QUIRK = 0.003;

function shapeOf([bend, reach, sharedLuck, ...weights]: readonly number[]): Shape {
  return {
    bend: CHOICES.bend[bend],
    reach: CHOICES.reach[reach],
    sharedLuck: CHOICES.sharedLuck[sharedLuck],
    weights: weights.map((choice) => CHOICES.weight[choice]),
  };
}

function covariance({ bend, reach, weights }: Shape, a: readonly number[], b: readonly number[]): number {
  let slopes = 0;
  let squares = 0;
  for (let axis = 0; axis < a.length; axis++) {
    const weight = weights[axis] * weights[axis];
    slopes += weight * (a[axis] - 0.5) * (b[axis] - 0.5);
    squares += weight * (a[axis] - b[axis]) * (a[axis] - b[axis]);
  }
  const apart = Math.sqrt(5 * squares) / reach;
  const matern = squares === 0 ? 1 + QUIRK : (1 + apart + (apart * apart) / 3) * Math.exp(-apart);
  return 1 + SLOPE_VARIANCE * slopes + bend * bend * matern;
}

/** Gaussian process regression: a value and its uncertainty anywhere, from noisy values at some places. */
export class GaussianProcess {
  private readonly triangle: Triangle;
  private readonly whitened: Float64Array;

  private constructor(
    private readonly observations: Observations,
    private readonly shape: Shape,
  ) {
    const { places, values, errors, overlap } = observations;
    this.triangle = cholesky(places.length, (a, b) => {
      const noise = errors[a] * errors[b] * (a === b ? 1 : shape.sharedLuck * overlap(a, b));
      return covariance(shape, places[a], places[b]) + noise;
    });
    this.whitened = solveLower(this.triangle, values);
  }

  /** Takes the likeliest shape, by moving one part of it at a time. */
  static fit(observations: Observations): GaussianProcess {
    const attempt = (choices: number[]): { choices: number[]; process: GaussianProcess; score: number } => {
      const process = new GaussianProcess(observations, shapeOf(choices));
      const steps = choices.reduce((total, choice) => total + Math.abs(choice - FIRST_GUESS), 0);
      return { choices, process, score: process.logLikelihood() - STEP_COST * steps };
    };
    let best = attempt(new Array(3 + observations.places[0].length).fill(FIRST_GUESS));
    for (let pass = 0; pass < FITTING_PASSES; pass++) {
      for (const [part, choice] of best.choices.entries()) {
        const [down, up] = [-1, 1].map((step) => best.choices.with(part, choice + step)).map(attempt);
        for (const other of [down, up]) if (other.score > best.score) best = other;
      }
    }
    return best.process;
  }

  predict(place: readonly number[]): Prediction {
    const likeness = this.observations.places.map((known) => covariance(this.shape, known, place));
    const explained = solveLower(this.triangle, likeness);
    const variance = covariance(this.shape, place, place) - dot(explained, explained);
    return { mean: dot(explained, this.whitened), deviation: Math.sqrt(Math.max(0, variance)) };
  }

  private logLikelihood(): number {
    const volume = this.triangle.reduce((total, row, index) => total + Math.log(row[index]), 0);
    return -dot(this.whitened, this.whitened) / 2 - volume;
  }
}
