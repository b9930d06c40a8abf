import { Command } from 'commander';
import { EXIT } from '../exit-codes.ts';
import { examples } from '../flags.ts';
import { print, printDryRun } from '../output.ts';
import { runSearchCommand, type SearchFlags, withSearchFlags } from '../search-flags.ts';

interface TuneFlags extends SearchFlags {
  baseline?: string;
  write?: boolean;
  writeData?: boolean;
}

const EXIT_HELP = `
Exit codes:
  0    the values found passed every blocking gate on fresh seeds
  1    nothing passed
  2    bad input
  3    the values found left a gate inconclusive on fresh seeds
  4    a match crashed or hung, or the search could not finish
  130  interrupted; --resume continues`;

export const tune = withSearchFlags(new Command('tune'))
  .description('search knobs for the smallest change that passes every gate')
  .argument('<file>', 'an experiment with gates and a "tune" key')
  .option('--write', 'save the values into the file, if they pass')
  .option('--write-data', "save the values into the game's data files, if they pass")
  .option('--baseline <file>', 'the baseline of gates with "versus: baseline"')
  .addHelpText(
    'after',
    examples(
      ['tune race.yaml', 'find values, and print them as a "set" block'],
      ['tune race.yaml --max-games 20000 --write', 'search harder, and save what passes'],
    ),
  )
  .addHelpText('after', EXIT_HELP)
  .action(async (file: string, flags: TuneFlags) => {
    const { baseline, write, writeData } = flags;
    const result = await runSearchCommand(flags, async (options) => {
      const { tuneExperiment } = await import('../../app/tune.ts');
      return tuneExperiment(file, { ...options, baseline, write, writeData });
    });
    if ('dry_run' in result) return printDryRun(result, flags);
    const { tuneReport } = await import('../../reports/sections/tune.ts');
    await print(result, flags, tuneReport);
    const isUnsaved = result.verdict === 'pass' && ((write && !result.written) || (writeData && !result.written_data));
    process.exitCode = isUnsaved ? EXIT.error : EXIT[result.verdict];
  });
