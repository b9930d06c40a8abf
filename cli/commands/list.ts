import { Command } from 'commander';
import type { StoreOptions } from '../../app/options.ts';
import { dbFlag, examples, jsonFlag } from '../flags.ts';
import { type OutputFlags, print } from '../output.ts';

export const list = new Command('list')
  .description('list the stored batches')
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText('after', examples(['list --db nightly.duckdb', 'the batches in another database']))
  .action(async (flags: StoreOptions & OutputFlags) => {
    const { listBatches } = await import('../../app/list.ts');
    const { batchListReport } = await import('../../reports/sections/listings.ts');
    await print(await listBatches(flags), flags, batchListReport);
  });
