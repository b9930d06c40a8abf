import type { Gate, SeedRange } from '../../batch/experiment/experiment.ts';
import type { JudgedSample } from '../gates/measurement.ts';
import { sum } from '../statistics/intervals.ts';
import type { Row } from '../statistics/rows.ts';
import { type Allowance, freshSeeds } from './allowance.ts';
import { holds, type Observation } from './candidate.ts';
import { guardObservations, MOST_RISE } from './guards.ts';
import { Ledger } from './ledger.ts';
import { observationsOf, unprovenGates } from './observations.ts';
import type { TuneCandidate, TuneRound } from './results.ts';
import { type Round, Search } from './search.ts';
import { keyOf, type Point, type Space } from './space.ts';
import type { Evidence } from './verdict.ts';

/** A round as it is played. */
export interface PlannedRound extends Round {
  /** How many of its points are candidates. One more is the present values, which the guards measure from. */
  candidates: number;
  /** Set when the search is over, and these are fresh seeds beyond those of the stored confirmation. */
  isFresh?: boolean;
}

export interface PlayedRound {
  /** By gate, with all the candidates' rows together. */
  samples: JudgedSample[][];
  /** The position, in the round, of the candidate that a row belongs to. */
  ownerOf(row: Row): number;
}

/** Keeps a search's books: turns games into observations, hands out unused seeds, and notes the path. */
export class Tuner {
  readonly search: Search;
  readonly path: TuneRound[] = [];
  private readonly ledger: Ledger;
  /** The leader's games since the search ended. */
  private readonly fresh: Ledger;
  private freshPlayed = 0;

  constructor(
    gates: readonly Gate[],
    private readonly space: Space,
    private readonly allowance: Allowance,
  ) {
    this.search = new Search(space, { plays: allowance.searchPlays, marginSeeds: allowance.marginSeeds });
    this.ledger = new Ledger(gates);
    this.fresh = new Ledger(gates);
  }

  get gamesPlayed(): number {
    return this.path.at(-1)?.games ?? 0;
  }

  /** The next seeds that no round has played. */
  unusedSeeds(count: number): SeedRange {
    const first = this.allowance.firstSeed + sum(this.path.map(({ seeds }) => seeds));
    return [first, first + count - 1];
  }

  /** Undefined once only the confirmation is left. */
  nextRound(): PlannedRound | undefined {
    if (this.freshPlayed > 0) return undefined;
    const round = this.search.nextRound();
    if (!round) return this.path.length > 0 ? this.freshRound() : undefined;
    const { points, seeds } = round;
    const { present } = this.space;
    const candidates = points.length;
    const isGuarded =
      this.path.length === 0 ||
      this.search.best.leader.observations.some(({ shares }) => shares && shares.to > MOST_RISE);
    if (!isGuarded || points.some((point) => keyOf(point) === keyOf(present))) return { ...round, candidates };
    const shared = Math.floor((seeds * candidates) / (candidates + 1));
    return { ...round, candidates, points: [...points, present], seeds: shared };
  }

  record(round: PlannedRound, { samples, ownerOf }: PlayedRound): void {
    const { search, allowance } = this;
    for (const [index, point] of round.points.entries())
      this.ledger.add(point, samples, (row) => ownerOf(row) === index);
    if (round.isFresh) {
      this.fresh.add(round.points[0], samples);
      this.freshPlayed = round.seeds;
    }
    const own = { ...round, points: round.points.slice(0, round.candidates) };
    const played = round.isFresh ? [search.best.leader] : search.record(own, (point) => this.observationsAt(point));
    const { model, leader } = search.best;
    this.path.push({
      round: round.number,
      played: played.map((candidate) => search.candidates.indexOf(candidate)),
      seeds: round.seeds,
      games: this.gamesPlayed + round.seeds * round.points.length * allowance.gamesPerSeed,
      leader: search.candidates.indexOf(leader),
      set: this.space.setOf(leader.point),
      chance: Number(model.chance(leader.point).toFixed(4)),
    });
  }

  confirmationSeeds(): number {
    const { allowance } = this;
    return allowance.isSizeFixed ? allowance.ownSeeds : this.freshSeeds();
  }

  recordConfirmation(samples: readonly JudgedSample[][]): Evidence {
    const { point } = this.search.best.leader;
    for (const ledger of [this.ledger, this.fresh]) ledger.add(point, samples);
    return {
      overall: this.observationsAt(point),
      unproven: unprovenGates(this.fresh.samplesOf(point), this.allowance),
    };
  }

  describeCandidates(): TuneCandidate[] {
    return this.search.candidates.map(({ point, seeds, observations }) => ({
      set: this.space.setOf(point),
      change: Number(sum(this.space.movesTo(point)).toFixed(6)),
      seeds,
      holds: holds({ observations }),
      gates: observations
        .filter(({ target }) => target.kind === 'gate')
        .map(({ target: { gate, variant, group }, value, holds }) => ({ name: gate, variant, group, value, holds })),
    }));
  }

  private freshSeeds(): number {
    return freshSeeds(this.search.best.leader, this.allowance, this.gamesPlayed / this.allowance.gamesPerSeed);
  }

  /** A confirmation of the experiment's own size may be too small to rule out luck. */
  private freshRound(): PlannedRound | undefined {
    const seeds = this.freshSeeds() - this.confirmationSeeds();
    const points = [this.search.best.leader.point];
    return seeds > 0 ? { number: this.path.length + 1, points, seeds, candidates: 1, isFresh: true } : undefined;
  }

  private observationsAt(point: Point): Observation[] {
    const own = this.ledger.samplesOf(point);
    return [
      ...observationsOf(own, this.allowance),
      ...guardObservations(own, this.ledger.samplesOf(this.space.present)),
    ];
  }
}
