import type { Crew } from '../../../sim/core/crew.ts';
import type { Task } from './task.ts';

// A board holds two pages of results, which rounds use by turns, and then the last round that each thread has posted.
// Nobody can begin round N + 2 until all have posted N + 1, and so have finished reading N.
const PAGE_NUMBERS = 2 ** 17;
const PAGES_BYTES = 2 * PAGE_NUMBERS * Float64Array.BYTES_PER_ELEMENT;

export function createBoard(size: number): SharedArrayBuffer {
  return new SharedArrayBuffer(PAGES_BYTES + size * Int32Array.BYTES_PER_ELEMENT);
}

function post(rounds: Int32Array, rank: number, round: number): void {
  Atomics.store(rounds, rank, round);
  Atomics.notify(rounds, rank);
}

/** Tells the others not to wait for a thread that has finished or died, by negating its last round, which still counts. */
export function leaveBoard(board: SharedArrayBuffer, rank: number): void {
  const rounds = new Int32Array(board, PAGES_BYTES);
  post(rounds, rank, ~Atomics.load(rounds, rank));
}

/** One thread's place in a crew. Any part that does not reach it, it works out for itself. */
export class Lockstep implements Crew {
  private readonly pages: Float64Array;
  private readonly rounds: Int32Array;
  private readonly size: number;
  private readonly rank: number;
  private round = 0;

  constructor({ board, size, rank }: NonNullable<Task['crew']>) {
    this.pages = new Float64Array(board, 0, 2 * PAGE_NUMBERS);
    this.rounds = new Int32Array(board, PAGES_BYTES);
    this.size = size;
    this.rank = rank;
  }

  divide(parts: number, work: (part: number) => readonly number[]): ArrayLike<number>[] {
    const { pages, size, rank } = this;
    const round = ++this.round;
    // A part's slot holds its length, and then its numbers if they fit.
    const slotLength = Math.floor(PAGE_NUMBERS / parts);
    const slotOf = (part: number): number => (round % 2) * PAGE_NUMBERS + part * slotLength;
    if (slotLength === 0) return Array.from({ length: parts }, (_, part) => work(part));

    const results: ArrayLike<number>[] = [];
    for (let part = rank; part < parts; part += size) {
      results[part] = work(part);
      pages[slotOf(part)] = results[part].length;
      if (results[part].length < slotLength) pages.set(results[part], slotOf(part) + 1);
    }
    post(this.rounds, rank, round);

    const hasPosted = Array.from({ length: size }, (_, other) => this.awaitRound(other));
    for (let part = 0; part < parts; part++) {
      const start = slotOf(part) + 1;
      const length = pages[start - 1];
      results[part] ??= hasPosted[part % size] && length < slotLength ? pages.slice(start, start + length) : work(part);
    }
    return results;
  }

  private awaitRound(rank: number): boolean {
    for (;;) {
      const posted = Atomics.load(this.rounds, rank);
      if (posted < 0) return ~posted >= this.round;
      if (posted >= this.round) return true;
      Atomics.wait(this.rounds, rank, posted);
    }
  }
}
