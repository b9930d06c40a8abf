import { isObject } from '../../../sim/core/data-files.ts';
import { LIMITS } from '../../limits.ts';
import { foldCase } from '../../match/names.ts';
import { quoted, tidy } from '../cells.ts';
import { keyOf } from '../column-names.ts';
import type { Table } from '../table.ts';
import { eachLine, isComment, type Text } from './text.ts';

const NEEDS_QUOTES = /[:,[]\s*(?:-?\d{16}|NaN|-?Infinity)/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity|-?\d[\d.eE+-]*/g;

/** JSON.parse would round a long id, and refuse the NaN that Python writes. As text, both come through. */
function quoteNumbers(json: string): string {
  if (!NEEDS_QUOTES.test(json)) return json;
  return json.replace(TOKEN, (token) => (/^(?:-?\d{16,}|NaN|-?Infinity)$/.test(token) ? `"${token}"` : token));
}

/** Turns JSON objects into a table's rows. Each may bring keys that none had before. */
export class ObjectReader {
  private readonly positions = new Map<string, number>();
  private readonly foldedPositions = new Map<string, number>();
  /** The first object that was no row, to explain a file that has none. */
  private firstOther?: { names: string[]; line: number };

  constructor(private readonly table: Table) {}

  read(json: string, line: number): void {
    const fields: [string, string][] = [];
    this.flatten(this.parse(json, line), '', 1, fields, line);
    const names = fields.map(([name]) => name);
    // Most objects have the keys of a row. Only one with new or fewer keys can be something else.
    const isNew = names.some((name) => !this.positions.has(name));
    if ((isNew || names.length < this.foldedPositions.size) && this.table.stage.map.lacking(names).length === 2) {
      this.firstOther ??= { names, line };
      this.table.leaveOut('Lines with neither a turn nor a seat.', line);
      this.table.warn('Lines with neither a turn nor a seat were left out.', line);
      return;
    }
    if (isNew) this.addColumns(names, line);
    const cells: string[] = [];
    for (const [name, text] of fields) {
      const position = this.positions.get(name) as number;
      if (position in cells) throw this.table.fault(line, `two keys are read as ${quoted(name)}. Rename one.`);
      cells[position] = text;
    }
    this.table.addRow(cells, line);
  }

  finish(): void {
    const { table, firstOther } = this;
    if (table.rows === 0 && firstOther) table.addColumns(firstOther.names, firstOther.line);
  }

  private parse(json: string, line: number): Record<string, unknown> {
    let value: unknown;
    try {
      value = JSON.parse(quoteNumbers(json));
    } catch {
      // Refused below, in the same words as any other line that is no object.
    }
    if (isObject(value)) return value;
    throw this.table.fault(line, `${quoted(json)} is not a whole JSON object. Write one object on each line.`);
  }

  private flatten(object: object, prefix: string, depth: number, fields: [string, string][], line: number): void {
    if (depth > LIMITS.nesting) throw this.table.fault(line, `objects nest over ${LIMITS.nesting} deep, the limit.`);
    for (const [key, value] of Object.entries(object)) {
      const name = prefix + key;
      if (isObject(value)) this.flatten(value, `${name}_`, depth + 1, fields, line);
      else if (!Array.isArray(value)) fields.push([name, String(value ?? '')]);
      else if (keyOf(name) === 'event_log') fields.push([name, JSON.stringify(value)]);
      else this.table.leaveOut(`Lists under ${quoted(name)}.`, line);
    }
  }

  private addColumns(names: readonly string[], line: number): void {
    const added: string[] = [];
    for (const name of names) {
      const folded = foldCase(tidy(name));
      if (!this.foldedPositions.has(folded)) {
        if (folded === '') this.table.leaveOut('A key with no name.', line);
        this.foldedPositions.set(folded, this.foldedPositions.size);
        added.push(name);
      }
      this.positions.set(name, this.foldedPositions.get(folded) as number);
    }
    this.table.addColumns(added, line);
  }
}

export async function readJsonLines(text: Text, table: Table): Promise<void> {
  const reader = new ObjectReader(table);
  await eachLine(text, table, (json, line) => {
    if (isComment(json)) table.leaveOut('Comments.', line);
    // An array that is written with one object on each line is as good.
    else if (json !== '[' && json !== ']') reader.read(json.endsWith('},') ? json.slice(0, -1) : json, line);
  });
  reader.finish();
}
