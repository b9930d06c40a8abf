// What players who want to win would make of a field: its equilibrium, cycles and dominated values, each beyond luck.
import { normalCritical } from '../statistics/distributions.ts';
import { sharedAmong } from '../statistics/effects.ts';
import { type Constraint, equilibrium, mostEvenMix } from '../statistics/equilibrium.ts';
import { nominalConfidence } from '../statistics/sequential.ts';
import type { Encounters } from './encounters.ts';
import { Payoffs, type Standing } from './payoffs.ts';
import { Ratings } from './ratings.ts';

/** The chance that a fair game's equilibrium is uneven, and that luck alone gives some pair a winner. */
const RISK = { mix: 0.035, pairs: 0.05 };
/** A rival may do this much worse against some opponent, and still dominate. */
const LEAST_EDGE = 0.02;
/** The margins depend on the mix, so it is found again with its own, until it settles. */
const MOST_ROUNDS = 12;
const SETTLED = 1e-3;
/** The search for a false discovery rate ends once a step keeps this share of the discoveries. */
const STEP_DOWN = 0.95;
/** The most values in the exact equilibrium that says which are beaten. */
const MOST_IN_CORE = 64;
/** A value is rare if it has fewer seeds than this, and the upper quartile of the values has this many times more. */
const RARE = { seeds: 30, times: 4, quantile: 0.75 };
/** Cycles and rivals are looked for among this many opponents of each value. */
const MOST_RIVALS = 64;

const beyondDoubt = ({ margin, unknown }: Standing): number => margin + unknown;

export class Metagame {
  readonly ratings: Ratings;
  readonly payoffs: Payoffs;

  /** @param analyses The seed counts of the interim analyses, which share each risk. */
  constructor(
    readonly encounters: Encounters,
    readonly names: readonly string[],
    private readonly analyses: readonly number[] = [],
  ) {
    this.ratings = new Ratings(encounters, names);
    this.payoffs = new Payoffs(encounters, this.ratings);
  }

  /** The confidence at which each of so many tests must hold. */
  confidenceAmong(tests: number, risk: number): number {
    return nominalConfidence(sharedAmong(1 - risk, tests), this.analyses, this.encounters.seeds);
  }

  /**
   * The most even mix that the games cannot tell from an equilibrium: no value beats it beyond luck, and none that it
   * plays loses to it beyond luck. That is a maximum-entropy ε-equilibrium, in which ε is each value's sampling error.
   * @param favoured A value that is given all of its unknown games, or with a sign of -1 none.
   */
  mix(risk = RISK.mix, favoured?: { value: number; sign: number }): { shares: number[]; beaten: number[] } {
    const { size } = this.payoffs;
    const edges = favoured ? this.tilted(favoured.value, favoured.sign) : this.payoffs.edges;
    const confidence = this.confidenceAmong(size === 2 ? 1 : size, risk);
    const against = (mix: readonly number[], level = confidence): Standing[] =>
      this.payoffs.against(mix, level, edges).map((own) => (favoured ? { ...own, unknown: 0 } : own));
    const spread = (values: readonly number[], shares: readonly number[]): number[] => {
      const mix = new Array<number>(size).fill(0);
      for (const [at, value] of values.entries()) mix[value] = shares[at];
      return mix;
    };

    const even = new Array<number>(size).fill(1 / size);
    const countUneven = (level: number): number =>
      against(even, level).filter((own) => Math.abs(own.edge) > beyondDoubt(own)).length;
    // In a large field many values may differ, though none does beyond all doubt (Benjamini and Hochberg's step-up).
    let [uneven, screening] = [size, confidence];
    for (let before = Infinity; uneven > 0 && uneven < STEP_DOWN * before; ) {
      if (size > MOST_IN_CORE) screening = this.confidenceAmong(size / uneven, risk);
      [before, uneven] = [size > MOST_IN_CORE ? uneven : 0, countUneven(screening)];
    }
    if (uneven === 0) return { shares: even, beaten: [] };

    // A double oracle: from the best value on, whatever beats the core's equilibrium most surely joins it.
    const lead = (own: Standing): number => own.edge - beyondDoubt(own);
    const best = (all: Standing[]): number => all.reduce((top, own, at) => (lead(own) > lead(all[top]) ? at : top), 0);
    const core = [best(against(even))];
    let [coreMix, toCore]: [number[], Standing[]] = [[], []];
    for (;;) {
      coreMix = spread(core, equilibrium(core.map((row) => core.map((column) => edges[row][column]))));
      toCore = against(coreMix);
      const next = best(toCore);
      if (lead(toCore[next]) <= 0 || core.includes(next) || core.length === MOST_IN_CORE) break;
      core.push(next);
    }
    const screened = against(coreMix, screening);
    const isBeaten = (value: number): boolean => -screened[value].edge > beyondDoubt(screened[value]) + 1e-6;
    const rare = new Set(this.rare().filter((value) => !core.includes(value)));
    const viable = [...edges.keys()].filter((value) => !isBeaten(value) && !rare.has(value));
    const rows = edges.map((row) => Float32Array.from(viable, (column) => row[column]));
    const turned = viable.map((value) => rows[value].map((edge) => -edge));

    let shares = spread(
      viable,
      viable.map(() => 1 / viable.length),
    );
    for (let round = 0, moved = 1; round < MOST_ROUNDS && moved > SETTLED; round++) {
      const [before, slack] = [shares, against(shares).map(beyondDoubt)];
      // The core's equilibrium meets every constraint, so some mix always does.
      const constraints: Constraint[] = [
        ...rows.map((weights, value) => ({ weights, limit: Math.max(slack[value], toCore[value].edge) })),
        ...viable.map((value, at) => ({ weights: turned[at], limit: Math.max(slack[value], -toCore[value].edge) })),
      ];
      shares = spread(viable, mostEvenMix(viable.length, constraints));
      moved = shares.reduce((most, share, at) => Math.max(most, Math.abs(share - before[at])), 0);
    }
    return { shares, beaten: [...edges.keys()].filter(isBeaten) };
  }

