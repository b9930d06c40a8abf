import { InputError } from '../../sim/core/input-error.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { NameRegister, seatNameProblem } from './names.ts';
import type { TurnRows } from './record.ts';

interface Column {
  name: string;
  /** NaN wherever nothing was recorded. */
  values: Float64Array;
}

const LEAST_CAPACITY = 8;
const MOST_GUESSED_CAPACITY = 4096;

/** Matches tend to be alike, so a log begins with room for a little more than the last one held. */
let likelyRows = LEAST_CAPACITY;

const BLOCK_LENGTH = 2 ** 16;
let block = new Float64Array(0);

/** Cut from a shared block, since allocating a typed array costs more than filling it. */
function emptyValues(rows: number): Float64Array {
  if (block.length < rows) block = new Float64Array(Math.max(rows, BLOCK_LENGTH)).fill(Number.NaN);
  const values = block.subarray(0, rows);
  block = block.subarray(rows);
  return values;
}

/** A recorded value as it is stored: text, or a number in which NaN means missing. */
export function storedValue(name: string, value: unknown): number | string {
  // Adding zero turns -0 into 0, which would otherwise change a digest.
  if (typeof value === 'number') return Number.isFinite(value) ? value + 0 : Number.NaN;
  if (typeof value === 'string') return value;
  if (typeof value === 'boolean' || typeof value === 'bigint') return Number(value);
  if (value === null || value === undefined) return Number.NaN;
  throw new InputError(
    `the metric "${name}" is ${showValue(value)}. Record a number, a boolean or text under each name.`,
  );
}

/** One match's rows of metrics, and its seats' labels. */
export class TurnLog {
  readonly labels: Map<string, string>[];
  private readonly turn: number[] = [];
  private readonly seat: number[] = [];
  private readonly names = new NameRegister(seatNameProblem);
  private readonly columns = new Map<string, Column>();
  /** The columns in the order of the last row's keys, which the next row nearly always repeats. */
  private readonly expected: Column[] = [];
  private capacity = likelyRows;

  constructor(seats: number) {
    this.labels = Array.from({ length: seats }, () => new Map());
  }

  addRow(turn: number, seat: number, readings: Readonly<Record<string, unknown>>): void {
    const { expected } = this;
    const row = this.turn.push(turn) - 1;
    this.seat.push(seat);
    if (row === this.capacity) this.grow();
    let position = 0;
    for (const name in readings) {
      if (position === expected.length || expected[position].name !== name) expected[position] = this.columnOf(name);
      const { values } = expected[position++];
      const reading = readings[name];
      // Adding zero turns -0 into 0, as `storedValue` does.
      if (Number.isFinite(reading)) values[row] = (reading as number) + 0;
      else {
        const value = storedValue(name, reading);
        if (typeof value === 'string') this.labels[seat].set(name, value);
        else values[row] = value;
      }
    }
  }

  /** Adds a metric to each seat's last row. A seat that has none gets one for `turn`. */
  addFinal(name: string, bySeat: readonly number[], turn: number): void {
    for (const [seat, value] of bySeat.entries()) {
      const row = this.seat.lastIndexOf(seat);
      if (row < 0) this.addRow(turn, seat, { [name]: value });
      else this.columnOf(name).values[row] = storedValue(name, value) as number;
    }
  }

  /** Drops the last rows, as far as they are of this turn. */
  forgetTurn(turn: number): void {
    const kept = this.turn.findLastIndex((other) => other !== turn) + 1;
    for (const { values } of this.columns.values()) values.fill(Number.NaN, kept, this.turn.length);
    this.turn.length = this.seat.length = kept;
  }

  finish(): TurnRows {
    const { turn, seat, labels } = this;
    const metrics: TurnRows['metrics'] = new Map();
    for (const { name, values } of this.columns.values()) {
      const recorded = values.subarray(0, turn.length);
      const isOnlyLabel = labels.some((own) => own.has(name)) && recorded.every(Number.isNaN);
      if (!isOnlyLabel) metrics.set(name, recorded);
    }
    likelyRows = Math.min(LEAST_CAPACITY + Math.ceil(1.5 * turn.length), MOST_GUESSED_CAPACITY);
    return { turn, seat, metrics };
  }

  private grow(): void {
    this.capacity *= 2;
    for (const column of this.columns.values()) {
      const larger = emptyValues(this.capacity);
      larger.set(column.values);
      column.values = larger;
    }
  }

  private columnOf(name: string): Column {
    let column = this.columns.get(name);
    if (!column) {
      this.names.admit(name);
      column = { name, values: emptyValues(this.capacity) };
      this.columns.set(name, column);
    }
    return column;
  }
}
