import type { Command } from 'commander';
import type { OutputOptions } from '../app/outputs.ts';
import { allFlag, wholeNumber } from './flags.ts';
import { warn } from './output.ts';

export type FileFlags = Pick<OutputOptions, 'report' | 'replays' | 'junit' | 'markdown'>;

/** Adds the flags of a command that can write a page. */
export function withReportFlags(command: Command, fallback = 'beside the database'): Command {
  return command
    .option('--report <file>', `where to write the HTML page (default: ${fallback})`)
    .option('--no-report', 'write no HTML page');
}

/** Adds the flags of a command that judges a batch. */
export function withFileFlags(command: Command, fallback?: string): Command {
  return withReportFlags(command, fallback)
    .option('--replays <count>', 'replays that a run captures, and a report shows (default: up to 3)', wholeNumber)
    .option('--junit <file>', 'write the gates as JUnit XML')
    .option('--markdown <file>', 'write a Markdown summary, as is added to GITHUB_STEP_SUMMARY')
    .addOption(allFlag());
}

/** @param reports Whether a page is written when no flag says. */
export function outputsOf({ report, replays, junit, markdown }: FileFlags, reports = true): OutputOptions {
  const stepSummary = process.env.GITHUB_STEP_SUMMARY;
  return { report: report ?? reports, replays, junit, markdown, stepSummary, onWarning: warn };
}
