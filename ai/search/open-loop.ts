import type { Action, Seat } from '../../sim/core/rules.ts';
import { ABSENT, ChildTable } from './child-table.ts';
import { RegretMatching } from './regret-matching.ts';
import type { RootStatistics } from './root-statistics.ts';
import type { SearchRules } from './search-rules.ts';
import { NO_NODE, type Node, ROOT } from './tree.ts';
import { type SearchTask, TreePolicy } from './tree-policy.ts';

/**
 * For chance, hidden information and simultaneous moves. A node stands for a sequence of actions, and the state is
 * sampled anew in each iteration. The legal actions and the seat to move may differ between samples, so an action's
 * exploration term counts the visits in which it was on offer (ISMCTS: Cowling, Powley and Whitehouse, 2012).
 */
export class OpenLoop extends TreePolicy {
  private readonly children = new ChildTable(this.tree);
  private readonly mixer = new RegretMatching(this.tree, this.children);
  private searcher: Seat = 0;
  private rootActions: readonly Action[] = [];
  private maxDepth = Infinity;

  override restart(task: SearchTask): void {
    super.restart(task);
    this.children.clear(task.iterations);
    this.mixer.restart(task.dice);
    this.searcher = task.seat;
    this.rootActions = task.actions;
    this.maxDepth = task.maxDepth;
  }

  descend<State>(rules: SearchRules<State>, state: State): Node {
    const { tree, dice } = this;
    let node = ROOT;
    this.depth = 0;
    this.isCertain = true;
    this.hasEnded = false;
    do {
      const movers = rules.toMove(state);
      const next =
        typeof movers === 'number'
          ? this.nextNode(node, movers, this.listActions(rules, state, node, movers))
          : this.nextJointNode(rules, state, node, movers);
      if (next === NO_NODE) {
        this.hasEnded = true;
        break;
      }
      node = next;
      const { position } = dice;
      rules.apply(state, typeof movers === 'number' ? tree.action[node] : this.mixer.jointAction, dice);
      if (dice.position !== position || typeof movers !== 'number') this.isCertain = false;
    } while (++this.depth < this.maxDepth && tree.visits[node] > 0 && !tree.isProven(node));
    return node;
  }

  override backUp(leaf: Node, rewards: Float64Array): void {
    super.backUp(leaf, rewards);
    this.mixer.backUp(rewards);
  }

  report(statistics: RootStatistics): void {
    for (const action of statistics.actions) {
      const child = this.children.find(ROOT, this.searcher, action);
      if (child !== ABSENT) statistics.addChild(this.tree, child, this.mixer.weightOf(child));
    }
  }

  /** A sample may offer actions that the real state does not. At the root, no budget is spent on those. */
  private listActions<State>(rules: SearchRules<State>, state: State, node: Node, seat: Seat): number {
    const { actions, rootActions } = this;
    const count = rules.legalActions(state, actions, seat);
    if (node !== ROOT || seat !== this.searcher || count <= rootActions.length) return count;
    let kept = 0;
    for (let index = 0; index < count; index++)
      if (rootActions.includes(actions[index])) actions[kept++] = actions[index];
    return kept;
  }

  /** A new child for a random untried action, or else the best child on offer. The older of equals is a random one. */
  private nextNode(node: Node, seat: Seat, count: number): Node {
    const { actions, children, rootLog } = this;
    const { visits, offers, lastOffer, mean, uncertainty, childCount } = this.tree;
    const weight = this.exploration * this.rewards.range;
    const visit = visits[node];
    let untried = 0;
    let tried = 0;
    let best = NO_NODE;
    let bestScore = 0;
    for (let index = 0; index < count; index++) {
      const child = children.find(node, seat, actions[index]);
      if (child === ABSENT) actions[untried++] = actions[index];
      // The second test passes over an action that is listed twice.
      if (child === ABSENT || lastOffer[child] === visit) continue;
      lastOffer[child] = visit;
      tried++;
      const score = mean[child] + weight * rootLog[Math.min(++offers[child], visit)] * uncertainty[child];
      if (best === NO_NODE || score > bestScore || (score === bestScore && child < best)) {
        best = child;
        bestScore = score;
      }
    }
    childCount[node] = tried + untried;
    if (untried === 0) return best;
    const child = children.add(node, seat, actions[this.dice.int(untried)]);
    this.tree.offers[child] = 1;
    this.tree.lastOffer[child] = visit;
    return child;
  }

  private nextJointNode<State>(rules: SearchRules<State>, state: State, node: Node, seats: readonly Seat[]): Node {
    const { mixer, actions } = this;
    for (let place = 0; place < seats.length; place++) {
      const count = this.listActions(rules, state, node, seats[place]);
      if (count === 0) return NO_NODE;
      mixer.select(node, place, seats[place], actions, count);
    }
    return seats.length === 0 ? NO_NODE : mixer.commit(node, seats);
  }
}
