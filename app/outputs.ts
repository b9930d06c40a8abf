import type { BatchResult } from '../analysis/results.ts';

import type { Batch } from '../batch/store/batches.ts';
import { DEFAULT_STORE_PATH, type StoreFile } from '../batch/store/store-file.ts';
import { formatJunit } from '../reports/junit.ts';
import { formatMarkdown } from '../reports/markdown/batch.ts';
import type { BaselineOptions } from './baseline.ts';
import type { StoreOptions } from './options.ts';
import { checkOutputPaths, pageBeside, writeOutput } from './output-files.ts';

export interface ReportOptions {
  /** Writes an HTML page: to this path or, for `true`, beside the database. */
  report?: string | boolean;
}

export interface OutputOptions extends ReportOptions {
  /** How many matches to play again for the report. By default, 1 to 3, by the size of the batch. */
  replays?: number;
  junit?: string;
  markdown?: string;
  /** A file to append the Markdown to. The command line takes it from GITHUB_STEP_SUMMARY. */
  stepSummary?: string;
  onWarning?(message: string): void;
  signal?: AbortSignal;
}

/** Refuses outputs that could not be written, before the work that they would report is done. */
export function checkOutputs(
  options: OutputOptions & StoreOptions & BaselineOptions,
  inputs: Record<string, unknown> = {},
): void {
  const { report, junit, markdown, db = DEFAULT_STORE_PATH } = options;
  checkOutputPaths(
    { '--report': report, '--junit': junit, '--markdown': markdown },
    { 'the database': db, 'the baseline': options.baseline, 'the saved baseline': options.saveBaseline, ...inputs },
  );
}

/** Writes a page where `report` asks for one, and gives its path. */
export async function writePage(
  { report, db = DEFAULT_STORE_PATH }: ReportOptions & StoreOptions,
  names: string[],
  render: () => Promise<string>,
): Promise<{ report?: string }> {
  if (!report) return {};
  return { report: writeOutput(report === true ? pageBeside(db, ...names) : report, await render()) };
}

export function writeMarkdown({ markdown, stepSummary, onWarning }: OutputOptions, format: () => string): void {
  if (markdown) writeOutput(markdown, format());
  try {
    if (stepSummary) writeOutput(stepSummary, `${format()}\n`, { append: true });
  } catch (error) {
    // Nobody asked for it on this command line, so it must not cost the verdict.
    onWarning?.(`The step summary was not written. ${(error as Error).message}`);
  }
}

/** Writes the files that were asked for, and adds the report's path to the result. */
export async function writeOutputs(
  file: StoreFile,
  batch: Batch,
  result: BatchResult,
  options: OutputOptions,
): Promise<BatchResult> {
  if (options.junit) writeOutput(options.junit, formatJunit(result));
  writeMarkdown(options, () => formatMarkdown(result));
  const written = await writePage({ ...options, db: file.path }, [batch.name], async () => {
    const { gatherDashboard } = await import('./dashboard.ts');
    const { renderDashboard } = await import('../reports/html/dashboard-page.ts');
    const { dashboard, replays } = await gatherDashboard(file, batch, result, options);
    return renderDashboard(dashboard, replays);
  });
  return { ...result, ...written };
}
