import type { Outcome } from '../../sim/core/game.ts';
import { Random } from '../../sim/core/random.ts';
import type { Action, Movers, Seat } from '../../sim/core/rules.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { type BanFilter, banFilter } from './bans.ts';
import { cloneByLayout, cloneState, type Layout, layoutOf } from './clone-state.ts';
import { idOf, stateKey } from './hashing.ts';
import { type AnyPlainRules, actionsOf, refuseNewState } from './plain-rules.ts';
import { type Redeal, redealer } from './redeal.ts';
import type { SearchRules } from './search-rules.ts';
import {
  type ActionContext,
  checkedChoice,
  inRollout,
  type Lookahead,
  type PlayerContext,
  playerContext,
  RulesFault,
  type SeatContext,
  seatContexts,
} from './turn-rules.ts';

const MOST_ACTIONS = 10_000;
/** Finding a state's layout pays only if it is copied many times. */
const COPIES_BEFORE_LAYOUT = 24;

function missingAction(): RulesFault {
  const fault = "a copy of the state lacks one of the state's legal actions";
  return new RulesFault('broken-rules', `${fault}. Copy all of it, and redraw only what the seat cannot see.`);
}

/** A plain state, with what search has asked about it since it last changed. */
export class Position<State, Move> {
  outcome: Outcome | undefined = undefined;
  /** The legal actions of the seat that was last asked about. */
  moves: readonly Move[] | undefined = undefined;
  seat: Seat = 0;
  copies = 0;
  layout: Layout | undefined = undefined;

  constructor(public state: State) {}

  forget(): void {
    this.moves = undefined;
    this.copies = 0;
    this.layout = undefined;
  }
}

/** A plain-object game behind the Rules interface, for one seat's search in one match. */
export class PlainSearchRules<State, Move> implements SearchRules<Position<State, Move>> {
  readonly seats: number;
  readonly maxActions = MOST_ACTIONS;
  readonly dice = new Random(0, 'sample');
  seemsDeterministic: boolean;
  private readonly context: ActionContext;
  private readonly seatContexts: readonly SeatContext[];
  private readonly playerContexts: readonly PlayerContext[];
  private readonly realDice: Random;
  private readonly redeal?: Redeal<State>;
  private readonly withoutBanned?: BanFilter<State, Move>;

  constructor(
    private readonly game: AnyPlainRules<State, Move>,
    match: ActionContext,
    private readonly lookahead: Lookahead<State, Move>,
    readonly isCooperative = false,
  ) {
    this.seats = match.seats;
    this.seemsDeterministic = !game.hidden && !game.determinize;
    this.realDice = match.rng;
    this.context = { ...match, rng: this.dice, event: () => {} };
    this.seatContexts = seatContexts(this.context);
    this.playerContexts = this.seatContexts.map(({ seat }) => playerContext(match, seat, this.dice));
    this.redeal = redealer(game, this.context);
    this.withoutBanned = banFilter(game, this.context);
  }

  create(): Position<State, Move> {
    return new Position(undefined as State);
  }

  copyInto(target: Position<State, Move>, source: Position<State, Move>): void {
    this.lookahead.tried?.copy(target, source);
    target.state = this.game.copy ? this.game.copy(source.state) : this.copyOf(source);
    if (!target.state) throw new RulesFault('broken-rules', 'copy() gave nothing. Return the new state.');
    target.outcome = source.outcome;
    target.forget();
  }

  determinize({ state }: Position<State, Move>, seat: Seat): void {
    this.redeal?.(state, seat, this.dice);
    if (this.game.determinize) refuseNewState('determinize', state, this.game.determinize(state, seat, this.context));
  }

  /** A game with a copy of its own may have private fields. */
  keyOf({ state }: Position<State, Move>): number | undefined {
    return stateKey(state, !this.game.copy);
  }

  toMove({ state, outcome }: Position<State, Move>): Movers {
    return outcome ? 0 : this.game.toMove(state, this.context);
  }

  legalActions(position: Position<State, Move>, out: Int32Array, seat: Seat): number {
    if (position.outcome) return 0;
    const moves = this.listMoves(position, seat);
    if (moves.length > MOST_ACTIONS) {
      const fault = `${moves.length} actions are legal at once, and search takes at most ${MOST_ACTIONS}`;
      throw new RulesFault('broken-rules', `${fault}. Split the decision into several actions.`);
    }
    for (let index = 0; index < moves.length; index++) out[index] = idOf(moves[index]);
    return moves.length;
  }

