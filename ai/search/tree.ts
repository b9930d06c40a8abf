import type { Action, Seat } from '../../sim/core/rules.ts';
import { type Proof, proofByChoice } from './proof.ts';
import type { Rewards } from './rewards.ts';

/** An index into a tree's columns. */
export type Node = number;

export const ROOT: Node = 0;
export const NO_NODE: Node = -1;
export const UNEXPANDED = -1;

const FIRST_CAPACITY = 1024;

/** A column with room for `capacity` nodes. */
export function widened<Column extends Int32Array | Float64Array>(column: Column, capacity: number): Column {
  if (column.length >= capacity) return column;
  const wider = new (column.constructor as new (length: number) => Column)(capacity);
  wider.set(column);
  return wider;
}

/** A search tree in columns. It serves one search after another, and allocates only to outgrow all earlier ones. */
export class Tree {
  size = 0;
  parent = new Int32Array(FIRST_CAPACITY);
  /** The action that leads to a node, and the seat that takes it. A node's rewards are that seat's. */
  action = new Int32Array(FIRST_CAPACITY);
  seat = new Int32Array(FIRST_CAPACITY);
  visits = new Int32Array(FIRST_CAPACITY);
  reward = new Float64Array(FIRST_CAPACITY);
  /** Reward / visits and 1 / √visits, which selection reads often. A proven node has its exact reward, and 0. */
  mean = new Float64Array(FIRST_CAPACITY);
  uncertainty = new Float64Array(FIRST_CAPACITY);
  /** How many actions a node has, once that is known. */
  childCount = new Int32Array(FIRST_CAPACITY);

  /** Closed loop only: a node's children lie side by side, the tried ones first. */
  firstChild = new Int32Array(FIRST_CAPACITY);
  triedCount = new Int32Array(FIRST_CAPACITY);
  /** Open loop only: in how many of its parent's visits a node's action was legal, and the last of those visits. */
  offers = new Int32Array(FIRST_CAPACITY);
  lastOffer = new Int32Array(FIRST_CAPACITY);

  readonly proofs = new Map<Node, Proof>();
  private readonly provenChildren = new Map<Node, Proof[]>();

  /** Leaves only an unvisited root. */
  clear(): void {
    this.size = 0;
    this.proofs.clear();
    this.provenChildren.clear();
    this.add(NO_NODE, 0, 0);
  }

  add(parent: Node, seat: Seat, action: Action): Node {
    if (this.size === this.parent.length) this.grow();
    const node = this.size++;
    this.parent[node] = parent;
    this.seat[node] = seat;
    this.action[node] = action;
    this.visits[node] = 0;
    this.reward[node] = 0;
    this.uncertainty[node] = 1;
    this.childCount[node] = UNEXPANDED;
    return node;
  }

  isProven(node: Node): boolean {
    return this.uncertainty[node] === 0;
  }

  /** Credits one playout, given as each seat's reward, to a node and those above it, short of `top`. */
  backUp(leaf: Node, rewards: Float64Array, top = ROOT): void {
    const { parent, seat, visits, reward, mean, uncertainty } = this;
    for (let node = leaf; node !== top; node = parent[node]) {
      const share = 1 / ++visits[node];
      reward[node] += rewards[seat[node]];
      mean[node] = reward[node] * share;
      uncertainty[node] = Math.sqrt(share);
    }
  }

  /**
   * MCTS-Solver (Winands, Björnsson and Saito, 2008): a node is proven once one of its children is a win for the mover,
   * or all of them are proven. The root waits for all, or for a win in one, since another win may be quicker.
   * @param depth How many actions lead to the leaf.
   */
  prove(leaf: Node, leafProof: Proof, depth: number, rewards: Rewards): void {
    let proof = leafProof;
    for (let node = leaf, above = depth; ; node = this.parent[node], above--) {
      const isNew = !this.proofs.has(node);
      const mover = this.seat[node];
      this.proofs.set(node, proof);
      this.mean[node] = rewards.discounted(proof.rewards[mover], above + proof.length);
      this.uncertainty[node] = 0;
      if (node === ROOT) return;
      const parent = this.parent[node];
      const proven = this.provenChildren.get(parent) ?? [];
      if (isNew) proven.push(proof);
      this.provenChildren.set(parent, proven);
      const decides = rewards.isWin(proof.rewards, mover) && (parent !== ROOT || proof.length === 0);
      if (!decides && proven.length !== this.childCount[parent]) return;
      proof = proofByChoice(proven, mover);
    }
  }

  private grow(): void {
    const capacity = 2 * this.size;
    this.parent = widened(this.parent, capacity);
    this.action = widened(this.action, capacity);
    this.seat = widened(this.seat, capacity);
    this.visits = widened(this.visits, capacity);
    this.reward = widened(this.reward, capacity);
    this.mean = widened(this.mean, capacity);
    this.uncertainty = widened(this.uncertainty, capacity);
    this.childCount = widened(this.childCount, capacity);
    this.firstChild = widened(this.firstChild, capacity);
    this.triedCount = widened(this.triedCount, capacity);
    this.offers = widened(this.offers, capacity);
    this.lastOffer = widened(this.lastOffer, capacity);
  }
}
