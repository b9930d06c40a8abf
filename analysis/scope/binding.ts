import { DuckDBTypeId } from '@duckdb/node-api';
import { messageOf } from '../../batch/run/run-error.ts';
import type { Store } from '../../batch/store/store.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { embed } from './expression.ts';

export type Expected = 'condition' | 'number' | 'anything';

const NUMBER_TYPE = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL|BOOLEAN)/;

/** DuckDB's complaint, without its echo of our SQL. */
export function complaintOf(error: unknown): string {
  return messageOf(error)
    .split('\n')[0]
    .replace(/^[\w ]+ Error: /, '')
    .replace(/[.!]?\s*(You might need.*)?$/, '.');
}

/** Makes sure that an expression means something over some rows, and gives the kind of value that is needed. */
export async function checkType(
  store: Store,
  rows: string,
  text: string,
  expected: Expected,
  subject: string,
): Promise<void> {
  let type: { typeId: DuckDBTypeId; toString(): string };
  try {
    // The WHERE clause makes DuckDB refuse aggregates and unnest.
    const prepared = await store.connection.prepare(
      `SELECT ${embed(text)} FROM (${rows}) WHERE ${embed(text)} IS NULL`,
    );
    type = prepared.columnType(0);
    prepared.destroySync();
  } catch (error) {
    const complaint = /cannot contain aggregates/.test(messageOf(error))
      ? 'it holds an aggregate, but an expression sees one row. For two values use greatest(a, b) or least(a, b).'
      : complaintOf(error);
    throw new InputError(`${subject} cannot be computed: ${complaint}`);
  }
  const shown = JSON.stringify(text);
  if (expected === 'condition' && type.typeId !== DuckDBTypeId.BOOLEAN) {
    throw new InputError(
      `${subject} needs a condition, but ${shown} is not true or false. Compare it, as in "${text} > 0".`,
    );
  }
  if (expected === 'number' && !NUMBER_TYPE.test(String(type))) {
    throw new InputError(`${subject} needs a number, but ${shown} is not one. For text, use share or distinct.`);
  }
}
