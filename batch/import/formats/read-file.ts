import { InputError } from '../../../sim/core/input-error.ts';
import { explainFileFault } from '../../../sim/core/text-file.ts';
import type { FileFormat, FileSummary } from '../summary.ts';
import type { Table } from '../table.ts';
import { type Bytes, peek, withBytes } from './bytes.ts';
import { readDelimited } from './delimited.ts';
import { readJsonLines } from './json-lines.ts';
import { readParquet } from './parquet.ts';
import { isScoreLog, readScoreLog } from './score-log.ts';
import { isComment, textOf } from './text.ts';

const HEAD_LENGTH = 65_536;

function isJson(head: string): boolean {
  const first = head.split('\n').find((line) => line.trim() !== '' && !isComment(line.trim()));
  return /^\s*(?:\{|\[\s*(?:\{|$))/.test(first ?? '');
}

async function readContent(bytes: Bytes, table: Table): Promise<FileFormat> {
  const signature = bytes.signature.toString('latin1');
  if (signature.startsWith('PAR1')) return readParquet(bytes, table).then(() => 'Parquet');
  if (signature.startsWith('PK\x03\x04') || signature.startsWith('\xD0\xCF\x11\xE0')) {
    throw new InputError(`${table.path}: this is a workbook or a zip archive. Save the table as CSV, or unpack it.`);
  }
  const { head: pieces, all: text } = await peek(textOf(bytes, table), HEAD_LENGTH);
  const head = pieces.join('');
  if (head.trim() === '') throw new InputError(`${table.path}: the file is empty. Export it again, or leave it out.`);
  if (isScoreLog(head)) return readScoreLog(text, table).then(() => 'Freeciv score log');
  if (isJson(head)) return readJsonLines(text, table).then(() => 'JSON Lines');
  return readDelimited(text, head, table);
}

/** Stages one file's rows. Its content tells its format, whatever its name. */
export async function readFile(table: Table): Promise<FileSummary> {
  const { path } = table;
  const format = await withBytes(path, (bytes) => readContent(bytes, table)).catch((error: unknown) => {
    if (!String((error as NodeJS.ErrnoException).code).startsWith('Z_')) throw explainFileFault(path, error);
    throw new InputError(`${path}: this gzip file is damaged or cut short. Pack or copy it again.`);
  });
  if (table.rows === 0) throw new InputError(`${path}: the file has no rows. Export it again, or leave it out.`);
  table.numbers.checkDoubts();
  return { path, format, rows: table.rows };
}
