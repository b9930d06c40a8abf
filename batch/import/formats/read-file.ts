import { InputError } from '../../../sim/core/input-error.ts';
import { explainFileFault } from '../../../sim/core/text-file.ts';
import { LIMITS } from '../../experiment/limits.ts';
import type { Store } from '../../store/store.ts';
import { type LogFile, NotALog } from '../log-file.ts';
import type { FileFormat, FileSummary } from '../summary.ts';
import { type Bytes, peek, withBytes } from './bytes.ts';
import { readDelimited } from './delimited.ts';
import { isJson, readJson } from './json.ts';
import { readParquet } from './parquet.ts';
import { isPgn, readPgn } from './pgn.ts';
import { isScoreLog, readScoreLog } from './score-log.ts';
import { decoded, linesOf } from './text.ts';

const HEAD_LENGTH = 65_536;

async function readContent(bytes: Bytes, file: LogFile, workspace: Workspace): Promise<FileFormat> {
  const signature = bytes.signature.toString('latin1');
  if (signature.startsWith('PAR1'))
    return readParquet(bytes, file, workspace.store, workspace.folder).then(() => 'Parquet');
  if (signature.startsWith('PK\x03\x04')) {
    const { readSheets } = await import('./workbook.ts');
    return readSheets(bytes, file).then(() => 'xlsx');
  }
  if (signature.startsWith('\xD0\xCF\x11\xE0')) {
    throw new InputError(`${file.path}: this is an xls workbook, or a locked one. Save the table as xlsx or CSV.`);
  }
  const start = await peek(decoded(bytes, file), HEAD_LENGTH);
  const longestLine = isJson(start.head.join('')) ? LIMITS.jsonDocumentLength : LIMITS.telemetryLineLength;
  const { head: pieces, all: text } = await peek(linesOf(start.all, file, longestLine), HEAD_LENGTH);
  const head = pieces.join('');
  if (head.trim() === '') throw new NotALog(`${file.path}: the file is empty. Export it again, or leave it out.`);
  if (isScoreLog(head)) return readScoreLog(text, file).then(() => 'Freeciv score log');
  if (isPgn(head)) return readPgn(text, file).then(() => 'PGN');
  return isJson(head) ? readJson(text, head, file) : readDelimited(text, head, file);
}

export interface Workspace {
  store: Store;
  folder: string;
}

/** Reads one file's records. Its content tells its format, whatever its name. In a folder, one that is no log is left out. */
export async function readFile(file: LogFile, workspace: Workspace): Promise<FileSummary | NotALog> {
  const { path } = file;
  try {
    const format = await withBytes(path, (bytes) => readContent(bytes, file, workspace));
    if (file.records === 0) throw new NotALog(`${path}: the file has no rows. Export it again, or leave it out.`);
    return { path, format, rows: file.records };
  } catch (error) {
    if (error instanceof NotALog && file.isFound && file.records === 0) {
      file.leaveOut('Files that hold no games.', 1);
      file.warn('Files that hold no games were left out.', 1);
      return error;
    }
    if (!String((error as NodeJS.ErrnoException).code).startsWith('Z_')) throw explainFileFault(path, error);
    throw new InputError(`${path}: this gzip file is damaged or cut short. Pack or copy it again.`);
  }
}
