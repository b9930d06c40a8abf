import { Random } from '../../sim/core/random.ts';
import type { Action, Seat } from '../../sim/core/rules.ts';
import { type Proof, proofByChoice } from './proof.ts';
import { Rewards } from './rewards.ts';
import type { RootStatistics } from './root-statistics.ts';
import { firstOf, legalActionList, type SearchRules } from './search-rules.ts';

/** The actions that one attempt may apply, for each iteration that the player has. */
const ACTIONS_PER_ITERATION = 40;
/** After this share of them, an attempt goes on only while it looks like finishing. */
const TRIAL_SHARE = 0.025;
/** Its projected cost may be this many times the budget, as the first branches tend to be the largest. */
const PROJECTION_SLACK = 4;
/** Where this share of positions is met again, no projection holds. */
const MANY_TRANSPOSITIONS = 0.35;
const MOST_POSITIONS_KEPT = 500_000;
/** Lines are followed this many times as far as the mean playout, within the bounds below. */
const DEPTH_FACTOR = 3;
const DEPTH = { least: 12, most: 300 };
/** After an attempt that settles nothing, the next waits until playouts are this much shorter. */
const RETRY_AT = 0.75;

/**
 * Exhaustive depth-first search with a transposition table, for the lines that draw no chance. A tree of action
 * sequences meets the same position again and again, so MCTS-Solver proves far less in a game such as Nim.
 */
export class EndgameSolver<State> {
  /** By position, its proof, or else the depth to which it was searched in vain. It lasts for the match. */
  private readonly table = new Map<number, Proof | number>();
  /** A stack of states: the root, then the successors of each position on the current line. */
  private readonly samples: State[] = [];
  private readonly scratch: Int32Array;
  private readonly dice: Random;
  private readonly rewards: Rewards;
  private readonly budget: number;
  private dueAtLength = DEPTH.most;
  private attempt = { hasKeys: false, applied: 0, lookups: 0, hits: 0, progress: 0, isAbandoned: false };

  constructor(
    private readonly rules: SearchRules<State>,
    iterations: number,
  ) {
    this.scratch = new Int32Array(rules.maxActions);
    this.dice = rules.dice ?? new Random(0, 'solver');
    this.rewards = new Rewards(rules.seats);
    this.budget = ACTIONS_PER_ITERATION * iterations;
  }

  /** Adds the proofs that it can find within its budget to those of a finished search. */
  improve(statistics: RootStatistics, state: State): void {
    const length = statistics.lengths / statistics.playouts;
    if (statistics.isCutOff || statistics.isSettled || !(length <= this.dueAtLength)) return;
    const depth = Math.min(Math.max(Math.ceil(DEPTH_FACTOR * length), DEPTH.least), DEPTH.most);
    const proofs = this.solveActions(statistics, state, depth);
    for (const [index, proof] of proofs.entries()) statistics.proofs[index] = proof ?? statistics.proofs[index];
    statistics.hasPayoffs |= Number(this.rewards.hasPayoffs);
    this.dueAtLength = statistics.isSolved ? DEPTH.most : RETRY_AT * length;
  }

  private solveActions({ actions, seat }: RootStatistics, state: State, depth: number): (Proof | undefined)[] {
    const { rules, dice } = this;
    const { position } = dice;
    const root = this.copyTo(0, state);
    // A state that only points to its contents would differ from its own copy.
    const hasKeys = rules.keyOf?.(root) !== undefined && rules.keyOf(root) === rules.keyOf(state);
    rules.determinize?.(root, seat, dice);
    if (dice.position !== position || typeof rules.toMove(root) !== 'number') return [];
    if (this.table.size > MOST_POSITIONS_KEPT) this.table.clear();
    this.attempt = { hasKeys, applied: 0, lookups: 0, hits: 0, progress: 0, isAbandoned: false };
    const proofs = actions.map((action) => {
      if (!this.applyTo(1, root, action)) return undefined;
      return this.ending(this.samples[1]) ?? this.lookUp(this.samples[1], 2, depth, 1 / actions.length);
    });
    // Those found before it was abandoned would favour the first actions in the list.
    return this.attempt.isAbandoned ? [] : proofs;
  }

