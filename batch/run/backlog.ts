import type { Timing } from '../runner/job.ts';
import type { PlannedMatch } from './plan.ts';

const MOST_MATCHES_PER_JOB = 2048;
/** A few quick matches say little about the next, so jobs grow by steps. */
const GROWTH = 4;
const MOST_MATCHES_REORDERED = 1000;

/**
 * The matches that are yet to be sent. They go in planned order, so that a partial batch has all its variants, until
 * near the end. There the slowest variants go first, and the quick ones fill the gaps that they leave.
 */
export class Backlog {
  private readonly millisecondsPerMatch = new Map<string, number>();
  private readonly endLength: number;
  /** Matches that were drawn but not sent, the next one last. */
  private readonly drawn: PlannedMatch[] = [];
  private largestJob = 1;

  constructor(
    private readonly matches: Iterator<PlannedMatch>,
    public remaining: number,
  ) {
    this.endLength = Math.min(remaining / 2, MOST_MATCHES_REORDERED);
  }

  learn(timings: readonly Timing[]): void {
    let jobSize = 0;
    for (const { variant, matches, milliseconds } of timings) {
      // Recent jobs count most, because a game gets faster as it warms up.
      const mean = milliseconds / matches;
      this.millisecondsPerMatch.set(variant, (mean + (this.millisecondsPerMatch.get(variant) ?? mean)) / 2);
      jobSize += matches;
    }
    this.largestJob = Math.min(Math.max(this.largestJob, GROWTH * jobSize), MOST_MATCHES_PER_JOB);
  }

  /** At least one match, and up to `most` if they should fit in `milliseconds`. */
  take(milliseconds: number, most: number): PlannedMatch[] {
    if (this.remaining <= this.endLength) this.putSlowestFirst();
    const job: PlannedMatch[] = [];
    let expected = 0;
    while (job.length < Math.min(most, this.largestJob) && this.remaining > 0) {
      const match: PlannedMatch = this.drawn.pop() ?? this.matches.next().value;
      expected += this.costOf(match);
      if (job.length > 0 && expected > milliseconds) {
        this.drawn.push(match);
        break;
      }
      job.push(match);
      this.remaining--;
    }
    return job;
  }

  /** A variant of which no match has finished may be the slowest of all. */
  private costOf({ variant }: PlannedMatch): number {
    return this.millisecondsPerMatch.get(variant) ?? Number.MAX_VALUE;
  }

  private putSlowestFirst(): void {
    while (this.drawn.length < this.remaining) this.drawn.push(this.matches.next().value);
    this.drawn.sort((a, b) => this.costOf(a) - this.costOf(b) || b.id - a.id);
  }
}
