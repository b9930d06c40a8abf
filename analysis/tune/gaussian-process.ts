import { cholesky, dot, solveLower, type Triangle } from '../statistics/cholesky.ts';

/** Noisy values, of about unit size, at places in the unit cube. */
export interface TrainingData {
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

/** Of a linear kernel plus a Matérn 5/2 kernel. */
interface Hyperparameters {
  amplitude: number;
  lengthScale: number;
  /** The correlation of two settings' results on one seed. */
  sharedLuck: number;
  /** How much each axis matters (automatic relevance determination). */
  weights: number[];
}

/** The values that each hyperparameter is chosen from. The middle one is the first guess. */
const CHOICES = {
  amplitude: [0.03, 0.15, 0.5, 1, 2],
  lengthScale: [0.1, 0.25, 0.6, 1.2, 2.5],
  sharedLuck: [0, 0.25, 0.5, 0.75, 0.95],
  weight: [0.05, 0.3, 1, 1.7, 3],
};
const FIRST_GUESS = 2;
/** The evidence, as a log likelihood, that each step away from the first guess must bring. */
const STEP_COST = 0.7;
const FITTING_PASSES = 2;
const SLOPE_VARIANCE = 6;
/** As a share of the Matérn variance. It lets a well-measured setting differ from its neighbours. */
const NUGGET = 0.003;

function hyperparametersOf([amplitude, lengthScale, sharedLuck, ...weights]: readonly number[]): Hyperparameters {
  return {
    amplitude: CHOICES.amplitude[amplitude],
    lengthScale: CHOICES.lengthScale[lengthScale],
    sharedLuck: CHOICES.sharedLuck[sharedLuck],
    weights: weights.map((choice) => CHOICES.weight[choice]),
  };
}

function covariance(
  { amplitude, lengthScale, weights }: Hyperparameters,
  a: readonly number[],
  b: readonly number[],
): number {
  let slopes = 0;
  let squares = 0;
  for (let axis = 0; axis < a.length; axis++) {
    const weight = weights[axis] * weights[axis];
    slopes += weight * (a[axis] - 0.5) * (b[axis] - 0.5);
    squares += weight * (a[axis] - b[axis]) * (a[axis] - b[axis]);
  }
  const apart = Math.sqrt(5 * squares) / lengthScale;
  const matern = squares === 0 ? 1 + NUGGET : (1 + apart + (apart * apart) / 3) * Math.exp(-apart);
  return 1 + SLOPE_VARIANCE * slopes + amplitude * amplitude * matern;
}

/** Gaussian process regression: a value and its uncertainty anywhere, from noisy values at some places. */
export class GaussianProcess {
  private readonly triangle: Triangle;
  private readonly whitened: Float64Array;

  private constructor(
    private readonly data: TrainingData,
    private readonly hyperparameters: Hyperparameters,
  ) {
    const { places, values, errors, overlap } = data;
    this.triangle = cholesky(places.length, (a, b) => {
      const noise = errors[a] * errors[b] * (a === b ? 1 : hyperparameters.sharedLuck * overlap(a, b));
      return covariance(hyperparameters, places[a], places[b]) + noise;
    });
    this.whitened = solveLower(this.triangle, values);
  }

  /** Takes the likeliest hyperparameters, by coordinate ascent. */
  static fit(data: TrainingData): GaussianProcess {
    const attempt = (choices: number[]): { choices: number[]; process: GaussianProcess; score: number } => {
      const process = new GaussianProcess(data, hyperparametersOf(choices));
      const steps = choices.reduce((total, choice) => total + Math.abs(choice - FIRST_GUESS), 0);
      return { choices, process, score: process.logLikelihood() - STEP_COST * steps };
    };
    let best = attempt(new Array(3 + data.places[0].length).fill(FIRST_GUESS));
    for (let pass = 0; pass < FITTING_PASSES; pass++) {
      for (const [part, choice] of best.choices.entries()) {
        const [down, up] = [-1, 1].map((step) => best.choices.with(part, choice + step)).map(attempt);
        for (const other of [down, up]) if (other.score > best.score) best = other;
      }
    }
    return best.process;
  }

  predict(place: readonly number[]): Prediction {
    const covariances = this.data.places.map((known) => covariance(this.hyperparameters, known, place));
    const explained = solveLower(this.triangle, covariances);
    const variance = covariance(this.hyperparameters, place, place) - dot(explained, explained);
    return { mean: dot(explained, this.whitened), deviation: Math.sqrt(Math.max(0, variance)) };
  }

  private logLikelihood(): number {
    const volume = this.triangle.reduce((total, row, index) => total + Math.log(row[index]), 0);
    return -dot(this.whitened, this.whitened) / 2 - volume;
  }
}
