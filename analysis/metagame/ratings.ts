// Bradley–Terry ratings of a field, with errors from the variance between seeds.
import type { EffectEstimate } from '../statistics/effects.ts';
import { sum } from '../statistics/intervals.ts';
import { BradleyTerry, logistic, logOdds } from './bradley-terry.ts';
import type { Encounters } from './encounters.ts';

export const ELO_PER_LOG_ODDS = 400 / Math.LN10;

/** Seeds are dealt to groups, each of which costs a solution (the method of random groups). */
const GROUPS = { least: 64, most: 1_024, timesPairings: 2_000_000 };
/** Few seeds can agree by luck, so the variance starts with this many seeds' worth of the model's own. */
const PRIOR_SEEDS = 4;

type Errors = readonly Float64Array[];

/** Errors of the first `size` parameters, each less their mean, since only differences have a meaning. */
function centred(errors: Errors, size: number): Float64Array[] {
  return errors.map((all) => {
    const own = all.subarray(0, size);
    const mean = sum(own) / size;
    return own.map((error) => error - mean);
  });
}

const meanSquare = (errors: Errors, one: number, other?: number): number =>
  errors.reduce((total, own) => total + (own[one] - (other === undefined ? 0 : own[other])) ** 2, 0) / errors.length;

export class Ratings {
  /** For each side, the position of its value. */
  readonly valueOf: number[];
  /** For each pairing, what its `a` scores in a game thanks to its seat and its player. */
  readonly handicaps: number[];
  /** For each value, how many times larger its error is for going with certain seats or players. */
  readonly inflation: number[];
  /** In log-odds, with a mean of 0. */
  readonly strengths: Float64Array;
  readonly records: { games: number; points: number; unknown: number; seeds: number }[];
  private readonly model: BradleyTerry;
  private readonly errors: Record<'games' | 'prior' | 'groups', Errors>;

  constructor(
    private readonly encounters: Encounters,
    names: readonly string[],
  ) {
    const { sides, pairings } = encounters;
    const [size, positions] = [names.length, new Map(names.map((name, at) => [name, at]))];
    this.valueOf = sides.map(({ name }) => positions.get(name) as number);
    const joint = this.fitWithSeatsAndPlayers(size);
    this.handicaps = joint?.handicaps ?? pairings.map(() => 0);
    const points = pairings.map(({ games, points }, at) =>
      Math.min(games, Math.max(0, points - games * this.handicaps[at])),
    );
    const adjusted = pairings.map(({ games, points }, at) => points - games * this.handicaps[at]);
    this.records = names.map(() => ({ games: 0, points: 0, unknown: 0, seeds: 0 }));
    for (const [at, { a, b, games, unknown }] of pairings.entries()) {
      for (const side of [a, b]) {
        const record = this.records[this.valueOf[side]];
        record.games += games;
        record.points += side === a ? points[at] : games - points[at];
        record.unknown += unknown;
      }
    }
    this.model = new BradleyTerry(
      size,
      this.valueOf.map((value) => [value]),
      pairings,
      adjusted,
    );
    [this.strengths] = centred([this.model.parameters], size);
    const { games, prior } = this.model.probes();
    this.errors = {
      games: centred(games, size),
      prior: centred(prior, size),
      groups: centred(this.groupErrors(), size),
    };
    this.inflation = names.map((_, at) => {
      const plain = meanSquare(this.errors.games, at) + meanSquare(this.errors.prior, at);
      return joint && plain > 0 ? Math.sqrt(Math.max(1, joint.varianceOf(at) / plain)) : 1;
    });
  }

