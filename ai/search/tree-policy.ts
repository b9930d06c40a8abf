import { Random } from '../../sim/core/random.ts';
import type { Action, Seat } from '../../sim/core/rules.ts';
import { rootLogTable } from './logarithm.ts';
import { Rewards } from './rewards.ts';
import type { RootStatistics } from './root-statistics.ts';
import type { SearchRules } from './search-rules.ts';
import { type Node, ROOT, Tree } from './tree.ts';

/** What one tree is grown for. */
export interface SearchTask {
  readonly seat: Seat;
  /** That seat's legal actions at the root. */
  readonly actions: readonly Action[];
  readonly maxActions: number;
  readonly iterations: number;
  readonly exploration: number;
  /** The most actions on a path from the root. */
  readonly maxDepth: number;
  readonly dice: Random;
  readonly rewards: Rewards;
}

/** A way to walk down a tree by UCB1 (UCT: Kocsis and Szepesvári, 2006), with the memory that one search needs. */
export abstract class TreePolicy {
  readonly tree = new Tree();
  actions = new Int32Array(0);
  /** Of the last descent: its number of actions, whether they drew no chance, and whether they ended the game. */
  depth = 0;
  isCertain = true;
  hasEnded = false;
  protected dice = new Random(0, 'search');
  protected rewards = new Rewards(0);
  protected rootLog = rootLogTable(0);
  protected exploration = Math.SQRT2;

  /** Forgets the last search, and makes room for the next. */
  restart({ maxActions, iterations, exploration, dice, rewards }: SearchTask): void {
    if (this.actions.length < maxActions) this.actions = new Int32Array(maxActions);
    this.rootLog = rootLogTable(iterations);
    this.exploration = exploration;
    this.dice = dice;
    this.rewards = rewards;
    this.tree.clear();
  }

  /**
   * Plays `state` from the root to a node that is new or proven, or to the end of the game, and returns that node.
   * Gives NO_NODE if this policy cannot search the game.
   */
  abstract descend<State>(rules: SearchRules<State>, state: State): Node;

  /** Adds what the tree has learnt of the root's actions. */
  abstract report(statistics: RootStatistics): void;

  backUp(leaf: Node, rewards: Float64Array): void {
    this.tree.backUp(leaf, rewards);
    this.tree.visits[ROOT]++;
  }
}
