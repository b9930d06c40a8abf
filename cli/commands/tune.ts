import { Command } from 'commander';
import { EXIT } from '../exit-codes.ts';
import { type ExperimentFlags, overridesOf, runnerOptionsOf, withExperimentFlags } from '../experiment-flags.ts';
import { dbFlag, examples, jsonFlag, wholeNumber } from '../flags.ts';
import { longJob } from '../long-job.ts';
import { type OutputFlags, print } from '../output.ts';
import { type FileFlags, outputsOf, withFileFlags } from '../output-flags.ts';

interface TuneFlags extends ExperimentFlags, FileFlags, OutputFlags {
  db?: string;
  baseline?: string;
  maxGames?: number;
  write?: boolean;
  resume?: boolean;
}

const EXIT_HELP = `
Exit codes:
  0    the values found passed every blocking gate on fresh seeds
  1    nothing passed
  2    bad input
  3    the values found left a gate inconclusive on fresh seeds
  4    a match crashed or hung, or the search could not finish
  130  interrupted; --resume continues`;

export const tune = withFileFlags(withExperimentFlags(new Command('tune')))
  .description('search knobs for the smallest change that passes every gate')
  .argument('<file>', 'an experiment with gates and a "tune" key')
  .option('--max-games <games>', "the budget, in place of the file's max_games", wholeNumber)
  .option('--write', 'save the values into the file, if they pass')
  .option('--resume', 'continue an interrupted search')
  .option('--baseline <file>', 'the baseline of gates with "versus: baseline"')
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['tune race.yaml', 'find values, and print them as a "set" block'],
      ['tune race.yaml --max-games 20000 --write', 'search harder, and save what passes'],
    ),
  )
  .addHelpText('after', EXIT_HELP)
  .action(async (file: string, flags: TuneFlags) => {
    const { db, baseline, maxGames, write, resume } = flags;
    const result = await longJob(async (controls) => {
      const { tuneExperiment } = await import('../../app/tune.ts');
      const { commandLine } = await import('../../app/command-line.ts');
      const command = commandLine(process.argv.slice(2));
      const overrides = await overridesOf(flags);
      return tuneExperiment(file, {
        ...overrides,
        ...controls,
        db,
        ...runnerOptionsOf(flags),
        ...outputsOf(flags),
        baseline,
        maxGames,
        write,
        resume,
        command,
      });
    });
    const { formatTune } = await import('../../reports/terminal/tune.ts');
    print(result, flags, formatTune);
    const isUnsaved = write && result.verdict === 'pass' && result.written === undefined;
    process.exitCode = isUnsaved ? EXIT.error : EXIT[result.verdict];
  });
