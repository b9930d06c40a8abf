// A list of names is content, and a list of numbers is a metric by turn.
import { isMissing, quoted, tidy } from '../cells.ts';
import { MATCH_PREFIX } from '../column-names.ts';
import type { Cell, LogRecord } from '../log-file.ts';
import { type Keys, NO_SEAT, NO_TURN, type Stage } from '../staging/stage.ts';

export interface List {
  header: string;
  name: string;
  items: readonly string[];
  /** Whether it is the whole game's, and not one seat's. */
  isShared: boolean;
}

/** The items of a list that a table holds as JSON, or as Python prints it. */
export function listIn(text: string): string[] | undefined {
  if (text[0] !== '[' || !text.endsWith(']')) return undefined;
  try {
    const items: unknown[] = JSON.parse(text.includes('"') ? text : text.replaceAll("'", '"'));
    return items.some((item) => typeof item === 'object') ? undefined : items.map(String);
  } catch {
    return undefined;
  }
}

export function itemsOf(cell: Cell): readonly string[] | undefined {
  if (typeof cell !== 'string') return cell;
  return isMissing(tidy(cell)) ? undefined : (listIn(tidy(cell)) ?? [cell]);
}

const isName = (item: string): boolean =>
  !isMissing(item) && Number.isNaN(Number(item)) && !/^(?:true|false)$/.test(item);
const nameOf = ({ name }: List): string => name.replace(MATCH_PREFIX, '');

/** Stages a row for each turn that some lists of numbers cover. One that is longer than the game by one begins on turn 0. */
function stageSeries(lists: readonly List[], keys: Keys, { file, line }: LogRecord, stage: Stage): void {
  const { game, seed, variant, rotation, seat, record, hash, turn } = keys;
  if (turn === NO_TURN) stage.remarks.note("A game's length is that of its longest list of numbers.");
  const series = lists.map((list) => ({
    items: list.items,
    first: list.items.length === (turn as number) + 1 ? 0 : 1,
    column: stage.valueColumn(
      list.header,
      nameOf(list).replace(/^(?:turns?|seat|player|won)$/i, 'original_$&'),
      file.place(line),
    ),
  }));
  const end = Math.max(...series.map(({ first, items }) => first + items.length));
  for (let at = Math.min(...series.map(({ first }) => first)); at < end; at++) {
    for (const { items, first, column } of series) {
      if (items[at - first]) column.stage(items[at - first], stage.buffer, file, line);
    }
    stage.listedRows++;
    stage.endRow({ game, seed, variant, rotation, seat, record, hash, turn: at }, file, line);
  }
}

/**
 * Ends a seat's row. Its lists of names become its events, and its lists of numbers its rows of earlier turns.
 * @param isFirst Whether the row takes the events that are the whole game's.
 */
export function endRowWith(
  lists: readonly List[],
  keys: Keys,
  record: LogRecord,
  stage: Stage,
  isFirst: boolean,
): void {
  const { file, line } = record;
  const isFinal = keys.closing === 1;
  const turn = keys.turn as number;
  const events: object[] = [];
  const series: List[] = [];
  for (const list of lists) {
    const { header, items, isShared } = list;
    if (items.some(isName)) {
      if (isShared && !isFirst) continue;
      const at = { ...(isFinal && { turn: 0 }), ...(isShared && { seat: null }) };
      const kind = nameOf(list);
      for (const name of items.map(tidy).filter(Boolean)) {
        events.push({ kind, name, ...at });
        stage.noteContent(kind, name, file, line);
      }
    } else if (isFinal && keys.seat !== NO_SEAT && (turn === NO_TURN || items.length <= turn + 1)) series.push(list);
    else file.leaveOut(`Lists under ${quoted(header)}, which hold no value for each turn.`, line);
  }
  if (events.length > 0) keys.content = JSON.stringify(events);
  stage.endRow(keys, file, line);
  if (series.length > 0) stageSeries(series, keys, record, stage);
}