  /** A value's strength in log-odds, or by how much it exceeds another's. */
  estimate(one: number, other?: number): EffectEstimate {
    const both = other === undefined ? [one] : [one, other];
    const { games, prior, groups } = this.errors;
    const seeds = Math.min(...both.map((at) => this.records[at].seeds));
    const samples = Math.min(seeds, groups.length);
    // The sandwich estimator, which allows for whatever luck a seed's games share.
    const between = samples > 1 ? (meanSquare(groups, one, other) * groups.length * samples) / (samples - 1) : 0;
    const blended = (seeds * between + PRIOR_SEEDS * meanSquare(games, one, other)) / (seeds + PRIOR_SEEDS);
    const [own, others = [0, 0]] = both.map((at) => this.unknownSpan(at));
    return {
      value: this.strengths[one] - (other === undefined ? 0 : this.strengths[other]),
      error: Math.sqrt(blended + meanSquare(prior, one, other)) * Math.max(...both.map((at) => this.inflation[at])),
      samples: samples + PRIOR_SEEDS,
      unknown: [own[0] + others[1], own[1] + others[0]],
    };
  }

  /** How far a value's unknown games could lower it, and raise it. One that may never have lost has no upper limit. */
  private unknownSpan(value: number): [down: number, up: number] {
    const { games, points, unknown } = this.records[value];
    if (games === 0) return [Infinity, Infinity];
    const share = points / games;
    // Against a mixed field, a rating moves further than the log-odds of its overall score.
    const slope = Math.max(1, (games * share * (1 - share)) / this.model.information[value]);
    const [down, up] = [-1, 1].map((way) => {
      const furthest = way * logOdds(share + (way * unknown) / games / 2);
      return furthest === Infinity ? Infinity : unknown === 0 ? 0 : slope * (furthest - way * logOdds(share));
    });
    return [down, up];
  }

  /** How far each group of seeds moves the ratings. It also counts each value's seeds. */
  private groupErrors(): Float64Array[] {
    const { encounters, records, valueOf: values, handicaps, model } = this;
    const affordable = Math.floor(GROUPS.timesPairings / Math.max(1, encounters.pairings.length));
    const count = Math.max(1, Math.min(encounters.seeds, GROUPS.most, Math.max(GROUPS.least, affordable)));
    const scores = Array.from({ length: count }, () => new Float64Array(records.length));
    const lastSeeds = new Int32Array(records.length).fill(-1);
    const add = (value: number, score: number, seed: number): void => {
      scores[seed % count][value] += score;
      if (lastSeeds[value] !== seed) records[value].seeds++;
      lastSeeds[value] = seed;
    };
    encounters.forEach((at, points, seed) => {
      const [{ a, b }, residual] = [encounters.pairings[at], points - handicaps[at] - model.chances[at]];
      add(values[a], residual, seed);
      add(values[b], -residual, seed);
    });
    return scores.map((own) => model.solve(own));
  }

  /** Where values were not given seats and players by turns, fits those too, so that no value gets their credit. */
  private fitWithSeatsAndPlayers(size: number): { handicaps: number[]; varianceOf(value: number): number } | undefined {
    const { sides, pairings } = this.encounters;
    const others = new Map<number | string, number>();
    const termOf = (key: number | string): number => {
      if (!others.has(key)) others.set(key, size + others.size);
      return others.get(key) as number;
    };
    const terms = sides.map(({ seat, player }, side) => [
      this.valueOf[side],
      ...[seat ?? [], player ?? []].flat().map(termOf),
    ]);
    if (others.size < 2) return undefined;
    const joint = new BradleyTerry(
      size + others.size,
      terms,
      pairings,
      pairings.map(({ points }) => points),
    );
    const [whole, ofValues] = [joint.strengths(), joint.strengths(joint.parameters.slice().fill(0, size))];
    const { games, prior } = joint.probes();
    const errors = [games, prior].map((own) => centred(own, size));
    return {
      // Half of what it would lose if the two changed places.
      handicaps: pairings.map(({ a, b }) => {
        const edge = ofValues[a] - ofValues[b];
        const favour = whole[a] - whole[b] - edge;
        return (logistic(edge + favour) - logistic(edge - favour)) / 2;
      }),
      varianceOf: (value) => meanSquare(errors[0], value) + meanSquare(errors[1], value),
    };
  }
}
