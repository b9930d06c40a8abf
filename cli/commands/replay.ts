import { Command } from 'commander';
import type { ReplayOptions } from '../../app/replay.ts';
import { EXIT } from '../exit-codes.ts';
import {
  allFlag,
  BATCH_ARGUMENT,
  dbFlag,
  examples,
  jsonFlag,
  positiveNumber,
  wholeNumber,
  withTrustFlags,
} from '../flags.ts';
import { type OutputFlags, print } from '../output.ts';
import { withReportFlags } from '../output-flags.ts';

const EXIT_HELP = `
Exit codes:
  0    the digest matches, or a match that had failed now finishes
  1    the replay differs from the stored match
  2    bad input, or the game is not trusted or can no longer be loaded
  4    the match crashed or hung`;

export const replay = withReportFlags(withTrustFlags(new Command('replay')))
  .description('play a stored match again, verify its digest and write its viewer')
  .argument('[batch]', BATCH_ARGUMENT)
  .requiredOption('--seed <seed>', "the match's seed", wholeNumber)
  .option('--variant <name>', 'its variant (default: the first)')
  .option('--rotation <rotation>', 'its rotation of the seats (default: 0)', wholeNumber)
  .option('--timeout <seconds>', "stop a match that hangs (default: the batch's match_timeout)", positiveNumber)
  .option('--actions', 'list the actions that were taken, in a game of rules')
  .addOption(allFlag())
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
    const { replayReport, replayVerdict } = await import('../../reports/sections/replay.ts');
    const result = await replayMatch({ report: true, ...flags, batch });
    await print(result, flags, replayReport);
    process.exitCode = EXIT[replayVerdict(result)];
  });
