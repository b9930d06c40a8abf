import { Command } from 'commander';
import type { CompareOptions } from '../../app/compare.ts';
import { allFlag, dbFlag, examples, jsonFlag } from '../flags.ts';
import { type OutputFlags, print } from '../output.ts';
import { outputsOf, withReportFlags } from '../output-flags.ts';

export const compare = withReportFlags(new Command('compare'))
  .description('show what moved between two batches or baseline files, and which knobs differ')
  .argument('<a>', "the earlier one: a batch's name or id, an experiment's name, or a baseline file")
  .argument('<b>', 'the later one')
  .option('--markdown <file>', 'write a Markdown summary, as is added to GITHUB_STEP_SUMMARY')
  .addOption(allFlag())
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['compare last-stand-3 last-stand-4', 'two stored batches, paired by seed'],
      ['compare baseline.json last-stand', "a committed baseline and an experiment's latest batch"],
    ),
  )
  .action(async (a: string, b: string, flags: CompareOptions & OutputFlags) => {
    const { compareBatches } = await import('../../app/compare.ts');
    const { comparisonReport } = await import('../../reports/sections/comparison.ts');
    const comparison = await compareBatches(a, b, { ...flags, ...outputsOf(flags) });
    await print(comparison, flags, comparisonReport);
  });
