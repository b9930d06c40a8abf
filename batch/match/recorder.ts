import { isObject } from '../../sim/core/data-files.ts';
import type { GameEvent, Outcome, Readings } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { LIMITS } from '../limits.ts';
import { matchNameProblem, seatNameProblem } from './names.ts';
import { NameRegister, storedValue } from './readings.ts';
import type { MatchRecord, RecordedEvent, TurnRows } from './record.ts';

interface Column {
  name: string;
  values: number[];
}

const isAbsent = (value: unknown): value is null | undefined => value === null || value === undefined;
const optionalText = (value: unknown): string | undefined => (isAbsent(value) ? undefined : String(value));
const optionalNumber = (value: unknown): number | undefined => (Number.isFinite(value) ? (value as number) : undefined);

/** Collects what a game reports during one match, and refuses what breaks the Game contract. */
export class Recorder {
  private readonly rows: TurnRows = { turn: [], seat: [], metrics: new Map() };
  private readonly labels: Map<string, string>[];
  private readonly events: RecordedEvent[] = [];
  private readonly names = new NameRegister(seatNameProblem);
  private readonly columns = new Map<string, Column>();
  /** The columns in the order of the last row's keys, which the next row nearly always repeats. */
  private readonly expected: Column[] = [];
  private lastTurn = -1;

  constructor(
    private readonly seats: number,
    private readonly turnLimit: number,
  ) {
    this.labels = Array.from({ length: seats }, () => new Map());
  }

  recordTurn(turn: number, seats: readonly (Readings | null | undefined)[]): void {
    this.checkTurn(turn);
    if (!Array.isArray(seats) || seats.length !== this.seats) {
      const given = Array.isArray(seats) ? `${seats.length} seats` : showValue(seats);
      throw new InputError(
        `turn ${turn} records ${given}, but the match has ${this.seats} players. Record a list with one object per seat, and list as many players in the experiment.`,
      );
    }
    if (turn === this.lastTurn) this.forgetTurn(turn);
    this.lastTurn = turn;
    for (let seat = 0; seat < seats.length; seat++) {
      const readings = seats[seat];
      if (isObject(readings)) this.recordRow(turn, seat, readings);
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
      kind: event.kind,
      name: optionalText(event.name),
      value: optionalNumber(event.value),
      x: optionalNumber(event.x),
      y: optionalNumber(event.y),
      place: optionalText(event.place),
    });
  }

  finish(outcome: Outcome): MatchRecord {
    const { winners: given, capped: flag, reason, metrics } = checkOutcome(outcome);
    const winners = [...new Set(given ?? [])].map((seat) => this.checkSeat(seat, 'a winner')).sort((a, b) => a - b);
    const capped = flag === true;
    if (capped && winners.length > 0)
      throw new InputError('the match is both capped and won. Report one or the other.');
    if (this.lastTurn < 0)
      throw new InputError('the match ended without recording a turn. Record at least its last one.');

    for (const { name, values } of this.columns.values()) {
      while (values.length < this.rows.turn.length) values.push(Number.NaN);
      const isOnlyLabel = values.every(Number.isNaN) && this.labels.some((labels) => labels.has(name));
      if (!isOnlyLabel) this.rows.metrics.set(name, values);
    }
    const turns = this.lastTurn;
    return {
      turns,
      capped,
      reason: optionalText(reason) || (capped ? 'capped' : 'unknown'),
      winners,
      readings: matchReadings(metrics ?? {}),
      rows: this.rows,
      labels: this.labels,
      events: this.events.map((event) => (event.turn > turns ? { ...event, turn: turns } : event)),
    };
  }

  private recordRow(turn: number, seat: number, readings: Readonly<Record<string, unknown>>): void {
    const row = this.rows.turn.push(turn) - 1;
    this.rows.seat.push(seat);
    let position = 0;
    for (const name in readings) {
      let column = this.expected[position];
      if (column?.name !== name) column = this.expected[position] = this.columnOf(name);
      position++;
      const value = storedValue(name, readings[name]);
      if (typeof value === 'string') this.labels[seat].set(name, value);
      else {
        while (column.values.length < row) column.values.push(Number.NaN);
        column.values.push(value);
      }
    }
  }

  private columnOf(name: string): Column {
    let column = this.columns.get(name);
    if (!column) {
      this.names.admit(name);
      column = { name, values: [] };
      this.columns.set(name, column);
    }
    return column;
  }

  /** A turn that is recorded again replaces its earlier rows, as when an engine repeats its last turn at the end. */
  private forgetTurn(turn: number): void {
    const kept = this.rows.turn.findLastIndex((other) => other !== turn) + 1;
    const lists = [this.rows.turn, this.rows.seat, ...[...this.columns.values()].map(({ values }) => values)];
    for (const list of lists) list.length = Math.min(list.length, kept);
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

function checkOutcome(outcome: Outcome): Outcome {
  const { winners, capped, metrics, reason }: Outcome = isObject(outcome) ? outcome : {};
  const saysHowItEnded = Array.isArray(winners) || (isAbsent(winners) && (capped === true || !isAbsent(reason)));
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
