import { hashOf, isMissing, plainId, tidy } from '../cells.ts';
import type { LogRecord } from '../log-file.ts';
import { type Keys, NO_SEAT, NO_TURN, type Stage } from '../staging/stage.ts';
import { isNamed, NAMES } from '../vocabulary.ts';
import { viewpointOf } from './both-views.ts';
import { OUTCOME_KEYS } from './columns.ts';
import { GameIds } from './game-ids.ts';
import { endRowWith, itemsOf, type List, listIn } from './lists.ts';
import type { Plan, Slot } from './plan.ts';
import { Rivals } from './rivals.ts';
import { cellOf, type Sample, textOf } from './sample.ts';

/** A whole game's events, of which one that names no seat has none. */
function withNoUsualSeat(eventLog: string): string {
  try {
    return JSON.stringify(JSON.parse(eventLog).map((event: object) => ({ seat: null, ...event })));
  } catch {
    // Whoever reads its events says what is wrong with it.
    return eventLog;
  }
}

/** Stages each record as its plan says, in a row for each seat. */
export class RowWriter {
  private readonly ids: GameIds;
  private readonly rivals: Rivals;
  private endings = 0;

  /** @param hasTurnRows Whether some of the import's records are turns. */
  constructor(
    private readonly stage: Stage,
    sample: Sample,
    private readonly hasTurnRows: boolean,
  ) {
    this.ids = new GameIds(stage);
    this.rivals = new Rivals(sample, stage);
  }

  /** @returns Whether the record was a game or a part of one. */
  write(record: LogRecord, plan: Plan): boolean {
    if (plan.unit !== 'seat') return this.writeSeats(record, plan);
    const [{ keys: keySlots, values }] = plan.seats;
    const keys = this.keysOf(record, keySlots);
    if (!plan.hasSeat) {
      this.stage.seating.order ??= 'none';
      if (keys.player !== undefined) keys.seat = plainId(keys.player as string);
    }
    if (keys.seat === undefined)
      throw record.file.fault(record.line, 'this row has no seat. Fill it in, or remove the row.');
    this.place(record, plan, keys);
    this.endRow(record, keys, values, [], false);
    return true;
  }

  private writeSeats(record: LogRecord, plan: Plan): boolean {
    const shared = this.keysOf(record, plan.shared.keys);
    const own = plan.seats.map(({ keys }) => this.keysOf(record, keys));
    if (shared.drawn === 1) shared.winner = 'draw';
    // As the notes and sums are that stand beside a sheet's table.
    const isAside =
      plan.kind.isWholeGame &&
      plan.kind.hasId &&
      (shared.game ?? shared.seed) === undefined &&
      [shared, ...own].every((keys) => OUTCOME_KEYS.every((key) => keys[key] === undefined));
    if (isAside) return false;
    const listed = plan.shared.values.find(({ source, value }) => !value && isNamed(source.name, NAMES.length));
    if (listed && plan.isFinal) shared.turn ??= itemsOf(cellOf(record, listed.source))?.length;
    const ids = [shared.game, shared.seed, shared.variant, shared.rotation, shared.turn];
    this.place(record, plan, shared);
    if (plan.isFinal) {
      shared.record = this.endings++;
      if (plan.hasOutcome || !this.hasTurnRows) shared.hash = hashOf(record.cells);
    }
    if (shared.event_log && own.length !== 1 && !plan.isOneView)
      shared.event_log = withNoUsualSeat(shared.event_log as string);
    if (own.length === 0) this.endRow(record, { ...shared, seat: NO_SEAT }, [], plan.shared.values, true);
    const all = plan.seats.map(
      ({ side }, at): Keys => ({ ...shared, event_log: at === 0 ? shared.event_log : undefined, side, ...own[at] }),
    );
    this.rivals.complete(all, plan);
    if (plan.isOneView) all[0].viewpoint = viewpointOf(record, plan, all, ids);
    for (const [at, { keys, values }] of plan.seats.entries()) {
      // A table as wide as its largest game leaves the other seats' cells empty.
      const isEmpty = ({ source, item }: Slot): boolean => isMissing(textOf(cellOf(record, source, item)));
      const isAbsent = at >= 2 && keys.length + values.length > 0 && keys.every(isEmpty) && values.every(isEmpty);
      if (!isAbsent) this.endRow(record, all[at], values, plan.shared.values, at === 0);
    }
    return true;
  }

  private keysOf(record: LogRecord, slots: readonly Slot[]): Keys {
    const keys: Keys = {};
    for (const { source, item, key, name } of slots) {
      const cell = cellOf(record, source, item);
      let text = textOf(cell);
      // An empty list of winners is a draw.
      if (name === 'winner' && cell !== '' && (text !== '' || typeof cell !== 'string'))
        text = (listIn(text)?.join() ?? text) || 'draw';
      if (key && text !== '') keys[key.key] = key.read(text, record.file, record.line);
    }
    return keys;
  }

  /** Settles a record's game and turn, and refuses one that belongs nowhere. */
  private place(record: LogRecord, plan: Plan, keys: Keys): void {
    for (const key of plan.needed) {
      if (keys[key] === undefined)
        throw record.file.fault(record.line, `this row has no ${key}. Fill it in, or remove the row.`);
    }
    if (plan.isFinal) {
      keys.turn ??= NO_TURN;
      keys.closing = 1;
    }
    if (keys.batch !== undefined) {
      this.stage.noteFacts(keys.batch as string, record.file.place(record.line));
      keys.batch = undefined;
    }
    this.ids.assign(record, keys, plan.kind);
  }

  /** Stages a seat's metrics and labels, and those of its game, and ends its row. */
  private endRow(record: LogRecord, keys: Keys, own: Slot[], shared: Slot[], isFirst: boolean): void {
    const { stage } = this;
    const { file, line } = record;
    const lists: List[] = [];
    for (const slot of shared.length > 0 ? [...own, ...shared] : own) {
      const cell = cellOf(record, slot.source, slot.item);
      if (slot.value && typeof cell === 'string') {
        const text = tidy(cell);
        if (text !== '') slot.value.stage(text, stage.buffer, file, line, slot.source.isText);
      } else {
        const items = itemsOf(cell);
        if (items?.length)
          lists.push({ header: slot.source.header, name: slot.name, items, isShared: shared.includes(slot) });
      }
    }
    if (lists.length > 0) endRowWith(lists, keys, record, stage, isFirst);
    else stage.endRow(keys, file, line);
  }
}
