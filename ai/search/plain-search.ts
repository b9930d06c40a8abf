import type { Outcome } from '../../sim/core/game.ts';
import { Random } from '../../sim/core/random.ts';
import type { Action, Rules, Seat } from '../../sim/core/rules.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { cloneState } from './clone-state.ts';
import { mctsSettings } from './mcts-settings.ts';
import { actionsOf, type PlainRules, refuseNewState } from './plain-rules.ts';
import { type ActionContext, RulesFault } from './turn-rules.ts';

const MOST_ACTIONS = 10_000;

/** A plain state, with what search has last asked about it. */
export interface Position<State, Move> {
  state: State;
  outcome?: Outcome;
  /** The legal actions, if they have been listed since the state last changed, and their ids. */
  moves?: readonly Move[];
  readonly ids: Action[];
}

/**
 * An action's id comes from its content (by FNV-1a), not from its place in the list,
 * so it is the same in every sample, tree and thread.
 */
function idOf(move: unknown): Action {
  if (typeof move === 'number' && (move | 0) === move) return move;
  const text = typeof move === 'string' ? move : String(JSON.stringify(move));
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

/** A plain-object game behind the Rules interface, for one match's search. */
export class PlainSearchRules<State, Move> implements Rules<Position<State, Move>> {
  readonly seats: number;
  readonly maxActions = MOST_ACTIONS;
  private readonly context: ActionContext;
  private readonly realDice: Random;
  private readonly rolloutLimit: number;

  constructor(
    private readonly game: PlainRules<State, Move>,
    match: ActionContext,
    private readonly isCooperative = false,
  ) {
    this.seats = match.seats;
    this.realDice = match.rng;
    this.context = { ...match, rng: new Random(0, 'sample'), event: () => {} };
    this.rolloutLimit = mctsSettings({}, game.mcts).rolloutLimit;
  }

  create(): Position<State, Move> {
    return { state: undefined as State, outcome: undefined, moves: undefined, ids: [] };
  }

  copyInto(target: Position<State, Move>, { state, outcome }: Position<State, Move>): void {
    const { game, realDice, context } = this;
    // A state may keep the stream that setup was given. Its copy must not, or search would see the future.
    target.state = game.copy ? game.copy(state) : cloneState(state, new Map().set(realDice, context.rng));
    if (!target.state) throw new RulesFault('broken-rules', 'copy() gave nothing. Return the new state.');
    target.outcome = outcome;
    target.moves = undefined;
  }

  /** Every sample starts here, so this is also where the game's view of chance is tied to the searcher's stream. */
  determinize({ state }: Position<State, Move>, seat: Seat, dice: Random): void {
    this.context.rng.branchFrom(dice);
    if (this.game.determinize) refuseNewState('determinize', state, this.game.determinize(state, seat, this.context));
  }

  toMove({ state }: Position<State, Move>): Seat {
    return this.game.toMove(state, this.context);
  }

  legalActions(position: Position<State, Move>, out: Int32Array): number {
    if (position.outcome) return 0;
    const moves = this.listMoves(position);
    for (let index = 0; index < moves.length; index++) out[index] = position.ids[index];
    return moves.length;
  }

  apply(position: Position<State, Move>, action: Action): void {
    this.play(position, this.moveOf(position, action));
  }

  rollout(position: Position<State, Move>, dice: Random): void {
    for (let left = this.rolloutLimit; left > 0 && !position.outcome; left--) {
      const moves = actionsOf(this.game, position.state, this.context);
      if (moves.length === 0) return;
      this.play(position, moves[dice.int(moves.length)]);
    }
  }

  value({ state, outcome }: Position<State, Move>, seat: Seat): number {
    const winners = outcome?.winners ?? [];
    if (winners.length > 0) return Number(winners.includes(seat));
    const hasRivals = this.seats > 1 && !this.isCooperative;
    const isDrawn = outcome && hasRivals && !outcome.capped;
    if (this.game.value && !isDrawn) return this.estimate(state, seat);
    return hasRivals ? 1 / this.seats : outcome ? 0 : 0.5;
  }

  moveOf(position: Position<State, Move>, action: Action): Move {
    const moves = this.listMoves(position);
    const index = position.ids.indexOf(action);
    if (index >= 0) return moves[index];
    const fault = "a copy of the state lacks one of the state's legal actions";
    throw new RulesFault('broken-rules', `${fault}. Copy all of it, and let determinize() keep what the seat can see.`);
  }

  private listMoves(position: Position<State, Move>): readonly Move[] {
    const moves = position.moves ?? actionsOf(this.game, position.state, this.context);
    if (position.moves && position.ids.length === moves.length) return moves;
    if (moves.length > MOST_ACTIONS) {
      const fault = `${moves.length} actions are legal at once, and search takes at most ${MOST_ACTIONS}`;
      throw new RulesFault('broken-rules', `${fault}. Split the decision into several actions.`);
    }
    position.ids.length = moves.length;
    for (let index = 0; index < moves.length; index++) position.ids[index] = idOf(moves[index]);
    position.moves = moves;
    return moves;
  }

  private play(position: Position<State, Move>, move: Move): void {
    this.game.apply(position.state, move, this.context);
    position.outcome = this.game.outcome(position.state, this.context);
    position.moves = undefined;
  }

  private estimate(state: State, seat: Seat): number {
    const value = this.game.value?.(state, seat, this.context) as number;
    if (value >= 0 && value <= 1) return value;
    throw new RulesFault('broken-rules', `value() gave ${showValue(value)}. Scale it to lie from 0 (lost) to 1 (won).`);
  }
}
