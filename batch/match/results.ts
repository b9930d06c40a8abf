import type { Player } from '../experiment/experiment.ts';
import type { PlannedMatch } from '../run/plan.ts';
import { redactedFault } from '../secrets/redact.ts';
import type { TableData } from '../store/column-data.ts';
import type { TableName } from '../store/tables.ts';
import { matchDigest } from './digest.ts';
import type { MatchFault } from './fault.ts';
import { BLIND_SEARCH_METRIC, type MatchRecord, type RecordedEvent, thinRows } from './record.ts';
import { TableBuilder } from './table-builder.ts';

/** Some whole matches, as rows for the store. */
export type Results = Record<TableName, TableData>;

/** What only imported matches have. */
export interface ImportedFacts {
  openEnded: boolean;
  /** Set when only this seat was seen, so that the others are left out. */
  onlySeat?: number;
  /** The match's labels that are no part of its digest. */
  labels: readonly (readonly [name: string, text: string])[];
}

const BYTES_PER_CELL = 32;
const EVENT_COLUMNS = ['position', 'turn', 'seat', 'kind', 'name', 'value', 'x', 'y', 'place'];

export class ResultsBuilder {
  private readonly matches = new TableBuilder('matches');
  private readonly seats = new TableBuilder('seats');
  private readonly turns = new TableBuilder('turns');
  private readonly events = new TableBuilder('events');
  private readonly errors = new TableBuilder('errors');

  /** @param recordEvery Stores each seat's last row in every so many turns. A digest still covers all the turns. */
  constructor(private readonly recordEvery = 1) {}

  addMatch(
    { id, variant, seed, rotation }: PlannedMatch,
    players: readonly Player[],
    record: MatchRecord,
    imported?: ImportedFacts,
  ): void {
    const { turns, capped, reason, winners } = record;
    const rows = this.recordEvery > 1 ? thinRows(record, this.recordEvery) : record.rows;
    this.matches.addRow({
      match_id: id,
      variant,
      seed,
      rotation,
      turns,
      capped,
      open_ended: imported?.openEnded ?? capped,
      reason,
      winners,
      winner_seat: winners.length === 1 ? winners[0] : -1,
      digest: matchDigest(record),
    });
    for (const [name, value] of record.readings) this.matches.setReading(name, value);
    if (record.isSearchBlind) this.matches.setReading(BLIND_SEARCH_METRIC, 1);
    for (const [name, text] of imported?.labels ?? []) this.matches.setReading(name, text);

    for (let seat = 0; seat < players.length; seat++) {
      if (seat === (imported?.onlySeat ?? seat)) this.addSeat(id, seat, players[seat], record);
    }
    this.turns.addNumberRows(rows.turn.length, [
      ['match_id', id],
      ['turn', rows.turn],
      ['seat', rows.seat],
      ...rows.metrics,
    ]);
    this.addEvents(id, record.events);
  }

  addError({ id, variant, seed, rotation }: PlannedMatch, { message, log }: MatchFault): void {
    this.errors.addRow({ match_id: id, variant, seed, rotation, ...redactedFault({ message, log }) });
  }

  build(): Results {
    return {
      matches: this.matches.build(),
      seats: this.seats.build(),
      turns: this.turns.build(),
      events: this.events.build(),
      errors: this.errors.build(),
    };
  }

  /** Written out by column, because a game can have many times more events than anything else. */
  private addEvents(id: number, events: readonly RecordedEvent[]): void {
    if (events.length === 0) return;
    const start = this.events.rows;
    const [kinds, names, places] = ['kind', 'name', 'place'].map((column) => this.events.column(column).coder);
    const [position, turn, seat, kind, name, value, x, y, place] = EVENT_COLUMNS.map((column) =>
      this.events.column(column).claim(start, start + events.length),
    );
    for (let at = 0, row = start; at < events.length; at++, row++) {
      const event = events[at];
      position[row] = at;
      turn[row] = event.turn;
      seat[row] = event.seat ?? Number.NaN;
      kind[row] = kinds.numberOf(event.kind);
      name[row] = names.numberOf(event.name);
      value[row] = event.value ?? Number.NaN;
      x[row] = event.x ?? Number.NaN;
      y[row] = event.y ?? Number.NaN;
      place[row] = places.numberOf(event.place);
    }
    this.events.addNumberRows(events.length, [['match_id', id]]);
  }

  private addSeat(id: number, seat: number, player: Player, { winners, labels, rows }: MatchRecord): void {
    this.seats.addRow({ match_id: id, seat, player: player.ai, won: winners.includes(seat) });
    for (const [name, value] of Object.entries(player.options)) this.seats.setReading(name, String(value));
    for (const [name, value] of labels[seat]) this.seats.setReading(name, value);
    const lastRow = rows.seat.lastIndexOf(seat);
    for (const [name, values] of rows.metrics) this.seats.setReading(name, values[lastRow] ?? Number.NaN);
  }
}

export function errorResults(match: PlannedMatch, fault: MatchFault): Results {
  const builder = new ResultsBuilder();
  builder.addError(match, fault);
  return builder.build();
}

export function countFinished(results: Results): number {
  return results.matches.rows + results.errors.rows;
}

/** Roughly the memory that results take. */
export function countBytes(results: Results): number {
  let bytes = 0;
  for (const { values, cells = [] } of Object.values(results).flatMap(({ columns }) => columns)) {
    bytes += values.byteLength;
    for (const cell of cells) bytes += BYTES_PER_CELL + (typeof cell === 'string' ? cell.length : 0);
  }
  return bytes;
}
