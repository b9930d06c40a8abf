import { isDeepStrictEqual } from 'node:util';
import type { Match, Outcome, RecordTurn } from '../../sim/core/game.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { type ActionContext, RulesFault, type Table, type TurnBased } from './turn-rules.ts';

const MOST_ACTIONS_IN_A_TURN = 100_000;

/** Each seat's way to pick one of the legal actions. */
export type Choosers<Move> = readonly ((actions: readonly Move[]) => Move)[];

/** Plays a table to its end or through the turn limit, and records each turn after its last action. */
export class TurnLoop<State, Move> {
  constructor(
    private readonly game: TurnBased<State, Move>,
    private readonly table: Table<State, Move>,
    private readonly context: ActionContext,
    private readonly choosers: Choosers<Move>,
  ) {}

  play(match: Match, record: RecordTurn): Outcome {
    const { game, table, context } = this;
    const recordTurn = (turn: number): void => {
      record(
        turn,
        match.players.map((_, seat) => game.metrics?.(table.state, seat, context) ?? {}),
      );
      if (match.frame && game.frame) match.frame(turn, game.frame(table.state, context));
    };

    let outcome = game.outcome(table.state, context);
    if (outcome) recordTurn(0);
    let turn = this.turnAfter(0);
    let actionsInTurn = 0;
    while (!outcome && turn <= match.turnLimit) {
      this.act(turn, ++actionsInTurn);
      outcome = game.outcome(table.state, context);
      const next = outcome ? Infinity : this.turnAfter(turn);
      if (next === turn) continue;
      recordTurn(turn);
      turn = next;
      actionsInTurn = 0;
    }
    return outcome || { capped: true };
  }

  private turnAfter(last: number): number {
    const turn = this.game.turn ? this.game.turn(this.table.state, this.context) : last + 1;
    if (Number.isInteger(turn) && turn >= last) return turn;
    const fault = `turn() gave ${showValue(turn)}${last > 0 ? ` after turn ${last}` : ''}`;
    throw new RulesFault('broken-rules', `${fault}. Return a whole number, from 0 or 1, that never goes down.`);
  }

  private act(turn: number, actionsInTurn: number): void {
    if (actionsInTurn > MOST_ACTIONS_IN_A_TURN) {
      const fault = `turn ${turn} has not ended after ${MOST_ACTIONS_IN_A_TURN} actions`;
      throw new RulesFault('never-ends', `${fault}. Make turn() go up as the game goes on.`);
    }
    const seat = this.table.toMove();
    if (!Number.isInteger(seat) || !this.choosers[seat]) {
      const fault = `toMove() gave ${showValue(seat)} on turn ${turn}`;
      throw new RulesFault('broken-rules', `${fault}. Return a seat from 0 to ${this.choosers.length - 1}.`);
    }
    const actions = this.table.actions();
    if (actions.length === 0) {
      const fault = `seat ${seat} has no legal action on turn ${turn}, yet the game has no outcome`;
      throw new RulesFault('no-legal-action', `${fault}. Offer a pass action, or end the game in outcome().`);
    }
    const chosen = this.choosers[seat](actions);
    if (!actions.includes(chosen) && !actions.some((action) => isDeepStrictEqual(action, chosen))) {
      const fault = `player ${this.context.players[seat]} chose ${showValue(chosen)} on turn ${turn}`;
      throw new RulesFault('broken-rules', `${fault}. Return one of the legal actions: ${showValue(actions)}.`);
    }
    this.table.apply(chosen);
  }
}
