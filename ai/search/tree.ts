import type { Action, Seat } from '../../sim/core/rules.ts';

/** An index into a tree's columns. */
export type Node = number;

export const ROOT: Node = 0;
export const NO_NODE: Node = -1;
export const UNEXPANDED = -1;

const FIRST_CAPACITY = 1024;

function widened<Column extends Int32Array | Float64Array>(column: Column, capacity: number): Column {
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
  /** Reward / visits and 1 / √visits. Selection reads them far more often than they change. */
  mean = new Float64Array(FIRST_CAPACITY);
  uncertainty = new Float64Array(FIRST_CAPACITY);

  /** Closed loop only: a node's children lie side by side, the tried ones first. */
  firstChild = new Int32Array(FIRST_CAPACITY);
  childCount = new Int32Array(FIRST_CAPACITY);
  triedCount = new Int32Array(FIRST_CAPACITY);
  /** Open loop only: in how many of its parent's visits a node's action was legal. */
  offers = new Int32Array(FIRST_CAPACITY);

  /** Leaves only an unvisited root. */
  clear(): void {
    this.size = 0;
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
    this.childCount[node] = UNEXPANDED;
    return node;
  }

  /** Credits one playout, given as each seat's reward, to a leaf and all above it. */
  backUp(leaf: Node, rewards: Float64Array): void {
    const { parent, seat, visits, reward, mean, uncertainty } = this;
    for (let node = leaf; node !== ROOT; node = parent[node]) {
      const share = 1 / ++visits[node];
      reward[node] += rewards[seat[node]];
      mean[node] = reward[node] * share;
      uncertainty[node] = Math.sqrt(share);
    }
    visits[ROOT]++;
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
    this.firstChild = widened(this.firstChild, capacity);
    this.childCount = widened(this.childCount, capacity);
    this.triedCount = widened(this.triedCount, capacity);
    this.offers = widened(this.offers, capacity);
  }
}
