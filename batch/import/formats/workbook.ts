import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { InputError } from '../../../sim/core/input-error.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { messageOf } from '../../run/run-error.ts';
import { quoted } from '../cells.ts';
import { type LogFile, NotALog } from '../log-file.ts';
import type { Bytes } from './bytes.ts';
import { findHeader, MOST_LINES_ABOVE_HEADER, RowReader } from './grid.ts';

const textOf = (cell: unknown): string => (cell instanceof Date ? cell.toISOString() : String(cell ?? '').trim());

/** A workbook is read whole, so its unpacked size is checked first. */
async function checkedBytes({ all }: Bytes, { path }: LogFile): Promise<Buffer> {
  const tooLarge = new InputError(
    `${path}: this workbook unpacks to over ${LIMITS.workbookBytes} bytes, which is the limit. Save its table as CSV.`,
  );
  const pieces: Buffer[] = [];
  let [packed, unpacked, isWorkbook] = [0, 0, false];
  for await (const piece of all) {
    packed += piece.length;
    if (packed > LIMITS.workbookBytes) throw tooLarge;
    pieces.push(piece);
  }
  const bytes = Buffer.concat(pieces);
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      unpacked += originalSize;
      isWorkbook ||= name === 'xl/workbook.xml';
      return false;
    },
  });
  if (!isWorkbook)
    throw new NotALog(`${path}: this archive is no xlsx workbook. Unpack it, or save the table as xlsx or CSV.`);
  if (unpacked > LIMITS.workbookBytes) throw tooLarge;
  return bytes;
}

/** Reads each sheet that holds a table. Where other formats name a line, this names the sheet's row. */
export async function readSheets(bytes: Bytes, file: LogFile): Promise<void> {
  const sheets = await checkedBytes(bytes, file)
    .then((whole) => readWorkbook(new Uint8Array(whole).buffer))
    .catch((error: unknown) => {
      if (error instanceof InputError) throw error;
      throw new InputError(`${file.path}: this workbook cannot be read (${messageOf(error)}). Save the table as CSV.`);
    });
  const tables = sheets.flatMap(({ sheet, data }) => {
    const top = data.slice(0, MOST_LINES_ABOVE_HEADER + 20).map((row) => row.map(textOf));
    try {
      return [{ sheet, data, index: findHeader([{ rows: top }], file).index }];
    } catch (error) {
      if (sheets.length === 1) throw error;
      if (data.length > 0) file.leaveOut(`The sheet ${quoted(sheet)}, which holds no table with a header.`, 1);
      return [];
    }
  });
  for (const { sheet, data, index } of tables) {
    if (index > 0) file.leaveOut('Lines above the header.', 1, index);
    const reader = new RowReader(tables.length > 1 ? file.sheet(sheet) : file, data[index].map(textOf), index + 1);
    for (let at = index + 1; at < data.length; at++) {
      reader.read(
        data[at].map((cell) => (typeof cell === 'string' ? file.withPoint(cell.trim()) : textOf(cell))),
        at + 1,
      );
      if (at % 1000 === 0) await file.sink.keepUp();
    }
  }
}
