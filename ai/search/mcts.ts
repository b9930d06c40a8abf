import type { Crew } from '../../sim/core/crew.ts';
import { Random } from '../../sim/core/random.ts';
import type { Action, Rules } from '../../sim/core/rules.ts';
import { ClosedLoop } from './closed-loop.ts';
import type { MctsSettings } from './mcts-settings.ts';
import { OpenLoop } from './open-loop.ts';
import { RootStatistics } from './root-statistics.ts';
import { legalActionList, type Player } from './simple-players.ts';
import type { TreePolicy } from './tree-policy.ts';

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

/** Monte Carlo tree search (UCT) for any number of seats, each of which seeks its own value. */
export class Mcts<State> implements Player<State> {
  private readonly sample: State;
  private readonly rewards: Float64Array;

  constructor(
    private readonly rules: Rules<State>,
    private readonly settings: MctsSettings,
    private readonly crew?: Crew,
  ) {
    this.sample = rules.create();
    this.rewards = new Float64Array(rules.seats);
  }

  /** A forced action is taken without search, and draws nothing from `stream`. */
  choose(state: State, stream: Random): Action {
    const actions = legalActionList(this.rules, state);
    return actions.length === 1 ? actions[0] : this.search(state, stream, actions).best();
  }

  /**
   * Each tree has a stream of its own, branched from `stream` in turn, and shares nothing with the others.
   * So its result is the same whichever thread grows it.
   */
  search(state: State, stream: Random, actions = legalActionList(this.rules, state)): RootStatistics {
    const { trees } = this.settings;
    const statistics = new RootStatistics(actions);
    if (this.crew && trees > 1) {
      // Every thread draws for every tree, so that the stream moves on alike in all of them.
      const starts = Array.from({ length: trees }, () => branchPoint(stream));
      const grow = (treeNumber: number): number[] => {
        const own = new RootStatistics(actions);
        this.addTree(own, state, starts[treeNumber], treeNumber);
        return own.toNumbers();
      };
      for (const numbers of this.crew.divide(trees, grow)) statistics.addNumbers(numbers);
    } else {
      for (let treeNumber = 0; treeNumber < trees; treeNumber++) this.addTree(statistics, state, stream, treeNumber);
    }
    return statistics;
  }

  private addTree(statistics: RootStatistics, state: State, stream: Random, treeNumber: number): void {
    const { iterations, trees, exploration } = this.settings;
    const isClosed = this.rules.deterministic && !this.rules.determinize;
    const idle = isClosed ? idleClosedLoops : idleOpenLoops;
    const policy = idle.pop() ?? (isClosed ? new ClosedLoop() : new OpenLoop());
    const share = Math.ceil((iterations - treeNumber) / trees);
    policy.restart(this.rules.maxActions, share, exploration);
    policy.dice.branchFrom(stream);
    this.grow(policy, state, share);
    statistics.add(policy.tree);
    idle.push(policy);
  }

  private grow(policy: TreePolicy, state: State, iterations: number): void {
    const { rules, sample, rewards } = this;
    const { tree, dice, actions } = policy;
    const searcher = rules.toMove(state);
    for (let iteration = 0; iteration < iterations; iteration++) {
      rules.copyInto(sample, state);
      rules.determinize?.(sample, searcher, dice);
      const leaf = policy.descend(rules, sample);
      if (rules.rollout) rules.rollout(sample, dice);
      else this.randomRollout(dice, actions);
      for (let seat = 0; seat < rewards.length; seat++) rewards[seat] = rules.value(sample, seat);
      tree.backUp(leaf, rewards);
    }
  }

  private randomRollout(dice: Random, actions: Int32Array): void {
    const { rules, sample } = this;
    for (let left = this.settings.rolloutLimit; left > 0; left--) {
      const count = rules.legalActions(sample, actions);
      if (count === 0) return;
      rules.apply(sample, actions[dice.int(count)], dice);
    }
  }
}
