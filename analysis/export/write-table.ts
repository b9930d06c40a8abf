import { type DuckDBType, DuckDBTypeId } from '@duckdb/node-api';
import { FORMULA_PATTERN, guardFormula } from '../../batch/import/formula-guard.ts';
import { sqlName, sqlText } from '../../batch/store/sql-text.ts';
import type { Store } from '../../batch/store/store.ts';

const COPY_OPTIONS = {
  csv: 'FORMAT csv, HEADER',
  tsv: "FORMAT csv, HEADER, DELIMITER '\t'",
  jsonl: 'FORMAT json',
  parquet: 'FORMAT parquet',
};

export type ExportFormat = keyof typeof COPY_OPTIONS;

export const EXPORT_FORMATS = Object.keys(COPY_OPTIONS) as ExportFormat[];

/** The columns that stand for one value in a spreadsheet, where a seat becomes p0.gold, p0.cities and so on. */
function spreadsheetColumns(sql: string, name: string, type: DuckDBType): string[] {
  const named = (cell: string): string[] => [`${cell} AS ${sqlName(guardFormula(name))}`];
  switch (type.typeId) {
    case DuckDBTypeId.STRUCT:
      return type.entryNames.flatMap((field, index) =>
        spreadsheetColumns(`(${sql}).${sqlName(field)}`, `${name}.${field}`, type.entryTypes[index]),
      );
    case DuckDBTypeId.VARCHAR:
      return named(`regexp_replace(${sql}, ${sqlText(`(${FORMULA_PATTERN})`)}, '''\\1')`);
    case DuckDBTypeId.DOUBLE:
      return named(`CASE WHEN isfinite(${sql}) THEN regexp_replace(${sql}::VARCHAR, '\\.0$', '') END`);
    default:
      return named(sql);
  }
}

function columnsFor(format: ExportFormat, name: string, type: DuckDBType): string[] {
  const column = sqlName(name);
  if (format === 'csv' || format === 'tsv') return spreadsheetColumns(column, name, type);
  // JSON has no NaN or infinity.
  return [
    type.typeId === DuckDBTypeId.DOUBLE ? `CASE WHEN isfinite(${column}) THEN ${column} END AS ${column}` : column,
  ];
}

/** Writes a query's rows to a file, in the query's order, and counts them. */
export async function writeTable(store: Store, query: string, format: ExportFormat, path: string): Promise<number> {
  const empty = await store.connection.run(`FROM (${query}) LIMIT 0`);
  const columns = empty.columnNames().flatMap((name, index) => columnsFor(format, name, empty.columnType(index)));
  const written = await store.connection.run(
    `COPY (SELECT ${columns.join(', ')} FROM (${query})) TO ${sqlText(path)} (${COPY_OPTIONS[format]})`,
  );
  return written.rowsChanged;
}
