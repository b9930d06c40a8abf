import { Command } from 'commander';
import type { DryRunResult, RunResult } from '../../app/index.ts';
import { EXIT_HELP } from '../exit-codes.ts';
import { type ExperimentFlags, overridesOf, runnerOptionsOf, withExperimentFlags } from '../experiment-flags.ts';
import { type BaselineFlags, dbFlag, examples, jsonFlag, withBaselineFlags } from '../flags.ts';
import { longJob } from '../long-job.ts';
import { type OutputFlags, print, printDryRun, printVerdict } from '../output.ts';
import { type FileFlags, outputsOf, withFileFlags } from '../output-flags.ts';

interface RunFlags extends ExperimentFlags, BaselineFlags, FileFlags, OutputFlags {
  db?: string;
  resume?: boolean;
  shard?: string;
  against?: string;
}

export const run = withBaselineFlags(withFileFlags(withExperimentFlags(new Command('run'))))
  .description('play an experiment, store it, judge its gates and write the report')
  .argument('[file]', "a YAML or JSON experiment (default: the game's own)")
  .option('--against <revision>', "build and play this git revision's game on the same seeds, as the baseline")
  .option('--resume', "continue this experiment's unfinished batch, if it has one")
  .option('--shard <i/n>', 'play only the ith of n shares, for merge to join and judge')
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['run', 'ten seeded games of the built-in empire game'],
      ['run experiment.yaml --seeds 1000..1099', 'confirm an experiment on fresh seeds'],
      ['run experiment.yaml --against main --blame', 'judge a branch, and find the value that turned a gate'],
      ['run experiment.yaml --seeds 200 --cache', 'add seeds, and play only the new ones'],
      ['run --set ai_modifiers.last_stand_defense_per_loss=0.7', 'try another value of a knob'],
    ),
  )
  .addHelpText('after', EXIT_HELP)
  .action(async (file: string | undefined, flags: RunFlags) => {
    const { commandLine } = await import('../../app/command-line.ts');
    const command = commandLine(process.argv.slice(2).filter((arg) => arg !== '--resume'));
    const result = await longJob<RunResult | DryRunResult>(
      async (controls) => {
        const { runExperiment } = await import('../../app/run.ts');
        const options = {
          ...(await overridesOf(flags)),
          ...controls,
          db: flags.db,
          ...runnerOptionsOf(flags),
          ...outputsOf(flags),
          resume: flags.resume,
          shard: flags.shard,
          against: flags.against,
          baseline: flags.baseline,
          saveBaseline: flags.saveBaseline,
          blame: flags.blame,
          command,
        };
        return flags.dryRun ? runExperiment(file, { ...options, dryRun: true }) : runExperiment(file, options);
      },
      flags.dryRun
        ? 'Interrupted.'
        : `Interrupted. The finished matches are stored. To continue:\n  ${command} --resume`,
    );
    if ('dry_run' in result) await printDryRun(result, flags);
    else if (result.shard && result.games.errored === 0) {
      const { shardReport } = await import('../../reports/sections/batch.ts');
      await print(result, flags, shardReport);
    } else await printVerdict(result, flags);
  });
