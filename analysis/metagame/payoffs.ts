// The empirical game: each value's edge over each other one, and how sure any mix of those is.
import { dot } from '../statistics/cholesky.ts';
import { normalCritical } from '../statistics/distributions.ts';
import { type EffectEstimate, marginAt } from '../statistics/effects.ts';
import { logistic, logOdds } from './bradley-terry.ts';
import type { Encounters } from './encounters.ts';
import type { Ratings } from './ratings.ts';

/** A pair that met on fewer seeds gets its edge from the ratings. Where most pairs did, the ratings know far more. */
const LEAST_SEEDS_TO_MEET = { usual: 5, sparse: 30 };
const LEAST_SLOPE = 0.5;
/** A seed's points lie within a half of even. */
const MOST_VARIANCE = 0.25;
/** Seeds that all agree are no proof, so an error about the mean starts with this many seeds' worth of the most. */
const PRIOR_SEEDS = 4;

/** Two values, `a` the earlier, and their comparisons. */
export interface Meeting {
  a: number;
  b: number;
  games: number;
  seeds: number;
  /** The points of `a` in a game, less a half. */
  edge: number;
  /** How far unknown endings could move that, either way. */
  unknown: number;
  /** Its standard error if the two were even, as in a score test, and as they are. */
  nullError: number;
  error: number;
}

/** How a value does against a mix. */
export interface Standing {
  edge: number;
  /** What luck could add or take, and what unknown endings could. */
  margin: number;
  unknown: number;
}

export class Payoffs {
  /** Each row's points against each column, less a half. */
  readonly edges: Float32Array[];
  /** The pairs that met on enough seeds, and for each value its own, by opponent. */
  readonly meetings: Meeting[];
  readonly met: Map<number, Meeting>[];
  readonly leastSeeds: number;
  private readonly estimates: EffectEstimate[];
  /** For each pairing, its meeting, and 1 or -1 as its `a` is that one's or not. */
  private readonly parts: { meeting: Meeting; sign: number }[];

  constructor(
    private readonly encounters: Encounters,
    private readonly ratings: Ratings,
  ) {
    const { strengths, valueOf: values, handicaps } = ratings;
    this.estimates = Array.from(strengths, (_, value) => ratings.estimate(value));
    const all = new Map<number, Meeting>();
    this.parts = encounters.pairings.map(({ a, b, games, points, unknown }, at) => {
      const [first, second, sign] = values[a] < values[b] ? [values[a], values[b], 1] : [values[b], values[a], -1];
      const key = first * strengths.length + second;
      const meeting = all.get(key) ?? {
        a: first,
        b: second,
        games: 0,
        seeds: 0,
        edge: 0,
        unknown: 0,
        nullError: 0,
        error: 0,
      };
      all.set(key, meeting);
      meeting.games += games;
      meeting.edge += sign * (points - games * (0.5 + handicaps[at]));
      meeting.unknown += unknown / 2;
      return { meeting, sign };
    });
    for (const meeting of all.values()) {
      meeting.edge /= meeting.games;
      meeting.unknown /= meeting.games;
    }
    this.measureErrors();
    const metOn = (least: number): Meeting[] => [...all.values()].filter(({ seeds }) => seeds >= least);
    const isSparse = 4 * metOn(LEAST_SEEDS_TO_MEET.usual).length < strengths.length * (strengths.length - 1);
    this.leastSeeds = LEAST_SEEDS_TO_MEET[isSparse ? 'sparse' : 'usual'];
    this.meetings = metOn(this.leastSeeds);
    const odds = strengths.map(Math.exp);
    this.edges = Array.from(odds, (own) => {
      const row = new Float32Array(odds.length);
      for (let other = 0; other < row.length; other++) row[other] = own / (own + odds[other]) - 0.5;
      return row;
    });
    this.met = this.edges.map(() => new Map());
    for (const meeting of this.meetings) {
      const { a, b, seeds, games } = meeting;
      const scale = Math.max(ratings.inflation[a], ratings.inflation[b]);
      meeting.nullError = scale * Math.sqrt(meeting.nullError / games ** 2 + MOST_VARIANCE / seeds ** 2);
      meeting.error = scale * Math.sqrt(meeting.error / games ** 2 + (PRIOR_SEEDS * MOST_VARIANCE) / seeds ** 2);
      [this.edges[a][b], this.edges[b][a]] = [meeting.edge, -meeting.edge];
      this.met[a].set(b, meeting);
      this.met[b].set(a, meeting);
    }
  }

