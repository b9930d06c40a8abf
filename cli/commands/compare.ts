import { Command } from 'commander';
import type { StoreOptions } from '../../app/options.ts';
import { dbFlag, examples, jsonFlag } from '../flags.ts';
import { type OutputFlags, print } from '../output.ts';

export const compare = new Command('compare')
  .description('show what moved between two batches or baseline files, and which knobs differ')
  .argument('<a>', "the earlier one: a batch's name or id, an experiment's name, or a baseline file")
  .argument('<b>', 'the later one')
  .option('--all', 'list every metric, also those that did not move')
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['compare last-stand-3 last-stand-4', 'two stored batches, paired by seed'],
      ['compare baseline.json last-stand', "a committed baseline and an experiment's latest batch"],
    ),
  )
  .action(async (a: string, b: string, flags: StoreOptions & OutputFlags & { all?: boolean }) => {
    const { compareBatches } = await import('../../app/compare.ts');
    const { formatComparison } = await import('../../reports/terminal/comparison.ts');
    print(await compareBatches(a, b, flags), flags, (result, style) => formatComparison(result, style, flags.all));
  });
