import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { constants, gunzipSync } from 'node:zlib';
import { encodingOf } from '../sim/core/text-file.ts';

export interface OutputKind {
  /** As in "this file is not …". */
  name: string;
  /** Whether a file that is not empty looks as autoplay writes this kind, in any release. */
  fits(path: string): boolean;
  /** People add to these in an editor or a spreadsheet, so one that has changed since it was written is kept. */
  editable?: boolean;
}

const HEAD_BYTES = 64 * 1024;

/** A negative `start` counts from the end. */
function bytesAt(path: string, start: number, length = HEAD_BYTES): Buffer {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(length);
    const position = start < 0 ? Math.max(0, fstatSync(file).size + start) : start;
    return bytes.subarray(0, readSync(file, bytes, { position }));
  } finally {
    closeSync(file);
  }
}

const beginsWith =
  (pattern: RegExp) =>
  (path: string): boolean => {
    const head = bytesAt(path, 0);
    return pattern.test(new TextDecoder(encodingOf(head)).decode(head).replaceAll('\r\n', '\n'));
  };

/** The first columns of the telemetry table and of each view. */
const EXPORT_COLUMNS =
  /^(?:(?:game,)?seed,variant,rotation,turn,seat,player,.*won,reason,capped|variant,seed,rotation,(?:turns,capped,reason,winners|.*match_id$)|variant,knob,value$|name,id,experiment,created_at,status)/;

/** The names of a table's columns, joined by commas. */
function columnsOf(path: string): string {
  let head = bytesAt(path, 0);
  if (head.toString('latin1', 0, 4) === 'PAR1') {
    // A Parquet file ends in its footer and the footer's length. The footer begins with the names, as plain text.
    const footer = bytesAt(path, -8 - bytesAt(path, -8).readUInt32LE()).toString('latin1');
    return /^duckdb_schema,(.*?match_id|.*?knob,value|.*)/.exec(footer.match(/[a-z_]{2,}/g)?.join() ?? '')?.[1] ?? '';
  }
  if (head[0] === 0x1f) head = gunzipSync(head.subarray(0, 4096), { finishFlush: constants.Z_SYNC_FLUSH });
  const [line] = head.toString().split(/\r?\n/, 1);
  return line.startsWith('{') ? (line.match(/(?<=")\w+(?=":)/g)?.join() ?? '') : line.replaceAll('\t', ',');
}

function isExport(path: string): boolean {
  try {
    return EXPORT_COLUMNS.test(columnsOf(path));
  } catch {
    // It only began like Parquet or gzip.
    return false;
  }
}

/** What each flag writes. */
export const OUTPUT_KINDS = {
  '--report': {
    name: 'an autoplay page',
    fits: beginsWith(/^<!doctype html>[\s\S]*?<title>[^<]* · autoplay<\/title>/),
  },
  '--junit': {
    name: "autoplay's JUnit XML",
    fits: beginsWith(/^<\?xml [^>]*>\s*<testsuites name="autoplay"/),
  },
  '--markdown': {
    name: 'an autoplay summary',
    fits: beginsWith(
      /^## (?:[✅❌❔💥➖] .*: (?:pass|fail|inconclusive|error|no verdict)\n\n\*\*|.* → .*\n\n\*\*.* figures? moved |content of .*\n\n\*\*(?:Strong: |Weak: |No name is ))/u,
    ),
    editable: true,
  },
  // Also one that has been reformatted, or left with a merge conflict.
  '--save-baseline': {
    name: 'a baseline',
    fits: beginsWith(/^(?:<{7} .*\n)?\s*\{[\s\S]*?"autoplay_baseline"\s*:\s*\d/),
  },
  '--out': { name: 'an autoplay export', fits: isExport, editable: true },
} satisfies Record<string, OutputKind>;

export type OutputFlag = keyof typeof OUTPUT_KINDS;
