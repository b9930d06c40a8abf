import type { BatchResult } from '../../analysis/results.ts';
import { findBatch } from '../../batch/store/batches.ts';
import { StoreFile } from '../../batch/store/store-file.ts';
import type { Report } from '../../reports/blocks.ts';
import type { PageData } from '../../reports/html/page.ts';
import type { Charted } from '../../reports/sections/batch.ts';
import { judgeStored } from '../gate.ts';
import type { StoreOptions } from '../options.ts';
import { type OutputOptions, writeReportFiles } from '../outputs.ts';

/** A search's experiment, and the stored batch that confirmed it, which may be judged already. */
interface Subject {
  experiment: string;
  batch?: string;
  judged?: BatchResult;
}

/** Writes the files that were asked for. The page shows the search, and then the batch that confirmed it. */
export function writeSearchOutputs(
  { experiment, batch: name, judged }: Subject,
  reportOf: (charted?: Charted) => Report,
  options: OutputOptions & StoreOptions,
): Promise<{ report?: string }> {
  const file = new StoreFile(options.db, { onWarning: options.onWarning });
  const gatherPage = async (): Promise<{ report: Report; data: PageData }> => {
    const { gatherDashboard } = await import('../dashboard.ts');
    const batch = await file.read((store) => findBatch(store, name));
    const data = await gatherDashboard(file, batch, judged ?? (await judgeStored(file, batch)), options);
    return { report: reportOf(data), data };
  };
  return writeReportFiles(reportOf(), options, [name ?? experiment, 'search'], name ? gatherPage : undefined);
}
