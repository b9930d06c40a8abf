import { closeSync, openSync } from 'node:fs';
import { InputError } from '../../sim/core/input-error.ts';
import { explainFileFault } from '../../sim/core/text-file.ts';
import { messageOf, RunError } from '../run/run-error.ts';

/** Windows gives its reason in the user's language, so ask again and read the code. A holder may have let go by now. */
function wasInUse(path: string): boolean {
  try {
    closeSync(openSync(path, 'r+'));
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EBUSY';
  }
}

/** Who has a file open, if that is why DuckDB could not open it. */
export function lockHolder(error: unknown): string | undefined {
  const message = messageOf(error);
  // These words are DuckDB's own, and the same in every language.
  const unopened = /Cannot open file "(.+?)":/.exec(message)?.[1];
  if (!/Could not set lock|File is already open in/.test(message) && !(unopened && wasInUse(unopened)))
    return undefined;
  return /(?:held|open) in\s+(.*?\(PID \d+\))/s.exec(message)?.[1] ?? 'another program';
}

/** Puts a file's or DuckDB's refusal into plain words. Any other error comes back as it is. */
export function explainStoreFault(path: string, error: unknown): unknown {
  if (error instanceof InputError || error instanceof RunError) return error;
  const message = messageOf(error);
  const lack = /No space left on device|not enough space|quota exceeded|File too large/i.exec(message)?.[0];
  if (lack) {
    return new RunError(
      `${path}: the disk is full (${lack.toLowerCase()}). What was stored is whole. Free some space; run --resume then continues a batch.`,
    );
  }
  if (/not a valid DuckDB/i.test(message)) {
    return new InputError(`${path}: this is not an autoplay store, and was left alone. Pass another --db.`);
  }
  if (/database file with version number|newer version of DuckDB/i.test(message)) {
    return new InputError(
      `${path}: another version of DuckDB wrote this file, which was left alone. Upgrade autoplay, or pass another --db.`,
    );
  }
  if (/Could not read enough bytes|Corrupt database file/i.test(message)) {
    return new InputError(
      `${path}: this file is cut short or damaged, and was left alone. Copy it again, or pass another --db.`,
    );
  }
  if (/Cannot open file/i.test(message)) {
    return new InputError(`${path}: cannot open it: ${message.split(': ').at(-1)}. Pass another --db.`);
  }
  return /^IO Error/.test(message) ? new RunError(`${path}: ${message}`) : explainFileFault(path, error);
}
