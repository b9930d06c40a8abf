import { Command } from 'commander';
import type { StoreOptions } from '../../app/options.ts';
import { dbFlag, examples, jsonFlag } from '../flags.ts';
import { type OutputFlags, print } from '../output.ts';

export const remove = new Command('remove')
  .description('delete one stored batch')
  .argument('<batch>', "the batch's full name or id")
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText('after', examples(['remove last-stand-3', 'delete that batch, and no other']))
  .action(async (batch: string, flags: StoreOptions & OutputFlags) => {
    const { removeStoredBatch } = await import('../../app/remove.ts');
    const { sentenceReport } = await import('../../reports/sections/listings.ts');
    await print({ removed: await removeStoredBatch(batch, flags) }, flags, ({ removed }) =>
      sentenceReport(`Removed ${removed}.`),
    );
  });