  apply(position: Position<State, Move>, played: Action | readonly Action[]): void {
    if (typeof played === 'number') {
      const seat = position.moves ? position.seat : (this.toMove(position) as Seat);
      // Search applies an action unasked only while it believes that the same actions always lead to the same state.
      const index = position.outcome ? -1 : this.indexOf(position, seat, played);
      if (index >= 0) this.play(position, (position.moves as readonly Move[])[index]);
      else if (this.seemsDeterministic) this.seemsDeterministic = false;
      else throw missingAction();
      return;
    }
    const seats = this.toMove(position) as readonly Seat[];
    this.play(
      position,
      seats.map((seat, place) => this.moveOf(position, seat, played[place])),
    );
  }

  /** On the moves themselves, which spares their ids. */
  rollout(position: Position<State, Move>): number {
    const { rolloutLimit } = this.lookahead;
    const { state } = position;
    let played = 0;
    for (; played < rolloutLimit && !position.outcome; played++) {
      const movers = this.game.toMove(state, this.context);
      if (typeof movers === 'number' || !Array.isArray(movers)) {
        const moves = this.movesOf(state, movers as Seat);
        if (moves.length === 0) break;
        this.play(position, this.rolloutMove(state, movers as Seat, moves));
      } else if (!this.rollOutJointly(position, movers)) break;
    }
    return played;
  }

  outcome(position: Position<State, Move>): Outcome | undefined {
    return position.outcome;
  }

  /** Without the game's own estimate, all unfinished games are even. */
  value({ state }: Position<State, Move>, seat: Seat): number {
    if (!this.game.value) return this.seats > 1 && !this.isCooperative ? 1 / this.seats : 0.5;
    const value = this.game.value(state, seat, this.context);
    if (value >= 0 && value <= 1) return value;
    throw new RulesFault('broken-rules', `value() gave ${showValue(value)}. Scale it to lie from 0 (lost) to 1 (won).`);
  }

  moveOf(position: Position<State, Move>, seat: Seat, action: Action): Move {
    const index = this.indexOf(position, seat, action);
    if (index < 0) throw missingAction();
    return this.listMoves(position, seat)[index];
  }

  private indexOf(position: Position<State, Move>, seat: Seat, action: Action): number {
    const moves = this.listMoves(position, seat);
    for (let index = 0; index < moves.length; index++) if (idOf(moves[index]) === action) return index;
    return -1;
  }

  /** A state may keep the stream that setup was given. Its copy must not, or search would see the future. */
  private copyOf(source: Position<State, Move>): State {
    const state = source.state as State & object;
    if (++source.copies === COPIES_BEFORE_LAYOUT) source.layout = layoutOf(state, new Set([this.realDice, this.dice]));
    if (source.layout) return cloneByLayout(state, source.layout);
    return cloneState(state, new Map().set(this.realDice, this.dice).set(this.dice, this.dice));
  }

  private movesOf(state: State, seat: Seat): readonly Move[] {
    const moves = actionsOf(this.game, state, this.seatContexts[seat]);
    return this.withoutBanned ? this.withoutBanned(state, seat, moves) : moves;
  }

  private listMoves(position: Position<State, Move>, seat: Seat): readonly Move[] {
    if (position.moves && position.seat === seat) return position.moves;
    position.moves = this.movesOf(position.state, seat);
    position.seat = seat;
    return position.moves;
  }

  private rolloutMove(state: State, seat: Seat, moves: readonly Move[]): Move {
    const { rolloutPlayer } = this.lookahead;
    if (!rolloutPlayer) return moves[this.dice.int(moves.length)];
    return checkedChoice(rolloutPlayer(state, moves, this.playerContexts[seat]), moves, inRollout);
  }

  private rollOutJointly(position: Position<State, Move>, seats: readonly Seat[]): boolean {
    const joint: Move[] = [];
    for (const seat of seats) {
      const moves = this.movesOf(position.state, seat);
      if (moves.length === 0) return false;
      joint.push(this.rolloutMove(position.state, seat, moves));
    }
    if (joint.length > 0) this.play(position, joint);
    return joint.length > 0;
  }

  private play(position: Position<State, Move>, played: Move | readonly Move[]): void {
    this.lookahead.tried?.play(position, played);
    const drawn = this.dice.position;
    this.game.apply(position.state, played, this.context);
    if (this.dice.position !== drawn) this.seemsDeterministic = false;
    position.outcome = this.game.outcome(position.state, this.context) || undefined;
    position.forget();
  }
}
