import jStat from 'jstat';
import { quantile, sum } from '../statistics/intervals.ts';
import { type Candidate, type Observation, seedOverlap, type Target } from './candidate.ts';
import { GaussianProcess, type Prediction } from './gaussian-process.ts';
import { Scale } from './scale.ts';
import type { Space } from './space.ts';

/** A standard error from few seeds is itself noisy, so it is blended with this many seeds' worth of the usual one. */
const PRIOR_SEEDS = 10;
const LEAST_ERROR = 0.004;
/** In a narrow band the margin shrinks, so that its middle always counts as safe. As shares of the band's width. */
const MOST_NOISE = 1 / 6;
const MOST_STRICTNESS = 0.3;

function logNormalCdf(z: number): number {
  if (z > 7) return 0;
  return z > -5 ? Math.log(jStat.normal.cdf(z, 0, 1)) : (-z * z) / 2 - Math.log(-z * Math.sqrt(2 * Math.PI));
}

/** How much one seed's result varies, on the scale, for each observation. */
function spreadsPerSeed(seen: readonly Seen[], scale: Scale): number[] {
  const own = seen.map(({ observation, candidate }) => {
    const error = scale.errorOf(observation);
    return error === null ? null : error * Math.sqrt(candidate.seeds);
  });
  const known = own.filter((spread) => spread !== null).sort((a, b) => a - b);
  const usual = known.length > 0 ? quantile(known, 0.5) : 1;
  return own.map((spread, index) => {
    const { seeds } = seen[index].candidate;
    if (spread === null) return Math.max(usual, 1);
    return Math.sqrt((seeds * spread * spread + PRIOR_SEEDS * usual * usual) / (seeds + PRIOR_SEEDS));
  });
}

export interface Seen {
  candidate: Candidate;
  observation: Observation;
}

/** How one target responds to the knobs, learnt from every candidate so far. */
export class Response {
  readonly target: Target;
  private readonly process: GaussianProcess;
  private readonly band: readonly [number, number];
  /** The band, less what the gate's `confidence` takes from it. */
  private readonly aim: readonly [number, number];
  /** The standard error of a run on fresh seeds, which the margin has to cover. */
  private readonly noise: number;

  constructor(seen: readonly Seen[], space: Space, marginSeeds: number) {
    const scale = new Scale(seen.map(({ observation }) => observation));
    const spreads = spreadsPerSeed(seen, scale);
    const seeds = seen.map(({ candidate }) => candidate.seeds);
    const overlaps = seen.map((a) => seen.map((b) => seedOverlap(a.candidate, b.candidate)));
    this.target = seen[0].observation.target;
    this.process = GaussianProcess.fit({
      places: seen.map(({ candidate }) => space.coordinatesOf(candidate.point)),
      values: seen.map(({ observation }) => scale.levelOf(observation)),
      errors: spreads.map((spread, index) => Math.max(LEAST_ERROR, spread / Math.sqrt(seeds[index]))),
      overlap: (a, b) => overlaps[a][b],
    });

    // Weighted by seeds, so that it describes the promising settings.
    const error = sum(spreads.map((spread, index) => spread * seeds[index])) / sum(seeds) / Math.sqrt(marginSeeds);
    const [low, high] = scale.band;
    const lost = Math.min(this.target.strictness * error, MOST_STRICTNESS * (high - low));
    this.band = scale.band;
    this.aim = [low + lost, high - lost];
    this.noise = Math.max(LEAST_ERROR, Math.min(error, MOST_NOISE * (high - low - 2 * lost)));
  }

  predict(place: readonly number[]): Prediction {
    return this.process.predict(place);
  }

  /** Whether the likeliest value lies within the thresholds. */
  isMet({ mean }: Prediction): boolean {
    return mean >= this.band[0] && mean <= this.band[1];
  }

  /** The prediction, were it wrong in our favour by this many of its deviations. */
  atBest({ mean, deviation }: Prediction, optimism: number): Prediction {
    const [low, high] = this.aim;
    const shift = optimism * deviation;
    return { mean: Math.min(mean + shift, Math.max(mean - shift, (low + high) / 2)), deviation: 0 };
  }

  /** The logarithm of the chance that fresh seeds pass. */
  logChance({ mean, deviation }: Prediction): number {
    const spread = Math.sqrt(deviation * deviation + this.noise * this.noise);
    const [aboveLow, belowHigh] = [(mean - this.aim[0]) / spread, (this.aim[1] - mean) / spread];
    const pastNearEdge = logNormalCdf(Math.min(aboveLow, belowHigh));
    const pastFarEdge = logNormalCdf(-Math.max(aboveLow, belowHigh));
    return pastNearEdge + Math.log1p(-Math.min(1 - 1e-9, Math.exp(pastFarEdge - pastNearEdge)));
  }
}
