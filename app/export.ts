import { createReadStream, existsSync } from 'node:fs';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { telemetryQuery } from '../analysis/export/telemetry.ts';
import { EXPORT_FORMATS, type ExportFormat, writeTable } from '../analysis/export/write-table.ts';
import { readShape } from '../analysis/scope/shape.ts';
import { viewQueries } from '../analysis/scope/views.ts';
import { counted } from '../analysis/wording.ts';
import { type Batch, countGames, findBatch, readBatches } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { withTemporaryFolder } from '../batch/store/workspace.ts';
import { InputError, suggestName } from '../sim/core/input-error.ts';
import type { BatchOptions } from './options.ts';
import { checkOutputFiles, OutputFile } from './output-files.ts';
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

/** A writable stream of Node's. It is not named so, for our types to compile without Node's. */
interface ByteStream {
  readonly writable: boolean;
  write(bytes: Uint8Array): boolean;
}

const FULL_TABLE = 'telemetry';
/** The views whose stored order depends on which match finished first. */
const ORDERS: Readonly<Record<string, string>> = { turns: 'match_id, turn, seat', events: 'match_id, position' };

function formatOf(out: string | ByteStream, given?: string): ExportFormat {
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

/** The files that a store's batches were imported from, by what they are. */
async function importedFiles(store: Store): Promise<Record<string, string[]>> {
  const imports = (await readBatches(store)).flatMap(({ name, experiment: { game } }) =>
    game.kind === 'imported' ? [[`a file that ${name} was imported from`, game.files.filter(existsSync)]] : [],
  );
  return Object.fromEntries(imports);
}

/**
 * Writes a view of a stored batch, with its rows in a fixed order.
 * @param out A file, which is gzipped if its name ends in .gz, or a stream, which is left open.
 */
export async function exportBatch(out: string | ByteStream, options: ExportOptions = {}): Promise<ExportResult> {
  const { view = FULL_TABLE } = options;
  const format = formatOf(out, options.format);
  const results = new StoreFile(options.db);
  const target = typeof out === 'string' ? new OutputFile('--out', out, results.path) : out;
  // By way of a temporary file, so that a slow reader does not hold the store, and a failure leaves `out` as it was.
  return withTemporaryFolder(async (folder) => {
    const written = join(folder, 'table');
    const result = await results.read(async (store) => {
      const batch = await findBatch(store, options.batch);
      if (target instanceof OutputFile) {
        checkOutputFiles([target], { 'the database': results.path, ...(await importedFiles(store)) });
      }
      const rows = await writeTable(store, await queryOf(store, batch, view, options), format, written);
      return { batch: batch.name, view, format, rows };
    }, written);
    if (target instanceof OutputFile) {
      const packing = /\.gz$/i.test(target.path) ? [createGzip()] : [];
      await target.stream((file) => pipeline([createReadStream(written), ...packing, file]));
    } else await pipeline(createReadStream(written), target as NodeJS.WritableStream, { end: false });
    return result;
  });
}
