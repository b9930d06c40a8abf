// The plain figures of each name: how often a seat has it, and how those seats do.
import { type Interval, wilsonInterval } from '../statistics/intervals.ts';
import { AT_THE_END, DEALT, type Holdings } from './holdings.ts';
import type { Selection } from './lifts.ts';

/** The seeds' worth of "all rows of a seed agree" with which a design effect starts. */
const PRIOR_SEEDS = 4;
export const EXAMPLE_SEEDS = 20;

/** A share whose rows come seed by seed, kept as the few sums that give its variance between seeds. */
export class ClusteredShare {
  seeds = 0;
  hits = 0;
  rows = 0;
  private hitSquares = 0;
  private products = 0;
  private rowSquares = 0;

  add(hits: number, rows: number): void {
    this.seeds++;
    this.hits += hits;
    this.rows += rows;
    this.hitSquares += hits * hits;
    this.products += hits * rows;
    this.rowSquares += rows * rows;
  }

  /** Takes in the seeds that had no hit, from a share that has all the seeds' rows. */
  over(all: ClusteredShare): this {
    return Object.assign(this, { seeds: all.seeds, rows: all.rows, rowSquares: all.rowSquares });
  }

  get value(): number {
    return this.hits / this.rows;
  }

  /** Wilson's interval, on Kish's effective sample size. */
  intervalAt(confidence: number): Interval {
    const { value, seeds, rows } = this;
    const most = value * (1 - value) * this.rowSquares;
    const variance = this.hitSquares - 2 * value * this.products + value * value * this.rowSquares;
    const informative = seeds * Math.min(1, 4 * value * (1 - value));
    const ratio =
      (informative * (most > 0 ? Math.min(1, variance / most) : 1) + PRIOR_SEEDS) / (informative + PRIOR_SEEDS);
    return wilsonInterval(value, Math.min(rows, (rows * rows) / this.rowSquares / ratio), confidence);
  }
}

export class Rates {
  readonly picks = new ClusteredShare();
  readonly points = new ClusteredShare();
  /** How far the games whose winner is unknown could lower the sum of its points, and raise it. */
  readonly unknown = [0, 0];
  /** How many sides first had it on each turn. */
  readonly turns = new Map<number, number>();
  /** Of the sides that had it: all, those that got it on the last turn, in the second half of play, and that won. */
  readonly sides = { all: 0, atTheEnd: 0, late: 0, won: 0 };
  /** The first few seeds on which a side won with it, and lost with it. */
  readonly examples = { won: [] as number[], lost: [] as number[] };

  get medianTurn(): number | null {
    let passed = 0;
    for (const [turn, count] of [...this.turns].sort(([a], [b]) => a - b)) {
      passed += count;
      if (2 * passed >= this.sides.all) return turn;
    }
    return null;
  }
}

export function ratesOf({ games, sides, held, names: all }: Holdings, { games: chosen, names }: Selection): Rates[] {
  const rates = names.map(() => new Rates());
  const byName = new Array<Rates | undefined>(all.length);
  for (const [at, name] of names.entries()) byName[name] = rates[at];
  const [everybody, ofSeed] = [new ClusteredShare(), new Map<Rates, [seats: number, points: number]>()];
  let seats = 0;
  for (const [at, game] of chosen.entries()) {
    const seed = games.seed.values[game];
    for (let side = games.sides.values[game]; side < games.sides.values[game + 1]; side++) {
      const points = sides.points.values[side];
      seats += sides.seats.values[side];
      for (let place = sides.held.values[side]; place < sides.held.values[side + 1]; place++) {
        const own = byName[held.name.values[place]];
        if (!own) continue;
        const [owners, turn, arrival] = [held.seats.values[place], held.turn.values[place], held.arrival.values[place]];
        const sums = ofSeed.get(own);
        if (sums) [sums[0], sums[1]] = [sums[0] + owners, sums[1] + owners * points];
        else ofSeed.set(own, [owners, owners * points]);
        own.turns.set(turn, (own.turns.get(turn) ?? 0) + 1);
        own.sides.all++;
        own.sides.won += Number(points === 1);
        own.sides.atTheEnd += Number(arrival === AT_THE_END);
        own.sides.late += Number(arrival !== DEALT && 2 * turn > games.turns.values[game]);
        if (games.isUnknown.values[game]) {
          own.unknown[0] += owners * points;
          own.unknown[1] += owners * (1 - points);
        }
        const examples = points === 1 ? own.examples.won : own.examples.lost;
        if (examples.length < EXAMPLE_SEEDS && points !== 0.5 && examples.at(-1) !== seed) examples.push(seed);
      }
    }
    if (games.seed.values[chosen[at + 1]] === seed) continue;
    for (const [own, [owners, points]] of ofSeed) {
      own.picks.add(owners, seats);
      own.points.add(points, owners);
    }
    everybody.add(0, seats);
    ofSeed.clear();
    seats = 0;
  }
  for (const { picks } of rates) picks.over(everybody);
  return rates;
}
