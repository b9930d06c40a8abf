import { Command } from 'commander';
import { counted } from '../../analysis/wording.ts';
import type { ExportOptions } from '../../app/export.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { BATCH_ARGUMENT, dbFlag, examples, jsonFlag } from '../flags.ts';
import { type OutputFlags, print, resultStream, warn } from '../output.ts';

interface ExportFlags extends ExportOptions, OutputFlags {
  out?: string;
}

export const exportCommand = new Command('export')
  .description('write a stored batch as CSV, TSV, JSON Lines or Parquet')
  .argument('[batch]', BATCH_ARGUMENT)
  .option('--view <view>', 'telemetry (the default, which import reads), or any view that sql has')
  .option('--format <format>', "csv, tsv, jsonl or parquet (default: by the file's extension, or csv)")
  .option('-o, --out <file>', 'the file to write, gzipped if it ends in .gz (default: stdout)')
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['export -o telemetry.parquet', 'every turn of the latest batch'],
      ['export last-stand-3 --view games', 'one row per match, as CSV on stdout'],
    ),
  )
  .action(async (batch: string | undefined, { out = '-', ...flags }: ExportFlags) => {
    const { exportBatch } = await import('../../app/export.ts');
    const options = { ...flags, batch, onWarning: warn };
    if (out !== '-') {
      const result = { ...(await exportBatch(out, options)), file: out };
      const { sentenceReport } = await import('../../reports/sections/listings.ts');
      await print(result, flags, () =>
        sentenceReport(`Wrote ${counted(result.rows, 'row')} of ${result.batch} to ${out}.`),
      );
      return;
    }
    if (flags.json) throw new InputError('--json describes a file that --out names. For rows, pass --format jsonl.');
    if (flags.format === 'parquet' && process.stdout.isTTY) throw new InputError('Parquet is not text. Pass --out.');
    await exportBatch(resultStream(), options).catch((error: NodeJS.ErrnoException) => {
      // A reader such as `head` may close the pipe early.
      if (error.code !== 'EPIPE') throw error;
    });
  });
