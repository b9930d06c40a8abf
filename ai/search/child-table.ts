import type { Action, Seat } from '../../sim/core/rules.ts';
import { type Node, ROOT, type Tree } from './tree.ts';

/** The root is nobody's child, so its index can mark a free slot. */
export const ABSENT = ROOT;

/** A hash table of a tree's nodes, keyed by parent, seat and action. It stays under half full. */
export class ChildTable {
  private slots = new Int32Array(0);
  private mask = 0;

  constructor(private readonly tree: Tree) {}

  clear(expectedNodes: number): void {
    const slotCount = 1 << (33 - Math.clz32(expectedNodes));
    if (this.slots.length < slotCount) this.slots = new Int32Array(slotCount);
    this.slots.fill(ABSENT, 0, slotCount);
    this.mask = slotCount - 1;
  }

  find(parent: Node, seat: Seat, action: Action): Node {
    return this.slots[this.slotOf(parent, seat, action)];
  }

  add(parent: Node, seat: Seat, action: Action): Node {
    const { tree } = this;
    if (2 * tree.size > this.mask) {
      this.clear(tree.size);
      for (let node = ROOT + 1; node < tree.size; node++) this.enter(node);
    }
    return this.enter(tree.add(parent, seat, action));
  }

  private enter(node: Node): Node {
    const { parent, seat, action } = this.tree;
    this.slots[this.slotOf(parent[node], seat[node], action[node])] = node;
    return node;
  }

  /** The slot that holds a child, or the free one where it belongs. */
  private slotOf(parent: Node, seat: Seat, action: Action): number {
    const { tree, slots, mask } = this;
    const hash = Math.imul(Math.imul(parent, 0x9e3779b1) ^ (seat << 24) ^ action, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const child = slots[slot];
      if (child === ABSENT) return slot;
      if (tree.parent[child] === parent && tree.action[child] === action && tree.seat[child] === seat) return slot;
    }
  }
}
