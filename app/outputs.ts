import type { BatchResult } from '../analysis/results.ts';
import type { Batch } from '../batch/store/batches.ts';
import { DEFAULT_STORE_PATH, type StoreFile } from '../batch/store/store-file.ts';
import type { Report } from '../reports/blocks.ts';
import type { PageData } from '../reports/html/page.ts';
import { drawJunit } from '../reports/junit.ts';
import { drawMarkdown } from '../reports/markdown/draw.ts';
import { batchReport } from '../reports/sections/batch.ts';
import type { BaselineOptions } from './baseline.ts';
import type { StoreOptions } from './options.ts';
import { appendOutput, checkOutputFiles, isSameFile, OutputFile, pageBeside } from './output-files.ts';

export interface ReportOptions {
  /** Writes an HTML page: to this path or, for `true`, beside the database. */
  report?: string | boolean;
}

export interface OutputOptions extends ReportOptions {
  /** How many replays a run captures, and a report shows of those. By default, 1 to 3, by the size of the batch. */
  replays?: number;
  junit?: string;
  markdown?: string;
  /** A file to append the Markdown to. The command line takes it from GITHUB_STEP_SUMMARY. */
  stepSummary?: string;
  onWarning?(message: string): void;
  signal?: AbortSignal;
}

/** The step summary gets the Markdown in any case, and is only ever added to. */
const markdownFile = ({ markdown, stepSummary }: OutputOptions): string | undefined =>
  markdown && stepSummary && isSameFile(markdown, stepSummary) ? undefined : markdown;

/** Refuses outputs that could not be written, before the work that they would report is done. */
export function checkOutputs(
  options: OutputOptions & StoreOptions & BaselineOptions,
  inputs: Record<string, unknown> = {},
): void {
  const { report, junit, baseline, saveBaseline, db = DEFAULT_STORE_PATH } = options;
  const paths = [
    ['--save-baseline', saveBaseline],
    ['--report', report],
    ['--junit', junit],
    ['--markdown', markdownFile(options)],
  ] as const;
  const isRenewed = baseline !== undefined && saveBaseline !== undefined && isSameFile(baseline, saveBaseline);
  checkOutputFiles(
    paths.flatMap(([flag, path]) => (typeof path === 'string' ? [new OutputFile(flag, path, db)] : [])),
    { 'the database': db, 'the baseline': isRenewed ? undefined : baseline, ...inputs },
  );
}

function writeMarkdown(options: OutputOptions & StoreOptions, report: Report): void {
  const { stepSummary, onWarning, db } = options;
  const path = markdownFile(options);
  if (!path && !stepSummary) return;
  const summary = drawMarkdown(report);
  if (path) new OutputFile('--markdown', path, db).write(summary);
  try {
    if (stepSummary) appendOutput(stepSummary, `${summary}\n`);
  } catch (error) {
    // Nobody asked for it on this command line, so it must not cost the verdict.
    onWarning?.(`The step summary was not written. ${(error as Error).message}`);
  }
}

/**
 * Writes a report in each form that was asked for, and gives the page's path if there is one.
 * @param names What a page beside the database is named for.
 * @param gatherPage For a page that shows more than the report.
 */
export async function writeReportFiles(
  report: Report,
  options: OutputOptions & StoreOptions,
  names: string[],
  gatherPage?: () => Promise<{ report: Report; data: PageData }>,
): Promise<{ report?: string }> {
  const { junit, report: wanted, db = DEFAULT_STORE_PATH } = options;
  if (junit) new OutputFile('--junit', junit).write(drawJunit(report));
  writeMarkdown(options, report);
  if (!wanted) return {};
  const { drawPage } = await import('../reports/html/page.ts');
  const gathered = await gatherPage?.();
  const page = drawPage(gathered?.report ?? report, gathered?.data);
  const path = wanted === true ? pageBeside(db, ...names) : wanted;
  new OutputFile('--report', path).write(page);
  return { report: path };
}

/** Writes a batch's files, and adds the page's path to the result. */
export async function writeOutputs<Result extends BatchResult>(
  file: StoreFile,
  batch: Batch,
  result: Result,
  options: OutputOptions,
): Promise<Result> {
  const written = await writeReportFiles(batchReport(result), { ...options, db: file.path }, [batch.name], async () => {
    const { gatherDashboard } = await import('./dashboard.ts');
    const data = await gatherDashboard(file, batch, result, options);
    return { report: batchReport(data.dashboard.result, data), data };
  });
  return { ...result, ...written };
}
