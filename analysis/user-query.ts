import { DuckDBDecimalValue, type Json, JsonDuckDBValueConverter, StatementType } from '@duckdb/node-api';
import { messageOf } from '../batch/run/run-error.ts';
import type { Store } from '../batch/store/store.ts';
import { InputError } from '../sim/core/input-error.ts';

export interface QueryResult {
  columns: string[];
  rows: Json[][];
}

const MOST_ROWS = 1_000_000;

/** Numbers as numbers. JSON has no NaN or infinity, so those are null. */
const toPlainJson: typeof JsonDuckDBValueConverter = (value, type, converter) => {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (value instanceof DuckDBDecimalValue) return value.toDouble();
  return JsonDuckDBValueConverter(value, type, converter);
};

async function runSelect(store: Store, sql: string): Promise<QueryResult> {
  const statements = await store.connection.extractStatements(sql);
  if (statements.count !== 1) throw new InputError('sql takes one statement. Run them one at a time.');
  const prepared = await statements.prepare(0);
  if (prepared.statementType !== StatementType.SELECT) throw new InputError('sql only reads. Give a SELECT query.');
  const reader = await prepared.streamAndReadUntil(MOST_ROWS + 1);
  if (reader.currentRowCount > MOST_ROWS) {
    throw new InputError(`the query gives more than ${MOST_ROWS} rows, which is the limit. Add LIMIT, or use export.`);
  }
  return { columns: reader.deduplicatedColumnNames(), rows: reader.convertRows(toPlainJson) };
}

/** Runs one SELECT of a user's, on a store that is read-only and locked down. */
export async function runUserQuery(store: Store, sql: string, views: string[], seconds: number): Promise<QueryResult> {
  if (sql.replaceAll(';', '').trim() === '')
    throw new InputError('the query is empty. Try: autoplay sql "FROM games".');
  const timer = setTimeout(() => store.connection.interrupt(), Math.min(seconds * 1000, 2 ** 31 - 1));
  try {
    return await runSelect(store, sql);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const message = messageOf(error).replace(/^Failed to extract statements: /, '');
    if (/^INTERRUPT/i.test(message))
      throw new InputError(`the query ran for ${seconds} s. Narrow it, or raise --timeout.`);
    if (/^Permission Error/.test(message)) throw new InputError('sql reads only the store, and no other file.');
    const missing = /Table with name (.*) does not exist/.exec(message)?.[1];
    throw new InputError(
      missing ? `there is no view ${missing}. Choose from ${views.join(', ')}.` : `the query failed: ${message}`,
    );
  } finally {
    clearTimeout(timer);
  }
}
