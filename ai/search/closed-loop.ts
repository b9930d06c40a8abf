import type { RootStatistics } from './root-statistics.ts';
import type { SearchRules } from './search-rules.ts';
import { NO_NODE, type Node, ROOT, UNEXPANDED } from './tree.ts';
import { TreePolicy } from './tree-policy.ts';

/** Leaves room in 31 bits for the greatest exploration term that the options allow. */
const SCORE_SCALE = 1 << 22;

/**
 * For deterministic games of turns, where a node stands for one state, so its legal actions are asked for only once.
 * It gives up at a simultaneous move, or when the game turns out to draw chance.
 */
export class ClosedLoop extends TreePolicy {
  descend<State>(rules: SearchRules<State>, state: State): Node {
    const { tree, dice } = this;
    const { lowest, range } = this.rewards;
    const scale = SCORE_SCALE / range;
    for (let node = ROOT, depth = 0; ; depth++) {
      if (tree.childCount[node] === UNEXPANDED && !this.expand(node, rules, state)) return NO_NODE;
      if (tree.childCount[node] === 0) return this.stopAt(node, depth, true);
      const hasUntried = tree.triedCount[node] < tree.childCount[node];
      node = hasUntried ? this.untriedChild(node) : this.bestChild(node, lowest, scale);
      rules.apply(state, tree.action[node], dice);
      if (rules.seemsDeterministic === false) return NO_NODE;
      if (hasUntried || tree.isProven(node)) return this.stopAt(node, depth + 1, false);
    }
  }

  report(statistics: RootStatistics): void {
    const { tree } = this;
    for (let tried = 0; tried < tree.triedCount[ROOT]; tried++)
      statistics.addChild(tree, tree.firstChild[ROOT] + tried);
  }

  private stopAt(node: Node, depth: number, hasEnded: boolean): Node {
    this.depth = depth;
    this.hasEnded = hasEnded;
    this.isCertain = true;
    return node;
  }

  private expand<State>(node: Node, rules: SearchRules<State>, state: State): boolean {
    const { tree, actions } = this;
    const seat = rules.toMove(state);
    if (typeof seat !== 'number') return false;
    const count = rules.legalActions(state, actions, seat);
    tree.firstChild[node] = tree.size;
    tree.childCount[node] = count;
    tree.triedCount[node] = 0;
    for (let index = 0; index < count; index++) tree.add(node, seat, actions[index]);
    return true;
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
  private bestChild(node: Node, lowest: number, scale: number): Node {
    const { visits, mean, uncertainty, firstChild, childCount } = this.tree;
    const weight = SCORE_SCALE * this.exploration * this.rootLog[visits[node]];
    let best = firstChild[node];
    let bestScore = -SCORE_SCALE;
    for (let child = best, end = best + childCount[node]; child < end; child++) {
      const score = ((mean[child] - lowest) * scale + weight * uncertainty[child]) | 0;
      const ifBetter = (bestScore - score) >> 31;
      best ^= (best ^ child) & ifBetter;
      bestScore ^= (bestScore ^ score) & ifBetter;
    }
    return best;
  }
}
