import type { Random } from '../../sim/core/random.ts';
import type { Action, Seat } from '../../sim/core/rules.ts';
import { compareProofs, type Proof } from './proof.ts';
import { allBest } from './search-rules.ts';
import type { Node, Tree } from './tree.ts';

/** Actions with this share of the most visits are estimated well enough to be compared by their means. */
const WELL_VISITED = 0.75;
/** In a mixed strategy, a weight under this share of the greatest is what exploration left, and is dropped. */
const LEAST_WEIGHT = 0.05;

/** What one tree, or several together, learnt about each of a seat's legal actions. */
export class RootStatistics {
  readonly visits: number[];
  readonly rewards: number[];
  /** At a simultaneous move, the average strategy. */
  readonly weights: number[];
  /** The proofs of the states that the actions lead to. */
  readonly proofs: (Proof | undefined)[];
  /** Over all playouts: the sum of their numbers of actions, and of the squares of the seat's rewards. */
  lengths = 0;
  squares = 0;
  /** 1 if any playout was cut off by the rollout limit, any differed from another, or the game gave payoffs. */
  isCutOff = 0;
  isVaried = 0;
  hasPayoffs = 0;

  constructor(
    readonly actions: readonly Action[],
    readonly seat: Seat,
  ) {
    this.visits = actions.map(() => 0);
    this.rewards = actions.map(() => 0);
    this.weights = actions.map(() => 0);
    this.proofs = actions.map(() => undefined);
  }

  get playouts(): number {
    return this.visits.reduce((sum, visits) => sum + visits, 0);
  }

  /** Sums of rewards round differently in another order, so trees are added in the order of their numbers. */
  addChild(tree: Tree, child: Node, weight = 0): void {
    const index = this.actions.indexOf(tree.action[child]);
    if (index < 0) return;
    this.visits[index] += tree.visits[child];
    this.rewards[index] += tree.reward[child];
    this.weights[index] += weight;
    this.proofs[index] ??= tree.proofs.get(child);
  }

  /** The form in which statistics cross threads. */
  toNumbers(): number[] {
    const byAction = this.proofs.flatMap((proof, index) => [
      ...[this.visits, this.rewards, this.weights].map((column) => column[index]),
      ...(proof ? [proof.rewards.length, proof.length, ...proof.rewards] : [0]),
    ]);
    return [this.lengths, this.squares, this.isCutOff, this.isVaried, this.hasPayoffs, ...byAction];
  }

  addNumbers(numbers: ArrayLike<number>): void {
    let at = 0;
    const next = (): number => numbers[at++];
    this.lengths += next();
    this.squares += next();
    this.isCutOff |= next();
    this.isVaried |= next();
    this.hasPayoffs |= next();
    for (let index = 0; index < this.actions.length; index++) {
      for (const column of [this.visits, this.rewards, this.weights]) column[index] += next();
      const seats = next();
      if (seats === 0) continue;
      const proof = { length: next(), rewards: Array.from({ length: seats }, next) };
      this.proofs[index] ??= proof;
    }
  }

  /** Whether proofs alone decide: all the actions have one, or one is a win. */
  get isSolved(): boolean {
    return this.proofs.every(Boolean) || this.proofs.some((proof) => this.isWin(proof));
  }

  /** Whether more proofs could not change the choice: all the actions have one, or one wins at once. */
  get isSettled(): boolean {
    const wins = this.proofs.filter((proof) => this.isWin(proof));
    return wins.length > 0 ? wins.some((proof) => proof?.length === 0) : this.proofs.every(Boolean);
  }

  /** The action to play. Mixed strategies and ties draw from `stream`, so names and list order never matter. */
  best(stream: Random): Action {
    const candidates = this.weights.some((weight) => weight > 0) ? [this.drawMixed(stream)] : this.bestIndices();
    return this.actions[candidates[candidates.length > 1 ? stream.int(candidates.length) : 0]];
  }

  private isWin(proof: Proof | undefined): boolean {
    return !this.hasPayoffs && proof !== undefined && proof.rewards[this.seat] >= 1;
  }

  private meanOf(index: number): number {
    return this.visits[index] > 0 ? this.rewards[index] / this.visits[index] : -Number.MAX_VALUE;
  }

  private bestIndices(): number[] {
    const { visits, seat } = this;
    const proofs = this.proofs as Proof[];
    const indices = [...visits.keys()];
    const byMean = (a: number, b: number): number => this.meanOf(a) - this.meanOf(b);
    const proven = indices.filter((index) => proofs[index]);
    const open = indices.filter((index) => !proofs[index]);
    // Among equal proofs, the playouts show where a weaker rival is likeliest to go wrong.
    const bestProven = (): number[] =>
      allBest(proven, (a, b) => compareProofs(proofs[a], proofs[b], seat) || byMean(a, b));
    if (this.isSolved) return bestProven();
    const mostVisits = open.reduce((most, index) => Math.max(most, visits[index]), 0);
    const bestOpen = allBest(
      open.filter((index) => visits[index] >= WELL_VISITED * mostVisits),
      byMean,
    );
    const isBetter = (index: number): boolean => {
      const reward = proofs[index].rewards[seat];
      return (reward > 0 || this.hasPayoffs === 1) && reward > this.meanOf(bestOpen[0]);
    };
    return proven.some(isBetter) ? bestProven() : bestOpen;
  }

  private drawMixed(stream: Random): number {
    const least = LEAST_WEIGHT * this.weights.reduce((most, weight) => Math.max(most, weight));
    const weights = this.weights.map((weight) => (weight < least ? 0 : weight));
    let left = stream.float() * weights.reduce((sum, weight) => sum + weight);
    const index = weights.findIndex((weight) => {
      left -= weight;
      return left < 0;
    });
    return index < 0 ? weights.findLastIndex((weight) => weight > 0) : index;
  }
}
