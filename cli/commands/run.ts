import { Command } from 'commander';
import { type BaselineFlags, withBaselineFlags } from '../baseline-flags.ts';
import { EXIT_HELP } from '../exit-codes.ts';
import { type ExperimentFlags, overridesOf, runnerOptionsOf, withExperimentFlags } from '../experiment-flags.ts';
import { dbFlag, examples, jsonFlag } from '../flags.ts';
import { longJob } from '../long-job.ts';
import { type OutputFlags, print, printVerdict } from '../output.ts';
import { type FileFlags, outputsOf, withFileFlags } from '../output-flags.ts';

interface RunFlags extends ExperimentFlags, BaselineFlags, FileFlags, OutputFlags {
  db?: string;
  resume?: boolean;
  shard?: string;
}

export const run = withBaselineFlags(withFileFlags(withExperimentFlags(new Command('run'))))
  .description('play an experiment, store it, judge its gates and write the report')
  .argument('[file]', "a YAML or JSON experiment (default: the game's own)")
  .option('--resume', "continue this experiment's unfinished batch, if it has one")
  .option('--shard <i/n>', 'play only the ith of n shares, for merge to join and judge')
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['run', 'ten seeded games of the built-in empire game'],
      ['run experiment.yaml --seeds 1000..1099', 'confirm an experiment on fresh seeds'],
      ['run --set ai_modifiers.last_stand_defense_per_loss=0.7', 'try another value of a knob'],
    ),
  )
  .addHelpText('after', EXIT_HELP)
  .action(async (file: string | undefined, flags: RunFlags) => {
    const { commandLine } = await import('../../app/command-line.ts');
    const command = commandLine(process.argv.slice(2).filter((arg) => arg !== '--resume'));
    const result = await longJob(async (controls) => {
      const { runExperiment } = await import('../../app/run.ts');
      return runExperiment(file, {
        ...(await overridesOf(flags)),
        ...controls,
        db: flags.db,
        ...runnerOptionsOf(flags),
        ...outputsOf(flags),
        resume: flags.resume,
        shard: flags.shard,
        baseline: flags.baseline,
        saveBaseline: flags.saveBaseline,
        blame: flags.blame,
        command,
      });
    }, `Interrupted. The finished matches are stored. To continue:\n  ${command} --resume`);
    if (result.shard && result.games.errored === 0) {
      const { formatShard } = await import('../../reports/terminal/shard.ts');
      print(result, flags, formatShard);
    } else await printVerdict(result, flags);
  });
