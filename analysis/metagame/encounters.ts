// Games as paired comparisons, which is all that ratings and the equilibrium need of them.
import { NumberList, wholeNumbers } from '../statistics/design.ts';

/** A value as one seat played it. Where the design balances seats or players, they are left out. */
export interface Side {
  name: string;
  seat?: number;
  player?: string;
}

/** Two sides, and all their comparisons. */
export interface Pairing {
  a: number;
  b: number;
  games: number;
  /** Those of `a`, with each unknown ending as a draw. */
  points: number;
  unknown: number;
}

const MOST_SIDES = 2 ** 26;

export class Encounters {
  readonly sides: Side[] = [];
  readonly pairings: Pairing[] = [];
  /** For each comparison, its pairing and twice the points of that one's `a`. */
  private readonly pairingOf = wholeNumbers();
  private readonly halves = new NumberList(new Uint8Array(0));
  /** Where each seed's comparisons begin. */
  private readonly starts = wholeNumbers();
  private readonly sideIds = new Map<string, number>();
  private readonly pairingIds = new Map<number, number>();
  private lastSeed = Number.NaN;
  /** The games that compare any two values, and the most seats in one. */
  games = 0;
  seats = 0;

  get seeds(): number {
    return this.starts.length;
  }

  /**
   * Adds a game, in the order of seeds. Two seats are compared whatever the outcome. Among more, a winner is compared
   * with each loser, since the odds between two entrants do not depend on the rest (Luce's choice axiom).
   * @param sides By seat. One that is undefined takes no part.
   */
  addGame(seed: number, sides: readonly (Side | undefined)[], points: readonly number[], isUnknown = false): void {
    const before = this.halves.length;
    const ids = sides.map((side) => (side ? this.idOf(side) : -1));
    for (let one = 0; one < sides.length; one++) {
      for (let other = 0; other < sides.length; other++) {
        if (ids[one] < 0 || ids[one] >= ids[other] || sides[one]?.name === sides[other]?.name) continue;
        if (sides.length > 2 && points[one] === points[other] && !isUnknown) continue;
        this.add(ids[one], ids[other], 1 + Math.sign(points[one] - points[other]), isUnknown);
      }
    }
    if (this.halves.length === before) return;
    if (seed !== this.lastSeed) this.starts.push(before);
    [this.lastSeed, this.games, this.seats] = [seed, this.games + 1, Math.max(this.seats, sides.length)];
  }

  /** Visits every comparison, with the position of its seed, and says when each seed ends. */
  forEach(visit: (pairing: number, points: number, seed: number) => void, endSeed?: () => void): void {
    const [starts, pairings, halves] = [this.starts.values, this.pairingOf.values, this.halves.values];
    for (let seed = 0; seed < this.seeds; seed++) {
      const end = seed + 1 < this.seeds ? starts[seed + 1] : this.halves.length;
      for (let at = starts[seed]; at < end; at++) visit(pairings[at], halves[at] / 2, seed);
      endSeed?.();
    }
  }

  private idOf(side: Side): number {
    const key =
      side.seat === undefined && side.player === undefined ? side.name : `${side.seat}\0${side.player}\0${side.name}`;
    if (!this.sideIds.has(key)) this.sideIds.set(key, this.sides.push(side) - 1);
    return this.sideIds.get(key) as number;
  }

  private add(a: number, b: number, halves: number, isUnknown: boolean): void {
    const key = a * MOST_SIDES + b;
    let id = this.pairingIds.get(key);
    if (id === undefined) {
      id = this.pairings.push({ a, b, games: 0, points: 0, unknown: 0 }) - 1;
      this.pairingIds.set(key, id);
    }
    const pairing = this.pairings[id];
    pairing.games++;
    pairing.points += halves / 2;
    pairing.unknown += Number(isUnknown);
    this.pairingOf.push(id);
    this.halves.push(halves);
  }
}
