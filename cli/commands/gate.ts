import { Command } from 'commander';
import type { JudgeOptions } from '../../app/gate.ts';
import { EXIT_HELP } from '../exit-codes.ts';
import { BATCH_ARGUMENT, dbFlag, examples, gatesFlag, jsonFlag, withBaselineFlags, withTrustFlags } from '../flags.ts';
import { longJob } from '../long-job.ts';
import { type OutputFlags, printVerdict } from '../output.ts';
import { outputsOf, withFileFlags } from '../output-flags.ts';

export const gate = withFileFlags(
  withBaselineFlags(withTrustFlags(new Command('gate'), 'for --blame, ')),
  'none is written',
)
  .description('judge a stored batch again, without playing')
  .argument('[batch]', BATCH_ARGUMENT)
  .addOption(gatesFlag())
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['gate', 'the latest batch, with its own gates'],
      ['gate last-stand-3 --gates stricter.yaml', 'other gates'],
    ),
  )
  .addHelpText('after', EXIT_HELP)
  .action(async (batch: string | undefined, flags: JudgeOptions & OutputFlags) => {
    const { judgeGates } = await import('../../app/gate.ts');
    const judge = (controls = {}): ReturnType<typeof judgeGates> =>
      judgeGates({ ...flags, ...outputsOf(flags, false), ...controls, batch });
    await printVerdict(await (flags.blame ? longJob(judge) : judge()), flags);
  });
