import { isObject } from '../../sim/core/data-files.ts';
import type { GameEvent, Outcome, Readings } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { checkedPayoffs, PAYOFF_METRIC, winnersByPayoff } from '../../sim/core/payoffs.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { LIMITS } from '../experiment/limits.ts';
import { redactRecorded } from '../secrets/redact.ts';
import { matchNameProblem, NameRegister } from './names.ts';
import type { MatchRecord, RecordedEvent } from './record.ts';
import { storedValue, TurnLog } from './turn-log.ts';

const isAbsent = (value: unknown): value is null | undefined => value === null || value === undefined;
const optionalText = (value: unknown): string | undefined =>
  isAbsent(value) ? undefined : redactRecorded(typeof value === 'string' ? value : String(value));
const optionalNumber = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isFinite(value) ? value : undefined;

/** Collects what a game reports during one match, and refuses what breaks the Game contract. */
export class Recorder {
  private readonly log: TurnLog;
  private readonly events: (Omit<RecordedEvent, 'turn'> & { turn: number })[] = [];
  private lastTurn = -1;
  private isSearchBlind = false;

  constructor(
    private readonly seats: number,
    private readonly turnLimit: number,
  ) {
    this.log = new TurnLog(seats);
  }

  recordTurn(turn: number, seats: readonly (Readings | null | undefined)[]): void {
    this.checkTurn(turn);
    if (!Array.isArray(seats) || seats.length !== this.seats) {
      const given = Array.isArray(seats) ? `${seats.length} seats` : showValue(seats);
      throw new InputError(
        `turn ${turn} records ${given}, but the match has ${this.seats} players. Record a list with one object per seat, and list as many players in the experiment.`,
      );
    }
    // A turn that is recorded again replaces its earlier rows, as when an engine repeats its last turn at the end.
    if (turn === this.lastTurn) this.log.forgetTurn(turn);
    this.lastTurn = turn;
    for (let seat = 0; seat < seats.length; seat++) {
      const readings = seats[seat];
      if (isObject(readings)) this.log.addRow(turn, seat, readings);
      else if (!isAbsent(readings)) {
        throw new InputError(
          `turn ${turn} records ${showValue(readings)} for seat ${seat}. Give an object of metrics.`,
        );
      }
    }
  }

  recordEvent(event: GameEvent): void {
    if (typeof event?.kind !== 'string') throw new InputError(`the event ${showValue(event)} needs a "kind", as text.`);
    if (this.events.length === LIMITS.eventsPerMatch) {
      throw new InputError(`the match has more than ${LIMITS.eventsPerMatch} events, which is the limit.`);
    }
    const turn = event.turn ?? Math.max(1, this.lastTurn + 1);
    if (!Number.isInteger(turn) || turn < 0)
      throw new InputError(`an event's turn is ${showValue(turn)}. Count from 0 or 1.`);
    this.events.push({
      turn,
      seat: isAbsent(event.seat) ? undefined : this.checkSeat(event.seat, "an event's seat"),
      kind: redactRecorded(event.kind),
      name: optionalText(event.name),
      value: optionalNumber(event.value),
      x: optionalNumber(event.x),
      y: optionalNumber(event.y),
      place: optionalText(event.place),
    });
  }

  noteBlindSearch(): void {
    this.isSearchBlind = true;
  }

  finish(outcome: Outcome): MatchRecord {
    const { winners: given, capped: flag, reason, metrics } = checkOutcome(outcome);
    const capped = flag === true;
    const payoffs = checkedPayoffs(outcome, this.seats);
    const named = given ?? (payoffs && !capped ? winnersByPayoff(payoffs) : []);
    const winners = [...new Set(named)].map((seat) => this.checkSeat(seat, 'a winner')).sort((a, b) => a - b);
    if (capped && winners.length > 0)
      throw new InputError('the match is both capped and won. Report one or the other.');
    if (this.lastTurn < 0)
      throw new InputError('the match ended without recording a turn. Record at least its last one.');

    if (payoffs) this.log.addFinal(PAYOFF_METRIC, payoffs, this.lastTurn);
    const turns = this.lastTurn;
    for (const event of this.events) if (event.turn > turns) event.turn = turns;
    return {
      turns,
      capped,
      reason: optionalText(reason) || (capped ? 'capped' : 'unknown'),
      winners,
      readings: withoutSecrets(matchReadings(metrics ?? {})),
      rows: this.log.finish(),
      labels: this.log.labels.map(withoutSecrets),
      events: this.events,
      ...(this.isSearchBlind && { isSearchBlind: true }),
    };
  }

  private checkTurn(turn: number): void {
    if (!Number.isInteger(turn) || turn < 0) {
      throw new InputError(`the game recorded turn ${showValue(turn)}. Turns are whole numbers, from 0 or 1.`);
    }
    if (turn < this.lastTurn) {
      throw new InputError(`the game recorded turn ${turn} after turn ${this.lastTurn}. Record turns in order.`);
    }
    if (turn > this.turnLimit) {
      throw new InputError(
        `the game recorded turn ${turn}, past the limit of ${this.turnLimit}. Stop after the limit's turn and report the match as capped, or raise turn_limit.`,
      );
    }
  }

  private checkSeat(seat: number, what: string): number {
    if (Number.isInteger(seat) && seat >= 0 && seat < this.seats) return seat;
    throw new InputError(`${what} is ${showValue(seat)}. Seats are numbers from 0 to ${this.seats - 1}.`);
  }
}

function withoutSecrets<Value>(readings: Map<string, Value | string>): Map<string, Value | string> {
  for (const [name, value] of readings) if (typeof value === 'string') readings.set(name, redactRecorded(value));
  return readings;
}

function checkOutcome(outcome: Outcome): Outcome {
  const { winners, capped, metrics, reason, payoffs }: Outcome = isObject(outcome) ? outcome : {};
  const saysHowItEnded =
    Array.isArray(winners) || (isAbsent(winners) && (capped === true || !isAbsent(reason ?? payoffs)));
  const isWellTyped = typeof (capped ?? false) === 'boolean' && isObject(metrics ?? {});
  if (saysHowItEnded && isWellTyped && !('winner' in outcome && isAbsent(winners))) return outcome;
  throw new InputError(
    `the match's outcome is ${showValue(outcome)}. Give { winners: [seat, …], reason }, with no winners for a draw, or { capped: true }.`,
  );
}

function matchReadings(metrics: Readings): MatchRecord['readings'] {
  const names = new NameRegister(matchNameProblem);
  return new Map(
    Object.entries(metrics).map(([name, value]) => {
      names.admit(name);
      return [name, storedValue(name, value)];
    }),
  );
}
