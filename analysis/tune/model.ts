import { sum } from '../statistics/intervals.ts';
import type { Candidate } from './candidate.ts';
import type { Prediction } from './gaussian-process.ts';
import { MOST_RISE } from './guards.ts';
import { Response, type Seen } from './response.ts';
import { keyOf, type Point, type Space } from './space.ts';

// The objective is the logarithm of the chance of passing, less these. So a tenth of a knob's range is worth 3% of that chance.
const COST_PER_RANGE = 0.3;
const COST_PER_KNOB = 0.015;
/** No saving in change makes up for a likely miss. */
const COST_PER_MISS = 1;
/** Beyond about this much loss, a miss costs less and less for being wider. */
const FAR_MISS = 5;

/** A guard that no candidate has come near says nothing of where to look. */
const matters = (seen: readonly Seen[]): boolean =>
  seen.some(({ observation }) => observation.target.kind !== 'guard' || Number(observation.value) > MOST_RISE / 2);

/** What the candidates so far say about every setting, played or not. */
export class Model {
  private readonly predictions = new Map<string, Prediction[]>();

  private constructor(
    readonly space: Space,
    private readonly responses: readonly Response[],
  ) {}

  /** @param marginSeeds The size of the run on fresh seeds that a setting should be likely to pass. */
  static fit(space: Space, candidates: readonly Candidate[], marginSeeds: number): Model {
    const byTarget = new Map<string, Seen[]>();
    for (const candidate of candidates) {
      for (const observation of candidate.observations) {
        byTarget.set(observation.target.key, [
          ...(byTarget.get(observation.target.key) ?? []),
          { candidate, observation },
        ]);
      }
    }
    return new Model(
      space,
      [...byTarget.values()].filter(matters).map((seen) => new Response(seen, space, marginSeeds)),
    );
  }

  get gates(): string[] {
    return [...new Set(this.responses.map(({ target }) => target.gate))];
  }

  /** This model, as if there were no other gates. */
  only(gates: readonly string[]): Model {
    return new Model(
      this.space,
      this.responses.filter(({ target }) => gates.includes(target.gate)),
    );
  }

  /** The chance that fresh seeds pass every gate. */
  chance(point: Point): number {
    return Math.exp(sum(this.predict(point).map((prediction, index) => this.responses[index].logChance(prediction))));
  }

  /** Whether every gate's likeliest value lies within its thresholds. */
  isMet(point: Point): boolean {
    return this.predict(point).every((prediction, index) => this.responses[index].isMet(prediction));
  }

  /**
   * Higher for a likelier pass and for a smaller change. Without `optimism`, doubt counts against a setting. With it,
   * every prediction is taken to be wrong in the setting's favour by that many deviations.
   */
  objective(point: Point, optimism?: number): number {
    const passing = this.predict(point).map((predicted, index) => {
      const response = this.responses[index];
      const prediction = optimism === undefined ? predicted : response.atBest(predicted, optimism);
      if (response.isMet(prediction)) return response.logChance(prediction);
      // Doubt is no credit to a miss, and a gate that is far out of reach must not drown the others.
      const distance = -Math.min(response.logChance(prediction), response.logChance({ ...prediction, deviation: 0 }));
      return -COST_PER_MISS - FAR_MISS * Math.log1p(distance / FAR_MISS);
    });
    const costs = this.space.movesTo(point).map((move) => (move > 0 ? COST_PER_KNOB + COST_PER_RANGE * move : 0));
    return sum(passing) - sum(costs);
  }

  private predict(point: Point): Prediction[] {
    const key = keyOf(point);
    let predictions = this.predictions.get(key);
    if (!predictions) {
      const place = this.space.coordinatesOf(point);
      predictions = this.responses.map((response) => response.predict(place));
      this.predictions.set(key, predictions);
    }
    return predictions;
  }
}
