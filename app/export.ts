import { createReadStream, createWriteStream, mkdirSync, statSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { telemetryQuery } from '../analysis/export/telemetry.ts';
import { EXPORT_FORMATS, type ExportFormat, writeTable } from '../analysis/export/write-table.ts';
import { readShape } from '../analysis/scope/shape.ts';
import { viewQueries } from '../analysis/scope/views.ts';
import { counted } from '../analysis/wording.ts';
import { type Batch, countGames, findBatch } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { withTemporaryFolder } from '../batch/store/workspace.ts';
import { InputError, suggestName } from '../sim/core/input-error.ts';
import { explainFileFault } from '../sim/core/text-file.ts';
import type { BatchOptions } from './options.ts';
import { openScope } from './sql.ts';

export interface ExportOptions extends BatchOptions {
  /** One of the views that `sql` has. By default `telemetry`, the full table that `import` reads. */
  view?: string;
  /** By default the one that the file's extension names, or CSV for a stream. */
  format?: ExportFormat;
  onWarning?(message: string): void;
}

export interface ExportResult {
  batch: string;
  view: string;
  format: ExportFormat;
  rows: number;
}

const FULL_TABLE = 'telemetry';
/** The views whose stored order depends on which match finished first. */
const ORDERS: Readonly<Record<string, string>> = { turns: 'match_id, turn, seat', events: 'match_id, position' };

function formatOf(out: string | NodeJS.WritableStream, given?: string): ExportFormat {
  const extension = typeof out === 'string' ? extname(out.replace(/\.gz$/i, '')).slice(1) : '';
  const name = (given ?? (extension || 'csv')).toLowerCase().replace('ndjson', 'jsonl');
  const format = EXPORT_FORMATS.find((known) => known === name);
  if (format) return format;
  const choices = EXPORT_FORMATS.join(', ');
  throw new InputError(
    given === undefined
      ? `${out}: .${extension} names no format. Use one of ${choices}, as the extension or as --format.`
      : `--format: there is no format "${given}". Choose from ${choices}.`,
  );
}

async function warnOfLosses(store: Store, batch: Batch, { onWarning }: ExportOptions): Promise<void> {
  const { errored } = await countGames(store, batch);
  if (errored > 0) onWarning?.(`${counted(errored, 'match', 'matches')} crashed or hung: see --view errors.`);
  if (batch.game.cooperative) onWarning?.('The table does not say that the game is cooperative, which changes points.');
}

async function queryOf(store: Store, batch: Batch, view: string, options: ExportOptions): Promise<string> {
  if (batch.digest === null) options.onWarning?.(`${batch.name} is partial: some of its matches have not been played.`);
  if (view === FULL_TABLE) {
    await warnOfLosses(store, batch, options);
    return telemetryQuery(store, await readShape(store, batch));
  }
  const views = viewQueries(await openScope(store, batch, options));
  if (!Object.hasOwn(views, view)) {
    throw new InputError(
      `--view: there is no view "${view}". ${suggestName(view, [FULL_TABLE, ...Object.keys(views)])}`,
    );
  }
  return view in ORDERS ? `FROM (${views[view]}) ORDER BY ${ORDERS[view]}` : views[view];
}

async function saveAs(written: string, out: string, results: StoreFile): Promise<void> {
  try {
    const [target, db] = [statSync(out, { throwIfNoEntry: false }), statSync(results.path)];
    if (target?.ino === db.ino && target.dev === db.dev) {
      throw new InputError(`${out}: this is the results database, and was left alone. Choose another --out.`);
    }
    mkdirSync(dirname(out), { recursive: true });
    await pipeline([createReadStream(written), ...(/\.gz$/i.test(out) ? [createGzip()] : []), createWriteStream(out)]);
  } catch (error) {
    throw explainFileFault(out, error);
  }
}

/**
 * Writes a view of a stored batch, with its rows in a fixed order.
 * @param out A file, which is gzipped if its name ends in .gz, or a stream, which is left open.
 */
export async function exportBatch(
  out: string | NodeJS.WritableStream,
  options: ExportOptions = {},
): Promise<ExportResult> {
  const { view = FULL_TABLE } = options;
  const format = formatOf(out, options.format);
  const results = new StoreFile(options.db);
  // By way of a temporary file, so that a slow reader does not hold the store, and a failure leaves `out` as it was.
  return withTemporaryFolder(async (folder) => {
    const written = join(folder, 'table');
    const result = await results.read(async (store) => {
      const batch = await findBatch(store, options.batch);
      const rows = await writeTable(store, await queryOf(store, batch, view, options), format, written);
      return { batch: batch.name, view, format, rows };
    }, written);
    if (typeof out === 'string') await saveAs(written, out, results);
    else await pipeline(createReadStream(written), out, { end: false });
    return result;
  });
}