  get size(): number {
    return this.edges.length;
  }

  /** Each value's edge over a mix. Its error is summed seed by seed, since a seed's games may share their luck. */
  against(mix: readonly number[], confidence: number, edges = this.edges): Standing[] {
    const { encounters, ratings, parts, size } = this;
    const critical = normalCritical(confidence);
    const [influences, variances] = [new Float64Array(size), new Float64Array(size)];
    const touched = new Set<number>();
    encounters.forEach(
      (at, points) => {
        const { meeting, sign } = parts[at];
        if (meeting.seeds < this.leastSeeds) return;
        const part = (sign * (points - 0.5 - ratings.handicaps[at])) / meeting.games;
        influences[meeting.a] += mix[meeting.b] * part;
        influences[meeting.b] -= mix[meeting.a] * part;
        touched.add(meeting.a).add(meeting.b);
      },
      () => {
        for (const value of touched)
          [variances[value], influences[value]] = [variances[value] + influences[value] ** 2, 0];
        touched.clear();
      },
    );

    const rated = edges.map((_, value) => {
      const { games, unknown } = ratings.records[value];
      return { margin: marginAt(this.estimates[value], confidence), unknown: games > 0 ? unknown / games / 2 : 0.5 };
    });
    return edges.map((row, value) => {
      const direct = { share: 0, edge: 0, variance: variances[value], unknown: 0, inflation: 0 };
      for (const [other, { seeds, unknown }] of this.met[value]) {
        const share = mix[other];
        direct.share += share;
        direct.edge += share * row[other];
        direct.variance += (share / seeds) ** 2 * MOST_VARIANCE;
        direct.unknown += share * unknown;
        direct.inflation += share * ratings.inflation[other];
      }
      const edge = dot(row, mix);
      const margin = critical * Math.sqrt(direct.variance) * Math.max(ratings.inflation[value], direct.inflation);
      const unmet = 1 - mix[value] - direct.share;
      if (unmet < 1e-9) return { edge, margin, unknown: direct.unknown };

      let [squares, theirUnknown, lead] = [0, 0, 0];
      for (let other = 0; other < size; other++) {
        if (mix[other] === 0 || other === value || (direct.share > 0 && this.met[value].has(other))) continue;
        squares += ((mix[other] / unmet) * rated[other].margin) ** 2;
        lead += (mix[other] / unmet) * (ratings.strengths[value] - ratings.strengths[other]);
        theirUnknown += mix[other] * rated[other].unknown;
      }
      // The ratings' margin is in log-odds, and counts for as much as it does on the way back to even.
      const score = Math.min(0.5 + Math.abs(edge - direct.edge) / unmet, 1 - 1e-6);
      // Against a mixed field, a score's log-odds move less than the rating does.
      const slope = Math.min(1, Math.max(LEAST_SLOPE, logOdds(score) / Math.abs(lead) || 1));
      const lowered = logistic(logOdds(score) - slope * Math.sqrt(rated[value].margin ** 2 + squares));
      return {
        edge,
        margin: margin + unmet * (score - lowered),
        unknown: direct.unknown + Math.max(unmet * rated[value].unknown, theirUnknown),
      };
    });
  }

  /** Gives each meeting its seeds, and in place of each error its sum of squares over them. */
  private measureErrors(): void {
    const sums = new Map<Meeting, [lead: number, games: number]>();
    this.encounters.forEach(
      (at, points) => {
        const { meeting, sign } = this.parts[at];
        const [lead, games] = sums.get(meeting) ?? [0, 0];
        sums.set(meeting, [lead + sign * (points - 0.5 - this.ratings.handicaps[at]), games + 1]);
      },
      () => {
        for (const [meeting, [lead, games]] of sums) {
          meeting.seeds++;
          meeting.nullError += lead ** 2;
          meeting.error += (lead - games * meeting.edge) ** 2;
        }
        sums.clear();
      },
    );
  }
}
