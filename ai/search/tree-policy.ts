import { Random } from '../../sim/core/random.ts';
import type { Rules } from '../../sim/core/rules.ts';
import { rootLogTable } from './logarithm.ts';
import { type Node, Tree } from './tree.ts';

/** A way to walk down a tree by UCB1, with all the memory that one search needs. */
export abstract class TreePolicy {
  readonly tree = new Tree();
  readonly dice = new Random(0, 'search');
  actions = new Int32Array(0);
  protected rootLog = rootLogTable(0);
  protected exploration = Math.SQRT2;

  /** Forgets the last search, and makes room for the next. */
  restart(maxActions: number, iterations: number, exploration: number): void {
    if (this.actions.length < maxActions) this.actions = new Int32Array(maxActions);
    this.rootLog = rootLogTable(iterations);
    this.exploration = exploration;
    this.tree.clear();
  }

  /** Plays `state` from the root to a node never visited before, or to the end of the game, and returns that node. */
  abstract descend<State>(rules: Rules<State>, state: State): Node;
}
