import { Writable } from 'node:stream';
import type { DryRunResult } from '../analysis/dry-run-result.ts';
import type { BatchResult } from '../analysis/results.ts';
import type { Report } from '../reports/blocks.ts';
import { plain, styleFor } from '../reports/terminal/style.ts';
import { EXIT } from './exit-codes.ts';

export interface OutputFlags {
  json?: boolean;
  all?: boolean;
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

/** Prints a command's result: as JSON, or as its report. */
export async function print<Result>(
  result: Result,
  { json, all }: OutputFlags,
  reportOf: (result: Result) => Report,
): Promise<void> {
  const { drawTerminal } = await import('../reports/terminal/draw.ts');
  const text = json ? JSON.stringify(result, null, 2) : drawTerminal(reportOf(result), styleFor(process.stdout, all));
  writeResult(`${text}\n`);
}

/** In a terminal, it first clears the progress bar from the line. */
function writeLine(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${text}\n`);
}

export const notify = (message: string): void => writeLine(plain(message));

export function warn(message: string): void {
  writeLine(`${styleFor(process.stderr).colors.yellow('warning:')} ${plain(message)}`);
}

export async function printDryRun(result: DryRunResult, flags: OutputFlags): Promise<void> {
  const { dryRunReport } = await import('../reports/sections/dry-run.ts');
  await print(result, flags, dryRunReport);
}

/** Prints a judged batch, and sets the exit code from its verdict. */
export async function printVerdict(result: BatchResult, flags: OutputFlags): Promise<void> {
  const { batchReport } = await import('../reports/sections/batch.ts');
  await print(result, flags, batchReport);
  process.exitCode = EXIT[result.verdict];
}
