import { Command } from 'commander';
import type { QueryOptions } from '../../app/sql.ts';
import { BATCH_ARGUMENT, dbFlag, examples, jsonFlag, positiveNumber } from '../flags.ts';
import { type OutputFlags, print, warn } from '../output.ts';

export const sql = new Command('sql')
  .description("run a read-only query over a batch's views")
  .argument('<query>', 'one DuckDB SELECT over batches, games, players, turns, events, errors or knobs')
  .option('--batch <batch>', BATCH_ARGUMENT)
  .option('--timeout <seconds>', 'stop the query after this long (default: 60)', positiveNumber)
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['sql "SELECT seed, turns, reason, winner.tier_peak FROM games"', 'one row per match'],
      ['sql "SELECT turn, median(gold) FROM turns GROUP BY turn ORDER BY turn" --json', 'a metric over turns'],
      ['sql "DESCRIBE turns"', "a view's columns"],
    ),
  )
  .action(async (query: string, flags: QueryOptions & OutputFlags) => {
    const { queryBatch } = await import('../../app/sql.ts');
    const { queryReport } = await import('../../reports/sections/listings.ts');
    const result = await queryBatch(query, { ...flags, onWarning: warn });
    const objects = result.rows.map((row) =>
      Object.fromEntries(result.columns.map((name, index) => [name, row[index]])),
    );
    await print(objects, flags, () => queryReport(result));
  });
