import type { Crew } from '../../sim/core/crew.ts';
import { Random } from '../../sim/core/random.ts';
import type { Action, Seat } from '../../sim/core/rules.ts';
import { ClosedLoop } from './closed-loop.ts';
import { EndgameSolver } from './endgame-solver.ts';
import type { MctsSettings } from './mcts-settings.ts';
import { OpenLoop } from './open-loop.ts';
import type { Proof } from './proof.ts';
import { Rewards } from './rewards.ts';
import { rollOut } from './rollout.ts';
import { RootStatistics } from './root-statistics.ts';
import { firstOf, legalActionList, type Player, type SearchRules } from './search-rules.ts';
import type { SearchSignal } from './search-signal.ts';
import { NO_NODE, type Node, ROOT } from './tree.ts';
import type { SearchTask, TreePolicy } from './tree-policy.ts';

// Trees outlive matches, so that a small match allocates none. They are lent, because a rollout may itself search.
const idleClosedLoops: TreePolicy[] = [];
const idleOpenLoops: TreePolicy[] = [];

const skipped = new Random(0, 'skipped');

/** A copy of a stream to branch from later. The stream moves on as if that had been done now. */
function branchPoint(stream: Random): Random {
  const point = new Random(0, 'tree');
  point.copyFrom(stream);
  skipped.branchFrom(stream);
  return point;
}

const UNKNOWN_LENGTH = -1;

/** Monte Carlo tree search (UCT) for any number of seats, each of which seeks its own reward. */
export class Mcts<State> implements Player<State> {
  private readonly sample: State;
  private readonly dice: Random;
  private readonly rewards: Rewards;
  private readonly discounted: Float64Array;
  private readonly solver?: EndgameSolver<State>;

  /** @param signal Is told of each decision that is searched. */
  constructor(
    private readonly rules: SearchRules<State>,
    private readonly settings: MctsSettings & { readonly maxDepth?: number },
    private readonly crew?: Crew,
    private readonly signal?: SearchSignal,
  ) {
    this.sample = rules.create();
    this.dice = rules.dice ?? new Random(0, 'search');
    this.rewards = new Rewards(rules.seats);
    this.discounted = new Float64Array(rules.seats);
    if (rules.keyOf && !settings.maxDepth) this.solver = new EndgameSolver(rules, settings.iterations);
  }

  /** A forced action is taken without search, and draws nothing from `stream`. */
  choose(state: State, stream: Random, seat = firstOf(this.rules.toMove(state))): Action {
    const actions = [...new Set(legalActionList(this.rules, state, seat))];
    if (actions.length === 1) return actions[0];
    const statistics = this.search(state, stream, seat, actions);
    this.solver?.improve(statistics, state);
    this.signal?.add(statistics);
    return statistics.best(stream);
  }

  /**
   * Each tree has a stream of its own, branched from `stream` in turn, and shares nothing with the others.
   * So its result is the same whichever thread grows it.
   */
  search(
    state: State,
    stream: Random,
    seat = firstOf(this.rules.toMove(state)),
    actions = legalActionList(this.rules, state, seat),
  ): RootStatistics {
    const { trees } = this.settings;
    if (trees === 1) return this.searchTree(state, stream, seat, actions, 0);
    // Every thread draws for every tree, so that the stream moves on alike in all of them.
    const starts = Array.from({ length: trees }, () => branchPoint(stream));
    const grow = (tree: number): number[] => this.searchTree(state, starts[tree], seat, actions, tree).toNumbers();
    const statistics = new RootStatistics(actions, seat);
    for (const numbers of this.crew?.divide(trees, grow) ?? starts.map((_, tree) => grow(tree))) {
      statistics.addNumbers(numbers);
    }
    return statistics;
  }

