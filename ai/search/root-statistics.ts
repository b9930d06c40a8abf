import type { Action } from '../../sim/core/rules.ts';
import { ROOT, type Tree } from './tree.ts';

/** What one tree, or several together, learnt about each legal action. */
export class RootStatistics {
  readonly visits: number[];
  readonly rewards: number[];

  constructor(readonly actions: readonly Action[]) {
    this.visits = actions.map(() => 0);
    this.rewards = actions.map(() => 0);
  }

  /** Sums of rewards round differently in another order, so trees are added in the order of their numbers. */
  add(tree: Tree): void {
    // A closed loop keeps the root's children together, and an open loop scatters them.
    const end = tree.childCount[ROOT] > 0 ? 1 + tree.childCount[ROOT] : tree.size;
    for (let node = 1; node < end; node++) {
      const index = tree.parent[node] === ROOT ? this.actions.indexOf(tree.action[node]) : -1;
      if (index < 0) continue;
      this.visits[index] += tree.visits[node];
      this.rewards[index] += tree.reward[node];
    }
  }

  /** The form in which statistics cross threads. */
  toNumbers(): number[] {
    return [...this.visits, ...this.rewards];
  }

  addNumbers(numbers: ArrayLike<number>): void {
    const count = this.actions.length;
    for (let index = 0; index < count; index++) {
      this.visits[index] += numbers[index];
      this.rewards[index] += numbers[count + index];
    }
  }

  /** The most visited action. Ties go to the greater reward, and then to the lower id. */
  best(): Action {
    const { actions, visits, rewards } = this;
    let best = 0;
    for (let index = 1; index < actions.length; index++) {
      const lead = visits[index] - visits[best] || rewards[index] - rewards[best] || actions[best] - actions[index];
      if (lead > 0) best = index;
    }
    return actions[best];
  }
}
