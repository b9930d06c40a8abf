import { Command } from 'commander';
import type { MergeOptions } from '../../app/merge.ts';
import { EXIT_HELP } from '../exit-codes.ts';
import { dbFlag, examples, jsonFlag, withBaselineFlags, withTrustFlags } from '../flags.ts';
import { type OutputFlags, printVerdict } from '../output.ts';
import { outputsOf, withFileFlags } from '../output-flags.ts';

export const merge = withFileFlags(withBaselineFlags(withTrustFlags(new Command('merge'), 'for --blame, ')))
  .description('join the shards of a batch, judge its gates and write the report')
  .argument('<stores...>', 'the databases that run --shard wrote')
  .option('--name <name>', 'the experiment, if the stores hold shards of several')
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText('after', examples(['merge shards/*.duckdb --junit gates.xml', 'the last job of a CI matrix']))
  .addHelpText('after', EXIT_HELP)
  .action(async (stores: string[], flags: MergeOptions & OutputFlags) => {
    const { mergeShards } = await import('../../app/merge.ts');
    await printVerdict(await mergeShards(stores, { ...flags, ...outputsOf(flags) }), flags);
  });