  private searchTree(state: State, stream: Random, seat: Seat, actions: Action[], treeNumber: number): RootStatistics {
    const { rules, dice, rewards } = this;
    const { trees, exploration, maxDepth = Infinity } = this.settings;
    const iterations = Math.ceil((this.settings.iterations - treeNumber) / trees);
    const task = { seat, actions, maxActions: rules.maxActions, iterations, exploration, maxDepth, dice, rewards };
    // What has been seen of the rules could differ between the threads that grow several trees.
    const isDeterministic = (rules.deterministic && !rules.determinize) || (rules.seemsDeterministic && trees === 1);
    let isClosed = isDeterministic && maxDepth === Infinity;
    dice.branchFrom(stream);
    rewards.reset();
    for (;;) {
      const idle = isClosed ? idleClosedLoops : idleOpenLoops;
      const policy = idle.pop() ?? (isClosed ? new ClosedLoop() : new OpenLoop());
      const statistics = new RootStatistics(actions, seat);
      policy.restart(task);
      const end = this.grow(policy, state, task, statistics);
      if (end === 'done' && iterations > 0) policy.report(statistics);
      idle.push(policy);
      if (end === 'done') return statistics;
      if (end === 'needs open loop') isClosed = false;
    }
  }

  /** A tree starts again at the first payoff that follows other rewards, since those were on another scale. */
  private grow(
    policy: TreePolicy,
    state: State,
    { seat, iterations }: SearchTask,
    statistics: RootStatistics,
  ): 'done' | 'needs open loop' | 'new scale' {
    const { rules, sample, dice, rewards, discounted } = this;
    const { tree } = policy;
    const { bySeat } = rewards;
    let lengths = 0;
    let squares = 0;
    let first = 0;
    let changes = 0;
    for (let iteration = 0; iteration < iterations && !tree.isProven(ROOT); iteration++) {
      const { position } = dice;
      rules.copyInto(sample, state);
      rules.determinize?.(sample, seat, dice);
      const isDetermined = dice.position === position;
      const leaf = policy.descend(rules, sample);
      if (leaf === NO_NODE) return 'needs open loop';

      const hadPayoffs = rewards.hasPayoffs;
      const played = this.evaluate(policy, leaf, statistics);
      if (rewards.hasPayoffs !== hadPayoffs && iteration > 0) return 'new scale';
      const length = policy.depth + played;
      rewards.discountInto(discounted, length);
      const proof = isDetermined && policy.isCertain ? this.proofOf(policy, leaf) : undefined;
      policy.backUp(leaf, discounted);
      if (proof) tree.prove(leaf, proof, policy.depth, rewards);

      lengths += length;
      squares += discounted[seat] * discounted[seat];
      if (iteration === 0) first = bySeat[seat];
      changes += Math.abs(bySeat[seat] - first);
    }
    // Where every playout is won, search still tells the quicker wins from the slower.
    const isVaried = changes > 0 || (first >= rewards.highest && first > rewards.lowest);
    Object.assign(statistics, { lengths, squares, isVaried: Number(isVaried), hasPayoffs: Number(rewards.hasPayoffs) });
    return 'done';
  }

  /** Reads the rewards of one playout from a leaf, and gives its number of actions. */
  private evaluate(policy: TreePolicy, leaf: Node, statistics: RootStatistics): number {
    const { rules, sample, dice, rewards } = this;
    if (policy.tree.isProven(leaf)) {
      const proof = policy.tree.proofs.get(leaf) as Proof;
      rewards.bySeat.set(proof.rewards);
      return proof.length;
    }
    const { position } = dice;
    const returned = rules.rollout
      ? rules.rollout(sample, dice)
      : rollOut(rules, sample, dice, policy.actions, this.settings.rolloutLimit);
    const played = typeof returned === 'number' && returned >= 0 ? returned : UNKNOWN_LENGTH;
    if (played === 0) policy.hasEnded = rules.legalActions(sample, policy.actions, firstOf(rules.toMove(sample))) === 0;
    if (dice.position !== position) policy.isCertain = false;
    if (played >= this.settings.rolloutLimit && !policy.hasEnded) statistics.isCutOff = 1;
    rewards.read(rules, sample);
    return Math.max(played, 0);
  }

  /** For a leaf that was reached without chance. */
  private proofOf({ tree, hasEnded }: TreePolicy, leaf: Node): Proof | undefined {
    if (tree.isProven(leaf)) return tree.proofs.get(leaf);
    return hasEnded ? { rewards: Array.from(this.rewards.bySeat), length: 0 } : undefined;
  }
}
