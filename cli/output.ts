import { Writable } from 'node:stream';
import type { BatchResult } from '../analysis/results.ts';
import { type Style, styleFor } from '../reports/terminal/style.ts';
import { EXIT } from './exit-codes.ts';

export interface OutputFlags {
  json?: boolean;
}

/** The real stdout. Whatever else is written there, as by a game's module, goes to stderr. */
const writeResult = process.stdout.write.bind(process.stdout);

export function reserveStdout(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

/** The real stdout, for a result too large to print at once. */
export function resultStream(): Writable {
  return new Writable({ write: (bytes, _, done) => writeResult(bytes, done) });
}

/** Prints a command's result: as JSON, or as the text that `format` makes. */
export function print<Result>(
  result: Result,
  { json }: OutputFlags,
  format: (result: Result, style: Style) => string,
): void {
  writeResult(`${json ? JSON.stringify(result, null, 2) : format(result, styleFor(process.stdout))}\n`);
}

export function warn(message: string): void {
  process.stderr.write(`${styleFor(process.stderr).colors.yellow('warning:')} ${message}\n`);
}

/** Prints a judged batch, and sets the exit code from its verdict. */
export async function printVerdict(result: BatchResult, flags: OutputFlags): Promise<void> {
  const { formatBatch } = await import('../reports/terminal/batch.ts');
  print(result, flags, formatBatch);
  process.exitCode = EXIT[result.verdict];
}
