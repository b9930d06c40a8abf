import { foldCase } from '../../match/names.ts';
import { isMissing, tidy } from '../cells.ts';
import type { ColumnMap } from '../column-names.ts';
import type { Cell, Field, LogRecord } from '../log-file.ts';
import type { ReadOptions } from '../options.ts';
import { VERSUS } from '../vocabulary.ts';
import { isSeatless } from '../winner-words.ts';

/** A field under the name that `--map` gives it. */
export interface Source extends Field {
  index: number;
  /** As the file spells it. */
  header: string;
  name: string;
  /** Set when it comes from the file's path. Its index is then -1. */
  tag?: string;
}

export const nameOf = ({ path }: Field): string => tidy(path.join('_'));

/** A record's fields, and what its file's path adds to them. One whose name `--map` gives to another has none. */
export function sourcesOf({ fields, file }: Pick<LogRecord, 'fields' | 'file'>, map: ColumnMap): Source[] {
  const own = new Set(fields.map((field) => foldCase(nameOf(field))));
  const tags = Object.keys(file.tags).filter((tag) => !own.has(foldCase(tag)));
  const all = [
    ...fields.map((field, index) => ({ ...field, index })),
    ...tags.map((tag) => ({ path: [tag], index: -1, tag })),
  ];
  const headers = all.map(nameOf);
  return map.rename(headers).map((name, at) => ({
    ...all[at],
    ...(name !== headers[at] && { path: [name ?? ''] }),
    header: headers[at],
    name: name ?? '',
  }));
}

/** @param item A seat's place in a list, or in a text such as "ash vs elm". */
export function cellOf({ cells, file }: LogRecord, { index, tag }: Source, item?: number): Cell {
  const cell = (tag === undefined ? cells[index] : file.tags[tag]) ?? '';
  return item === undefined ? cell : itemOf(cell, item);
}

const itemOf = (cell: Cell, item: number): string => (typeof cell === 'string' ? cell.split(VERSUS) : cell)[item] ?? '';

export const textOf = (cell: Cell): string => (typeof cell === 'string' ? tidy(cell) : cell.join());

/** The first records of an import, whose values settle what their names leave open. */
export class Sample {
  private readonly columns = new Map<string, (Cell | undefined)[]>();
  private readonly answers = new Map<string, unknown>();

  constructor(
    readonly records: readonly LogRecord[],
    map: ColumnMap,
    private readonly options: ReadOptions,
  ) {
    let last: { record: LogRecord; sources: Source[] } | undefined;
    for (const [at, record] of records.entries()) {
      if (last?.record.fields !== record.fields || last.record.file !== record.file) {
        last = { record, sources: sourcesOf(record, map) };
      }
      for (const source of last.sources) {
        if (!this.columns.has(source.name)) this.columns.set(source.name, []);
        (this.columns.get(source.name) as Cell[])[at] = cellOf(record, source);
      }
    }
  }

  get names(): string[] {
    return [...this.columns.keys()];
  }

  /** By record. One that lacks the column has a hole. */
  cells(name: string): readonly (Cell | undefined)[] {
    return this.columns.get(name) ?? [];
  }

  /** By record, with '' for a missing value. */
  texts(name: string): readonly string[] {
    return this.once(`texts ${name}`, () =>
      this.records.map((_, at) => textOf(this.cells(name)[at] ?? '')).map((text) => (isMissing(text) ? '' : text)),
    );
  }

  /** What one record has in a seat's column. */
  textOf(source: Source, item: number | undefined, at: number): string {
    return item === undefined ? this.texts(source.name)[at] : itemOf(this.cells(source.name)[at] ?? '', item);
  }

  /** The different lengths of a column's lists. */
  listLengths(name: string): readonly number[] {
    return this.once(`lengths ${name}`, () => [
      ...new Set(this.cells(name).flatMap((cell) => (Array.isArray(cell) ? [cell.length] : []))),
    ]);
  }

  distinct(name: string): readonly string[] {
    return this.once(`distinct ${name}`, () => [...new Set(this.texts(name))].filter(Boolean));
  }

  /** The different values of a column of winners that stand for a seat. */
  winners(name: string): readonly string[] {
    const { draws = [], unfinished = [] } = this.options;
    return this.once(`winners ${name}`, () =>
      this.distinct(name).filter((text) => !isSeatless(text) && ![...draws, ...unfinished].includes(text)),
    );
  }

  /** The records in which that column names a seat. */
  decided(name: string): number[] {
    const winners = new Set(this.winners(name));
    return this.texts(name).flatMap((text, at) => (winners.has(text) ? [at] : []));
  }

  isNumeric(name: string): boolean {
    const values = this.distinct(name);
    return 2 * values.filter((text) => /^[+-]?[\d.,]+(?:e[+-]?\d+)?$/i.test(text)).length > values.length;
  }

  /** The records that follow another of their file with the same value in a column, or with no column, any other. */
  continuing(id?: string): readonly number[] {
    return this.once(`continuing ${id}`, () => {
      const ids = id === undefined ? [] : this.texts(id);
      const { records } = this;
      return [...records.keys()].filter(
        (at) => at > 0 && records[at].file === records[at - 1].file && ids[at] === ids[at - 1] && ids[at] !== '',
      );
    });
  }

  /** Remembers an answer, since JSON can bring thousands of different sets of keys. */
  once<Answer>(question: string, answer: () => Answer): Answer {
    if (!this.answers.has(question)) this.answers.set(question, answer());
    return this.answers.get(question) as Answer;
  }
}
