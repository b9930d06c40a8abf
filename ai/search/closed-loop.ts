import type { Rules } from '../../sim/core/rules.ts';
import { type Node, ROOT, UNEXPANDED } from './tree.ts';
import { TreePolicy } from './tree-policy.ts';

/** Leaves room in 31 bits for the greatest exploration term that the options allow. */
const SCORE_SCALE = 1 << 22;

/** For deterministic games, where a node stands for one state, so its legal actions are asked for only once. */
export class ClosedLoop extends TreePolicy {
  descend<State>(rules: Rules<State>, state: State): Node {
    const { tree, dice } = this;
    for (let node = ROOT; ; ) {
      if (tree.childCount[node] === UNEXPANDED) this.expand(node, rules, state);
      if (tree.childCount[node] === 0) return node;
      const hasUntried = tree.triedCount[node] < tree.childCount[node];
      node = hasUntried ? this.untriedChild(node) : this.bestChild(node);
      rules.apply(state, tree.action[node], dice);
      if (hasUntried) return node;
    }
  }

  private expand<State>(node: Node, rules: Rules<State>, state: State): void {
    const { tree, actions } = this;
    const count = rules.legalActions(state, actions);
    tree.firstChild[node] = tree.size;
    tree.childCount[node] = count;
    tree.triedCount[node] = 0;
    if (count === 0) return;
    const seat = rules.toMove(state);
    for (let index = 0; index < count; index++) tree.add(node, seat, actions[index]);
  }

  /** Untried children differ only in their action, so swapping actions draws one at random. */
  private untriedChild(node: Node): Node {
    const { action, firstChild, childCount, triedCount } = this.tree;
    const tried = triedCount[node]++;
    const child = firstChild[node] + tried;
    const drawn = child + this.dice.int(childCount[node] - tried);
    const drawnAction = action[drawn];
    action[drawn] = action[child];
    action[child] = drawnAction;
    return child;
  }

  /** Scores are compared as integers and without a branch, which the processor would often mispredict. */
  private bestChild(node: Node): Node {
    const { visits, mean, uncertainty, firstChild, childCount } = this.tree;
    const weight = this.exploration * this.rootLog[visits[node]];
    let best = firstChild[node];
    let bestScore = -SCORE_SCALE;
    for (let child = best, end = best + childCount[node]; child < end; child++) {
      const score = ((mean[child] + weight * uncertainty[child]) * SCORE_SCALE) | 0;
      const ifBetter = (bestScore - score) >> 31;
      best ^= (best ^ child) & ifBetter;
      bestScore ^= (bestScore ^ score) & ifBetter;
    }
    return best;
  }
}
