import { Command } from 'commander';
import type { JudgeOptions } from '../../app/gate.ts';
import { BATCH_ARGUMENT, dbFlag, examples, gatesFlag, jsonFlag } from '../flags.ts';
import { type OutputFlags, print } from '../output.ts';
import { outputsOf, withFileFlags } from '../output-flags.ts';

export const report = withFileFlags(new Command('report'))
  .description('write the dashboard for a stored batch')
  .argument('[batch]', BATCH_ARGUMENT)
  .addOption(gatesFlag())
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['report', 'the latest batch, beside the database'],
      ['report last-stand-3 --report balance.html', 'another batch, to another file'],
    ),
  )
  .action(async (batch: string | undefined, flags: JudgeOptions & OutputFlags) => {
    const { writeReport } = await import('../../app/report.ts');
    const { batchReport } = await import('../../reports/sections/batch.ts');
    await print(await writeReport({ ...flags, ...outputsOf(flags), batch }), flags, batchReport);
  });
