import type { TuneResult } from '../../analysis/tune/results.ts';
import { findBatch } from '../../batch/store/batches.ts';
import type { StoreFile } from '../../batch/store/store-file.ts';
import { formatJunit } from '../../reports/junit.ts';
import { formatTuneMarkdown } from '../../reports/markdown/tune.ts';
import { writeOutput } from '../output-files.ts';
import { type OutputOptions, writeMarkdown, writePage } from '../outputs.ts';

/** Writes the files that were asked for. The page shows the search, and then the batch that confirmed it. */
export async function writeTuneOutputs(
  file: StoreFile,
  result: TuneResult,
  options: OutputOptions,
): Promise<TuneResult> {
  const { confirmation, experiment, errors } = result;
  if (options.junit) {
    writeOutput(options.junit, formatJunit(confirmation ?? { batch: experiment, gates: [], errors, partial: false }));
  }
  writeMarkdown(options, () => formatTuneMarkdown(result));
  const written = await writePage(
    { ...options, db: file.path },
    [confirmation?.batch ?? experiment, 'search'],
    async () => {
      const { renderTune } = await import('../../reports/html/tune-page.ts');
      if (!confirmation) return renderTune(result);
      const { gatherDashboard } = await import('../dashboard.ts');
      const batch = await file.read((store) => findBatch(store, confirmation.batch));
      return renderTune(result, await gatherDashboard(file, batch, confirmation, options));
    },
  );
  return { ...result, ...written };
}