  /** Projects the cost from the share of the tree that is done (the weighted backtrack estimate of Kilby et al., 2006). */
  private mustStop(): boolean {
    const { attempt, budget } = this;
    const { applied, lookups, hits, progress } = attempt;
    const isHopeless = hits < MANY_TRANSPOSITIONS * lookups + 1 && applied > PROJECTION_SLACK * budget * progress;
    attempt.isAbandoned ||= applied > budget || (applied > TRIAL_SHARE * budget && isHopeless);
    return attempt.isAbandoned;
  }

  private copyTo(slot: number, source: State): State {
    this.samples[slot] ??= this.rules.create();
    this.rules.copyInto(this.samples[slot], source);
    return this.samples[slot];
  }

  /** Whether the action drew no chance. */
  private applyTo(slot: number, source: State, action: Action): boolean {
    const { position } = this.dice;
    this.attempt.applied++;
    this.rules.apply(this.copyTo(slot, source), action, this.dice);
    return this.dice.position === position;
  }

  /** The proof of a state in which the game is over. */
  private ending(state: State): Proof | undefined {
    const { rules, rewards } = this;
    if (rules.legalActions(state, this.scratch, firstOf(rules.toMove(state))) > 0) return undefined;
    rewards.read(rules, state);
    return { rewards: Array.from(rewards.bySeat), length: 0 };
  }

  /**
   * The proof of an unfinished state, if there is one within `depth` actions.
   * @param free The first slot of `samples` that is not in use.
   * @param share This state's share of the whole tree.
   */
  private lookUp(state: State, free: number, depth: number, share: number): Proof | undefined {
    const { table, attempt } = this;
    const progress = attempt.progress + share;
    const key = attempt.hasKeys ? this.rules.keyOf?.(state) : undefined;
    const known = (key === undefined ? undefined : table.get(key)) ?? 0;
    const mover = this.rules.toMove(state);
    let proof = typeof known === 'number' ? undefined : known;
    attempt.lookups++;
    if (known !== 0) attempt.hits++;
    if (typeof known === 'number' && known < depth && typeof mover === 'number' && !this.mustStop()) {
      // Entered first, so that a line which comes back to this position stops there.
      if (key !== undefined) table.set(key, depth);
      proof = this.solve(state, mover, free, depth, share);
      if (key !== undefined) table.set(key, attempt.isAbandoned ? known : (proof ?? depth));
    }
    attempt.progress = progress;
    return proof;
  }

  private solve(state: State, mover: Seat, free: number, depth: number, share: number): Proof | undefined {
    const { rules, rewards, samples } = this;
    const actions = legalActionList(rules, state, mover);
    const proven: Proof[] = [];
    let limit = depth - 1;
    let canWin = false;
    const admit = (proof: Proof): void => {
      proven.push(proof);
      if (!rewards.isWin(proof.rewards, mover)) return;
      canWin = true;
      // Only a quicker win matters now (mate-distance pruning) or, to a third seat, an equally quick one.
      limit = Math.min(limit, proof.length - Number(rules.seats <= 2));
    };
    let end = free;
    for (let index = 0; index < actions.length && (limit >= 0 || !canWin); index++) {
      if (!this.applyTo(end, state, actions[index])) continue;
      const proof = this.ending(samples[end]);
      if (proof) admit(proof);
      else end++;
    }
    for (let slot = free; slot < end && limit > 0; slot++) {
      const proof = this.lookUp(samples[slot], end, limit, share / (end - free));
      if (proof) admit(proof);
    }
    return canWin || proven.length === actions.length ? proofByChoice(proven, mover) : undefined;
  }
}
