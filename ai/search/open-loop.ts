import type { Action, Rules, Seat } from '../../sim/core/rules.ts';
import { NO_NODE, type Node, ROOT } from './tree.ts';
import { TreePolicy } from './tree-policy.ts';

/** The root is nobody's child, so its index can mark a free slot. */
const FREE = ROOT;

/**
 * For chance and hidden information. A node stands for a sequence of actions, and the state is sampled anew in each
 * iteration. The legal actions and the seat to move may differ between samples, so an action's exploration term
 * counts the visits in which it was on offer, not all of its parent's.
 */
export class OpenLoop extends TreePolicy {
  /** A hash table of nodes, keyed by parent, seat and action. */
  private slots = new Int32Array(0);
  private slotMask = 0;

  override restart(maxActions: number, iterations: number, exploration: number): void {
    super.restart(maxActions, iterations, exploration);
    // An iteration adds one node at most, so the table stays under half full.
    const slotCount = 1 << (33 - Math.clz32(iterations));
    if (this.slots.length < slotCount) this.slots = new Int32Array(slotCount);
    this.slots.fill(FREE, 0, slotCount);
    this.slotMask = slotCount - 1;
  }

  descend<State>(rules: Rules<State>, state: State): Node {
    const { tree, dice, actions } = this;
    for (let node = ROOT; ; ) {
      const count = rules.legalActions(state, actions);
      if (count === 0) return node;
      node = this.nextNode(node, rules.toMove(state), count);
      rules.apply(state, tree.action[node], dice);
      if (tree.visits[node] === 0) return node;
    }
  }

  /** A new child for a random untried action, or else the best child on offer. */
  private nextNode(node: Node, seat: Seat, count: number): Node {
    const { actions, slots, rootLog, exploration } = this;
    const { action, visits, offers, mean, uncertainty } = this.tree;
    let untried = 0;
    let best = NO_NODE;
    let bestScore = 0;
    for (let index = 0; index < count; index++) {
      const child = slots[this.slotOf(node, seat, actions[index])];
      if (child === FREE) {
        actions[untried++] = actions[index];
        continue;
      }
      const score = mean[child] + exploration * rootLog[Math.min(++offers[child], visits[node])] * uncertainty[child];
      if (best === NO_NODE || score > bestScore || (score === bestScore && action[child] < action[best])) {
        best = child;
        bestScore = score;
      }
    }
    return untried > 0 ? this.addChild(node, seat, actions[this.dice.int(untried)]) : best;
  }

  private addChild(parent: Node, seat: Seat, action: Action): Node {
    const child = this.tree.add(parent, seat, action);
    this.tree.offers[child] = 1;
    this.slots[this.slotOf(parent, seat, action)] = child;
    return child;
  }

  /** The slot that holds a child, or the free one where it belongs. */
  private slotOf(parent: Node, seat: Seat, action: Action): number {
    const { tree, slots, slotMask } = this;
    const hash = Math.imul(Math.imul(parent, 0x9e3779b1) ^ (seat << 24) ^ action, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & slotMask; ; slot = (slot + 1) & slotMask) {
      const child = slots[slot];
      if (child === FREE) return slot;
      if (tree.parent[child] === parent && tree.action[child] === action && tree.seat[child] === seat) return slot;
    }
  }
}
