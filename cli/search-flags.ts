import type { Command } from 'commander';
import type { DryRunResult } from '../analysis/dry-run-result.ts';
import type { SearchOptions } from '../app/search/search.ts';
import { type ExperimentFlags, overridesOf, runnerOptionsOf, withExperimentFlags } from './experiment-flags.ts';
import { dbFlag, jsonFlag, wholeNumber } from './flags.ts';
import { longJob } from './long-job.ts';
import type { OutputFlags } from './output.ts';
import { type FileFlags, outputsOf, withFileFlags } from './output-flags.ts';

export interface SearchFlags extends ExperimentFlags, FileFlags, OutputFlags {
  db?: string;
  maxGames?: number;
  resume?: boolean;
}

/** Adds the flags of a command that searches within a budget of games. */
export function withSearchFlags(command: Command): Command {
  return withFileFlags(withExperimentFlags(command))
    .option('--max-games <games>', "the budget, in place of the file's max_games", wholeNumber)
    .option('--resume', 'continue an interrupted search')
    .addOption(dbFlag())
    .addOption(jsonFlag());
}

export function runSearchCommand<Result>(
  flags: SearchFlags,
  search: (options: SearchOptions) => Promise<Result>,
): Promise<Result | DryRunResult> {
  const { db, maxGames, resume, dryRun } = flags;
  return longJob(async (controls) => {
    const { commandLine } = await import('../app/command-line.ts');
    return search({
      ...(await overridesOf(flags)),
      ...controls,
      ...runnerOptionsOf(flags),
      ...outputsOf(flags),
      ...{ db, maxGames, resume, dryRun },
      command: commandLine(process.argv.slice(2)),
    });
  });
}
