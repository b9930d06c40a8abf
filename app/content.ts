import { type ContentQuery, contentTable } from '../analysis/content/content.ts';
import type { ContentResult } from '../analysis/content/results.ts';
import { Scope } from '../analysis/scope/scope.ts';
import { findBatch } from '../batch/store/batches.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { contentReport } from '../reports/sections/content.ts';
import type { BatchOptions } from './options.ts';
import { checkOutputs, type OutputOptions, writeReportFiles } from './outputs.ts';

export interface ContentOptions
  extends BatchOptions,
    Pick<ContentQuery, 'pairs' | 'variant'>,
    Omit<OutputOptions, 'junit' | 'replays' | 'signal'> {
  /** The kind of event to judge, or several. By default, those that the game declares, or else all that have names. */
  kind?: string | readonly string[];
  /** Other kinds of content to allow for. */
  adjust?: string | readonly string[];
}

/** Says of each card, unit or other name in a stored batch how often it is picked, and what having it is worth. */
export async function analyseContent(options: ContentOptions = {}): Promise<ContentResult> {
  checkOutputs(options);
  const [kinds, adjust] = [options.kind, options.adjust].map((given) => (typeof given === 'string' ? [given] : given));
  const result = await new StoreFile(options.db).read(async (store) => {
    const batch = await findBatch(store, options.batch);
    return contentTable(await Scope.open(store, batch, batch.experiment), { ...options, kinds, adjust });
  });
  return { ...result, ...(await writeReportFiles(contentReport(result), options, [result.batch, 'content'])) };
}
