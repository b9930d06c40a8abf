// From one nested object to a flat record.
import { isObject } from '../../../sim/core/data-files.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { quoted } from '../cells.ts';
import { keyOf } from '../column-names.ts';
import type { Cell, Field, LogFile } from '../log-file.ts';
import { sharedFields } from './grid.ts';
import { areSeatResults, childrenOf, isScalar, kindOf, only, type Tree } from './key-kinds.ts';

/** Begins a text that was a number in the file. */
export const NUMBER_MARK = '\u0001';

function textOf(value: unknown): string {
  const text = String(value ?? '');
  return text[0] === NUMBER_MARK ? text.slice(1) : text;
}

class Flattener {
  readonly fields: Field[] = [];
  readonly cells: Cell[] = [];
  signature = '';

  constructor(
    private readonly file: LogFile,
    private readonly line: number,
  ) {}

  add(value: unknown, path: Field['path'], name: string): void {
    if (path.length > LIMITS.nesting)
      throw this.file.fault(this.line, `objects nest over ${LIMITS.nesting} deep, the limit.`);
    if (isScalar(value)) {
      const isText = typeof value === 'string' && value[0] !== NUMBER_MARK;
      if (this.file.isTyped) this.push(path, name, textOf(value), isText);
      else this.push(path, name, isText ? this.file.withPoint(value) : textOf(value));
    } else if (!Array.isArray(value)) {
      for (const key in value as Tree) this.add((value as Tree)[key], [...path, key], `${name}\n${key}`);
    } else if (keyOf(String(path[0])) === 'event_log')
      this.push(path, name, JSON.stringify(value).replace(/"\\u0001([^"]*)"/g, '$1'));
    else if (this.holdsSeats(value, path)) {
      for (const [seat, item] of value.entries()) this.add(item, [...path, seat], `${name}\t${seat}`);
    } else if (value.every(isScalar)) this.push(path, name, value.map(textOf));
    else if (value.every((item) => isObject(item) && typeof item.name === 'string'))
      this.push(
        path,
        name,
        value.map((item) => item.name),
      );
    else
      this.file.leaveOut(
        `Lists under ${quoted(path.filter((key) => typeof key === 'string').join('_'))}, which hold neither seats, names nor numbers.`,
        this.line,
      );
  }

  private holdsSeats(items: unknown[], path: Field['path']): boolean {
    if (items.length === 0 || items.length > LIMITS.seats || path.some((key) => typeof key === 'number')) return false;
    const [given] = this.file.sink.options.seats ?? [];
    if (given === path.join('_') || kindOf(String(path.at(-1))) === 'seats') return true;
    if (items.every((item) => Array.isArray(item) && item.every((name) => typeof name === 'string')))
      return items.length > 1 && items.length <= 8 && /^(?:deck|hand|team|card|pick)/i.test(String(path.at(-1)));
    return areSeatResults(childrenOf(items));
  }

  private push(path: Field['path'], name: string, cell: Cell, isText = false): void {
    this.fields.push({ path, isText });
    this.cells.push(cell);
    this.signature += isText ? `${name}\f` : `${name}\v`;
  }
}

export function addRecord(tree: Tree, file: LogFile, line: number, part?: number): void {
  const flat = new Flattener(file, line);
  // As a process prints its events.
  const isEvent = tree.type === 'event' && typeof tree.kind === 'string';
  flat.add(isEvent ? { ...only(tree, (key) => kindOf(key) === 'game'), event_log: [tree] } : tree, [], '');
  file.add(
    sharedFields(file, flat.signature, () => flat.fields),
    flat.cells,
    line,
    part,
  );
}
