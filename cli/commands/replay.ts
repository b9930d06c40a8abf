import { Command } from 'commander';
import type { ReplayOptions } from '../../app/replay.ts';
import { EXIT } from '../exit-codes.ts';
import { BATCH_ARGUMENT, dbFlag, examples, jsonFlag, positiveNumber, wholeNumber } from '../flags.ts';
import { type OutputFlags, print } from '../output.ts';
import { withReportFlags } from '../output-flags.ts';

const EXIT_HELP = `
Exit codes:
  0    the digest matches, or a match that had failed now finishes
  1    the replay differs from the stored match
  2    bad input, or the game can no longer be loaded
  4    the match crashed or hung`;

export const replay = withReportFlags(new Command('replay'))
  .description('play a stored match again, verify its digest and write its viewer')
  .argument('[batch]', BATCH_ARGUMENT)
  .requiredOption('--seed <seed>', "the match's seed", wholeNumber)
  .option('--variant <name>', 'its variant (default: the first)')
  .option('--rotation <rotation>', 'its rotation of the seats (default: 0)', wholeNumber)
  .option('--timeout <seconds>', "stop a match that hangs (default: the batch's match_timeout)", positiveNumber)
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['replay --seed 7', 'watch a match of the latest batch'],
      ['replay levers-4 --seed 7 --variant combat --rotation 1', 'one match of a study'],
    ),
  )
  .addHelpText('after', EXIT_HELP)
  .action(async (batch: string | undefined, flags: ReplayOptions & OutputFlags) => {
    const { replayMatch } = await import('../../app/replay.ts');
    const { formatReplay } = await import('../../reports/terminal/replay.ts');
    const { replayVerdict } = await import('../../reports/replay-wording.ts');
    const result = await replayMatch({ report: true, ...flags, batch });
    print(result, flags, formatReplay);
    process.exitCode = EXIT[replayVerdict(result)];
  });
