import type { Match, Outcome, RecordTurn } from '../../sim/core/game.ts';
import type { Movers, Seat } from '../../sim/core/rules.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import type { ActionHistory } from './search-error.ts';
import { type ActionContext, checkedChoice, RulesFault, type Table, type TurnBased } from './turn-rules.ts';

const MOST_ACTIONS_IN_A_TURN = 100_000;

/** Each seat's way to pick one of the legal actions. */
export type Choosers<Move> = readonly ((actions: readonly Move[], turn: number) => Move)[];

/** Plays a table to its end or through the turn limit, and records each turn after its last action. */
export class TurnLoop<State, Move> {
  constructor(
    private readonly game: TurnBased<State, Move>,
    private readonly table: Table<State, Move>,
    private readonly state: State,
    private readonly context: ActionContext,
    private readonly choosers: Choosers<Move>,
    private readonly played: ActionHistory,
  ) {}

  play(match: Match, record: RecordTurn): Outcome {
    const { game, state, context } = this;
    const recordTurn = (turn: number): void => {
      record(
        turn,
        match.players.map((_, seat) => game.metrics?.(state, seat, context) ?? {}),
      );
      if (match.frame && game.frame) match.frame(turn, game.frame(state, context));
    };

    let outcome = game.outcome(state, context);
    if (outcome) recordTurn(0);
    let turn = this.turnAfter(0);
    let actionsInTurn = 0;
    while (!outcome && turn <= match.turnLimit) {
      this.act(match, turn, ++actionsInTurn);
      outcome = game.outcome(state, context);
      const next = outcome ? Infinity : this.turnAfter(turn);
      if (next === turn) continue;
      recordTurn(turn);
      turn = next;
      actionsInTurn = 0;
    }
    return outcome || { capped: true };
  }

  private turnAfter(last: number): number {
    const turn = this.game.turn ? this.game.turn(this.state, this.context) : last + 1;
    if (Number.isInteger(turn) && turn >= last) return turn;
    const fault = `turn() gave ${showValue(turn)}${last > 0 ? ` after turn ${last}` : ''}`;
    throw new RulesFault('broken-rules', `${fault}. Return a whole number, from 0 or 1, that never goes down.`);
  }

  private act(match: Match, turn: number, actionsInTurn: number): void {
    if (actionsInTurn > MOST_ACTIONS_IN_A_TURN) {
      const fault = `turn ${turn} has not ended after ${MOST_ACTIONS_IN_A_TURN} actions`;
      throw new RulesFault('never-ends', `${fault}. Make turn() go up as the game goes on.`);
    }
    const movers = this.checkedMovers(turn);
    let played: Move | Move[];
    if (typeof movers === 'number') {
      played = this.choiceOf(movers, turn);
      match.action?.(turn, movers, played);
    } else played = this.choicesOf(movers, match, turn);
    this.played.add(played);
    this.table.apply(this.state, played, this.context);
  }

  private isSeat(seat: unknown): boolean {
    return Number.isInteger(seat) && this.choosers[seat as Seat] !== undefined;
  }

  private areSeats(seats: readonly unknown[]): boolean {
    return seats.length > 0 && seats.every((seat) => this.isSeat(seat)) && new Set(seats).size === seats.length;
  }

  private checkedMovers(turn: number): Movers {
    const movers = this.table.toMove(this.state);
    if (Array.isArray(movers) ? this.areSeats(movers) : this.isSeat(movers)) return movers;
    const fix = `Return a seat from 0 to ${this.choosers.length - 1}, or a list of different seats that move at once.`;
    throw new RulesFault('broken-rules', `toMove() gave ${showValue(movers)} on turn ${turn}. ${fix}`);
  }

  /** All choose before any action is applied, so that none sees another's. */
  private choicesOf(seats: readonly Seat[], match: Match, turn: number): Move[] {
    const chosen = seats.map((seat) => this.choiceOf(seat, turn));
    for (const [place, seat] of seats.entries()) match.action?.(turn, seat, chosen[place]);
    return chosen;
  }

  private choiceOf(seat: Seat, turn: number): Move {
    const actions = this.table.actions(this.state, seat);
    if (actions.length === 0) {
      const fault = `seat ${seat} has no legal action on turn ${turn}, yet the game has no outcome`;
      throw new RulesFault('no-legal-action', `${fault}. Offer a pass action, or end the game in outcome().`);
    }
    const describe = (shown: string): string => `player ${this.context.players[seat]} chose ${shown} on turn ${turn}`;
    return checkedChoice(this.choosers[seat](actions, turn), actions, describe);
  }
}
