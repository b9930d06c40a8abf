import { Random } from '../../sim/core/random.ts';
import type { Action, Seat } from '../../sim/core/rules.ts';
import { ABSENT, type ChildTable } from './child-table.ts';
import { type Node, type Tree, widened } from './tree.ts';

/** The least share of selections that are uniform, so that no estimate goes stale. */
const LEAST_EXPLORATION = 0.03;

/** One seat's part in the joint action that is being selected. */
interface Choice {
  /** A node for each of its actions that has been tried, and its probability in the current strategy. */
  readonly arms: Node[];
  readonly strategy: number[];
  action: Action;
  isUntried: boolean;
}

const signatureOf = (seat: Seat, action: Action): number => {
  const mixed = Math.imul(action ^ Math.imul(seat + 1, 0x9e3779b1), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
};

/**
 * Selection at simultaneous moves, by regret matching (Lanctot, Lisý and Winands, 2013). Each seat picks on its own, in
 * proportion to its positive regrets, and its average strategy approaches an equilibrium of a zero-sum game.
 * Under a node, each seat has an arm for each action, and under that a cell for each choice of the others: together, its
 * payoff matrix. The tree goes on from the first seat's cell.
 */
export class RegretMatching {
  jointAction: Action[] = [];
  private regret = new Float64Array(0);
  private strategySum = new Float64Array(0);
  /** The columns above hold this search's figures for nodes below this one. */
  private cleared = 0;
  private readonly choices: Choice[] = [];
  /** The other seats' cells in this descent, which do not lie on its path. */
  private readonly sideCells: Node[] = [];
  private dice = new Random(0, 'search');

  constructor(
    private readonly tree: Tree,
    private readonly children: ChildTable,
  ) {}

  restart(dice: Random): void {
    this.dice = dice;
    this.cleared = 0;
    this.sideCells.length = 0;
  }

  /** An arm's weight in the average strategy. */
  weightOf(arm: Node): number {
    return arm < this.cleared ? this.strategySum[arm] : 0;
  }

  /** Picks the action of the seat at `place` in the list of movers. It overwrites `actions`. */
  select(node: Node, place: number, seat: Seat, actions: Int32Array, count: number): void {
    this.choices[place] ??= { arms: [], strategy: [], action: 0, isUntried: true };
    const choice = this.choices[place];
    const { tree } = this;
    let untried = 0;
    choice.arms.length = 0;
    for (let index = 0; index < count; index++) {
      const arm = this.children.find(node, seat, actions[index]);
      if (arm === ABSENT) actions[untried++] = actions[index];
      else if (tree.lastOffer[arm] !== tree.visits[node]) {
        tree.lastOffer[arm] = tree.visits[node];
        choice.arms.push(arm);
      }
    }
    choice.isUntried = untried > 0;
    choice.action = untried > 0 ? actions[this.dice.int(untried)] : tree.action[this.drawArm(node, choice)];
  }

  /** Updates each seat's regrets, now that all have picked, and gives the node of their joint action. */
  commit(node: Node, seats: readonly Seat[]): Node {
    // A new list, since a game may keep it in its state.
    this.jointAction = seats.map((_, place) => this.choices[place].action);
    const signature = seats.reduce((sum, seat, place) => (sum + signatureOf(seat, this.jointAction[place])) | 0, 0);
    let successor = ABSENT;
    for (let place = 0; place < seats.length; place++) {
      const seat = seats[place];
      const choice = this.choices[place];
      const others = (signature - signatureOf(seat, choice.action)) | 0;
      if (!choice.isUntried) this.updateRegrets(node, seat, choice, others);
      const cell = this.childOf(this.childOf(node, seat, choice.action), seat, others);
      if (place === 0) successor = cell;
      else this.sideCells.push(cell);
    }
    return successor;
  }

  backUp(rewards: Float64Array): void {
    const { tree, sideCells } = this;
    while (sideCells.length > 0) {
      const cell = sideCells.pop() as Node;
      tree.backUp(cell, rewards, tree.parent[tree.parent[cell]]);
    }
  }

  private childOf(parent: Node, seat: Seat, action: Action): Node {
    const known = this.children.find(parent, seat, action);
    if (known !== ABSENT) return known;
    const child = this.children.add(parent, seat, action);
    this.tree.offers[child] = 1;
    this.tree.lastOffer[child] = -1;
    return child;
  }

  private drawArm(node: Node, { arms, strategy }: Choice): Node {
    const { tree, dice } = this;
    if (this.cleared < tree.size) {
      this.regret = widened(this.regret, tree.parent.length).fill(0, this.cleared, tree.size);
      this.strategySum = widened(this.strategySum, tree.parent.length).fill(0, this.cleared, tree.size);
      this.cleared = tree.size;
    }
    let total = 0;
    for (const arm of arms) total += Math.max(0, this.regret[arm]);
    for (let index = 0; index < arms.length; index++) {
      strategy[index] = total > 0 ? Math.max(0, this.regret[arms[index]]) / total : 1 / arms.length;
    }
    const exploration = Math.max(LEAST_EXPLORATION, Math.sqrt(arms.length / tree.visits[node]));
    if (dice.float() < exploration) return arms[dice.int(arms.length)];
    let index = 0;
    for (let left = dice.float() - strategy[0]; left >= 0 && index < arms.length - 1; left -= strategy[index]) index++;
    return arms[index];
  }

  /** Each visit weighs in proportion to its number, as in linear CFR (Brown and Sandholm, 2019). */
  private updateRegrets(node: Node, seat: Seat, { arms, strategy }: Choice, others: number): void {
    const { mean, visits } = this.tree;
    const estimateOf = (arm: Node): number => {
      const cell = this.children.find(arm, seat, others);
      return mean[cell === ABSENT ? arm : cell];
    };
    let expected = 0;
    for (let index = 0; index < arms.length; index++) expected += strategy[index] * estimateOf(arms[index]);
    for (let index = 0; index < arms.length; index++) {
      const arm = arms[index];
      this.regret[arm] += visits[node] * (estimateOf(arm) - expected);
      this.strategySum[arm] += visits[node] * strategy[index];
    }
  }
}