  /** The values with far fewer games than the rest. Nothing could show them beaten, so that earns them no share. */
  rare(): number[] {
    const seeds = this.ratings.records.map((record) => record.seeds);
    const usual = seeds.toSorted((a, b) => a - b)[Math.floor(RARE.quantile * (seeds.length - 1))];
    return [...seeds.keys()].filter((value) => seeds[value] < Math.min(RARE.seeds, usual / RARE.times));
  }

  /** The most that any value could truly score over a half against a mix, and which one that is. */
  exploitability(shares: readonly number[], confidence: number): Standing & { value: number } {
    return this.payoffs
      .against(shares, confidence)
      .map((own, value) => ({ ...own, value, edge: Math.min(0.5, own.edge + beyondDoubt(own)) }))
      .reduce((most, own) => (own.edge > most.edge ? own : most));
  }

  /** For each value, those that it beats beyond luck, the surest first. */
  victims(): number[][] {
    const { meetings, met, edges } = this.payoffs;
    const critical = normalCritical(this.confidenceAmong(meetings.length, RISK.pairs));
    return met.map((own, value) =>
      [...own]
        .map(([other, { unknown, nullError }]) => ({ other, score: (edges[value][other] - unknown) / nullError }))
        .filter(({ score }) => score > critical)
        .sort((a, b) => b.score - a.score)
        .map(({ other }) => other),
    );
  }

  /** For each value that lies on a cycle, a shortest one through it. Each beats the next, and the last the first. */
  cycles(): number[][] {
    const victims = this.victims().map((own) => own.slice(0, MOST_RIVALS));
    const found = new Map<string, number[]>();
    for (const start of victims.keys()) {
      // Breadth-first search. A map is visited in the order of insertion, also as it grows.
      const paths = new Map([[start, [start]]]);
      for (const [value, path] of paths) {
        if (victims[value].includes(start)) {
          const first = path.indexOf(Math.min(...path));
          const cycle = [...path.slice(first), ...path.slice(0, first)];
          found.set(cycle.join(), cycle);
          break;
        }
        for (const next of victims[value]) if (!paths.has(next)) paths.set(next, [...path, next]);
      }
    }
    return [...found.values()].sort((a, b) => a.length - b.length);
  }

  /**
   * Of the values that the equilibrium beats, those for which one rival, or the equilibrium itself, does as well against
   * every opponent. All of those must be shown, so each test may take the whole risk (intersection–union).
   */
  dominated({ shares, beaten }: ReturnType<Metagame['mix']>): number[] {
    const { edges, met, size } = this.payoffs;
    const critical = normalCritical(0.9);
    const isComplete = (value: number): boolean => met[value].size === size - 1;
    const victims = this.victims();
    const dominates = (rivals: readonly (readonly [value: number, share: number])[], value: number): boolean =>
      edges.every((_, opponent) => {
        let [gain, variance, unknown] = [0, 0, 0];
        for (const [own, weight] of [...rivals, [value, -1]]) {
          const meeting = met[own].get(opponent);
          gain += weight * edges[own][opponent];
          variance += (weight * (meeting?.error ?? 0)) ** 2;
          unknown += Math.abs(weight) * (meeting?.unknown ?? 0);
        }
        return gain - critical * Math.sqrt(variance) - unknown > -LEAST_EDGE;
      });
    const mixed = [...shares.entries()].filter(([, share]) => share > 0);
    return beaten.filter((value) => {
      const betters = [...victims.keys()].filter((rival) => victims[rival].includes(value));
      return [mixed, ...betters.map((rival) => [[rival, 1] as const])].some(
        (rivals) => isComplete(value) && rivals.every(([rival]) => isComplete(rival)) && dominates(rivals, value),
      );
    });
  }

  private tilted(value: number, sign: number): Float32Array[] {
    const { edges, met } = this.payoffs;
    const { games, unknown } = this.ratings.records[value];
    const tilted = edges.map((row) => row.slice());
    for (const other of edges.keys()) {
      if (other === value) continue;
      tilted[value][other] += sign * (met[value].get(other)?.unknown ?? unknown / games / 2);
      tilted[other][value] = -tilted[value][other];
    }
    return tilted;
  }
}
