import type { Gate, SeedRange } from '../../batch/experiment/experiment.ts';
import type { Row } from '../gates/sample.ts';
import type { JudgedSample } from '../gates/versus.ts';
import { sum } from '../statistics/intervals.ts';
import { type Allowance, confirmationSeeds } from './allowance.ts';
import { holds, type Reading } from './candidate.ts';
import { Ledger } from './ledger.ts';
import { readingsOf } from './readings.ts';
import type { TuneCandidate, TuneRound } from './results.ts';
import { type Round, Search } from './search.ts';
import type { Space } from './space.ts';

export interface PlayedRound {
  /** By gate, with all the candidates' rows together. */
  samples: JudgedSample[][];
  /** The position, in the round, of the candidate that a row belongs to. */
  ownerOf(row: Row): number;
}

/** Keeps a search's books: turns games into readings, hands out unused seeds, and notes the path. */
export class Tuner {
  readonly search: Search;
  readonly path: TuneRound[] = [];
  private readonly ledger: Ledger;

  constructor(
    gates: readonly Gate[],
    private readonly space: Space,
    private readonly allowance: Allowance,
  ) {
    this.search = new Search(space, { plays: allowance.searchPlays, marginSeeds: allowance.marginSeeds });
    this.ledger = new Ledger(gates);
  }

  get gamesPlayed(): number {
    return this.path.at(-1)?.games ?? 0;
  }

  /** The next seeds that no round has played. */
  unusedSeeds(count: number): SeedRange {
    const first = this.allowance.firstSeed + sum(this.path.map(({ seeds }) => seeds));
    return [first, first + count - 1];
  }

  record(round: Round, { samples, ownerOf }: PlayedRound): void {
    const { search, ledger, allowance } = this;
    const played = search.record(round, ({ point, seeds }, index) =>
      readingsOf(
        ledger.add(point, samples, (row) => ownerOf(row) === index),
        seeds,
        allowance,
      ),
    );
    const { model, leader } = search.best;
    this.path.push({
      round: round.number,
      played: played.map((candidate) => search.candidates.indexOf(candidate)),
      seeds: round.seeds,
      games: this.gamesPlayed + round.seeds * played.length * allowance.gamesPerSeed,
      leader: search.candidates.indexOf(leader),
      set: this.space.setOf(leader.point),
      chance: Number(model.chance(leader.point).toFixed(4)),
    });
  }

  confirmationSeeds(): number {
    return confirmationSeeds(this.search.best.leader, this.allowance, this.gamesPlayed / this.allowance.gamesPerSeed);
  }

  /** The leader's readings over the search and the confirmation together. */
  recordConfirmation(samples: readonly JudgedSample[][], seeds: number): Reading[] {
    const { leader } = this.search.best;
    return readingsOf(
      this.ledger.add(leader.point, samples, () => true),
      leader.seeds + seeds,
      this.allowance,
    );
  }

  describeCandidates(): TuneCandidate[] {
    return this.search.candidates.map(({ point, seeds, readings }) => ({
      set: this.space.setOf(point),
      change: Number(sum(this.space.movesTo(point)).toFixed(6)),
      seeds,
      holds: holds({ readings }),
      gates: readings
        .filter(({ target }) => !target.isEligibility)
        .map(({ target: { gate, variant, group }, value, holds }) => ({ name: gate, variant, group, value, holds })),
    }));
  }
}
