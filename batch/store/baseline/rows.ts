import { STAGE_EVENT } from '../../../sim/core/game.ts';
import { type KeyPath, showValue } from '../../../sim/core/schema-issues.ts';
import { foldCase, LABEL_PREFIX, matchNameProblem, seatNameProblem } from '../../match/names.ts';
import { columnOfCells, type TableData } from '../column-data.ts';
import { BATCH_TABLES, type Cell, type ColumnType } from '../tables.ts';
import { type BaselineFile, MATCH_COLUMNS, SEAT_COLUMNS } from './format.ts';

export type Fault = (path: KeyPath, problem: string) => Error;

/** The parts of a batch's tables that a baseline holds. */
export type BaselineTables = Record<'matches' | 'seats' | 'turns' | 'events', TableData>;

interface Column {
  name: string;
  type: ColumnType;
  /** The game's own columns may be null. */
  optional: boolean;
}

const STAGE_COLUMNS: readonly Column[] = [
  { name: 'turn', type: 'INTEGER', optional: false },
  { name: 'name', type: 'VARCHAR', optional: false },
  { name: 'value', type: 'DOUBLE', optional: true },
];

const isWhole = (value: unknown): boolean => Number.isInteger(value) && Math.abs(value as number) < 2 ** 31;

const CELL_RULES: Readonly<Record<ColumnType, [words: string, fits: (value: unknown) => boolean]>> = {
  INTEGER: ['a whole number', isWhole],
  BIGINT: ['a whole number', Number.isSafeInteger],
  DOUBLE: ['a number or null', (value) => typeof value === 'number'],
  BOOLEAN: ['true or false', (value) => typeof value === 'boolean'],
  VARCHAR: ['text', (value) => typeof value === 'string'],
  'INTEGER[]': ['a list of seats', (value) => Array.isArray(value) && value.every(isWhole)],
};

function columnsOf(file: BaselineFile, kind: 'match' | 'seat', fault: Fault): Column[] {
  const [fixed, types, problemOf] =
    kind === 'match'
      ? [MATCH_COLUMNS, BATCH_TABLES.matches, matchNameProblem]
      : [SEAT_COLUMNS, BATCH_TABLES.seats, seatNameProblem];
  const names = file.columns[kind];
  const refuse = (problem: string | undefined | false): void => {
    if (problem) throw fault(['columns', kind], `among the ${kind} columns, ${problem}`);
  };
  refuse(fixed.some((name, index) => names[index] !== name) && `the first must be ${fixed.join(', ')}.`);
  refuse(new Set(names.map(foldCase)).size < names.length && 'one is listed twice.');
  return names.map((name, index) => {
    if (index < fixed.length) return { name, type: (types as Record<string, ColumnType>)[name], optional: false };
    const isLabel = name.startsWith(LABEL_PREFIX);
    refuse(!isLabel && problemOf(name));
    return { name, type: isLabel ? 'VARCHAR' : 'DOUBLE', optional: true };
  });
}

function checkedRow(row: unknown, columns: readonly Column[], path: KeyPath, fault: Fault): Cell[] {
  if (!Array.isArray(row) || row.length !== columns.length) {
    throw fault(path, `a row must list ${columns.length} values, one for each column, but is ${showValue(row)}.`);
  }
  columns.forEach(({ name, type, optional }, index) => {
    const [words, fits] = CELL_RULES[type];
    if (fits(row[index]) || (optional && row[index] === null)) return;
    throw fault(path, `${name} must be ${words}, but is ${showValue(row[index])}.`);
  });
  return row;
}

/** Rows as a table, with some whole-number keys before their own columns. */
function tableOf(keys: string[], columns: readonly Column[], rows: readonly Cell[][]): TableData {
  const all = [...keys.map((name) => ({ name, type: 'INTEGER' as ColumnType })), ...columns];
  return {
    rows: rows.length,
    columns: all.map(({ name, type }, index) =>
      columnOfCells(
        name,
        type,
        rows.map((row) => row[index]),
      ),
    ),
  };
}

function listAt(entry: unknown, path: KeyPath, fault: Fault): unknown[] {
  if (Array.isArray(entry)) return entry;
  throw fault(path, `a match must be a list of rows, but is ${showValue(entry)}.`);
}

function checkMatchKeys(file: BaselineFile, matches: readonly Cell[][], fault: Fault): void {
  const variants = new Set(file.variants.map(({ name }) => name));
  const seen = new Set<string>();
  matches.forEach(([, variant, seed, rotation], id) => {
    if (!variants.has(variant as string)) throw fault(['matches', id], `there is no variant ${showValue(variant)}.`);
    if (seen.size === seen.add(`${seed} ${rotation} ${variant}`).size) {
      throw fault(['matches', id], `seed ${seed} is listed twice, and would count twice.`);
    }
  });
}

/** A baseline's stages, as the events that ended them and the seats' rows on those turns. */
function stageRows({ stages = [], matches }: BaselineFile, seatColumns: readonly Column[], fault: Fault) {
  if (stages.length > 0 && stages.length !== matches.length) {
    throw fault(['stages'], `stages lists ${stages.length} matches, but there are ${matches.length}.`);
  }
  const events: Cell[][] = [];
  const turns: Cell[][] = [];
  for (const [id, entry] of stages.entries()) {
    const path = ['stages', id];
    for (const [position, row] of listAt(entry, path, fault).entries()) {
      const [turn, name, value, ...seat] = checkedRow(row, [...STAGE_COLUMNS, ...seatColumns], path, fault);
      events.push([id, position, seat[0], turn, name, value, STAGE_EVENT]);
      turns.push([id, turn, ...seat]);
    }
  }
  const kind: Column = { name: 'kind', type: 'VARCHAR', optional: false };
  return { turns, events: tableOf(['match_id', 'position', 'seat'], [...STAGE_COLUMNS, kind], events) };
}

/** Checks every row of a baseline against its columns. */
export function tablesOf(file: BaselineFile, fault: Fault): BaselineTables {
  const [matchColumns, seatColumns] = [columnsOf(file, 'match', fault), columnsOf(file, 'seat', fault)];
  const seats: Cell[][] = [];
  const matches = file.matches.map((entry, id) => {
    const path = ['matches', id];
    const [match, ...own] = listAt(entry, path, fault);
    for (const seat of own) seats.push([id, ...checkedRow(seat, seatColumns, path, fault)]);
    return [id, ...checkedRow(match, matchColumns, path, fault)];
  });
  checkMatchKeys(file, matches, fault);

  const turns = Object.entries(file.at_turn ?? {}).flatMap(([turn, entries]) => {
    if (entries.length !== matches.length) {
      throw fault(['at_turn', turn], `turn ${turn} lists ${entries.length} matches, but there are ${matches.length}.`);
    }
    return entries.flatMap((entry, id) => {
      const path = ['at_turn', turn, id];
      return listAt(entry, path, fault).map((seat) => [
        id,
        Number(turn),
        ...checkedRow(seat, seatColumns, path, fault),
      ]);
    });
  });
  const stages = stageRows(file, seatColumns, fault);
  return {
    events: stages.events,
    matches: tableOf(['match_id'], matchColumns, matches),
    seats: tableOf(['match_id'], seatColumns, seats),
    turns: tableOf(['match_id', 'turn'], seatColumns, [...turns, ...stages.turns]),
  };
}
