import { Scope } from '../analysis/scope/scope.ts';
import { createViews } from '../analysis/scope/views.ts';
import { type QueryResult, runUserQuery } from '../analysis/user-query.ts';
import { type Batch, findBatch } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { InputError } from '../sim/core/input-error.ts';
import type { BatchOptions } from './options.ts';

export interface QueryOptions extends BatchOptions {
  /** Seconds after which the query is stopped. By default, 60. */
  timeout?: number;
  onWarning?(message: string): void;
}

const DEFAULT_TIMEOUT_SECONDS = 60;

/** The file's metrics cannot be computed when no match finished, which is just when the errors view is wanted. */
export async function openScope(store: Store, batch: Batch, { onWarning }: QueryOptions): Promise<Scope> {
  try {
    return await Scope.open(store, batch, batch.experiment);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    onWarning?.(`The experiment's own metrics are left out. ${error.message}`);
    return Scope.open(store, batch, { metrics: [], seatMetrics: [] });
  }
}

/** Runs one read-only query over a batch's views. */
export function queryBatch(sql: string, options: QueryOptions = {}): Promise<QueryResult> {
  return new StoreFile(options.db).read(async (store) => {
    const batch = await findBatch(store, options.batch);
    if (batch.digest === null)
      options.onWarning?.(`${batch.name} is partial: some of its matches have not been played.`);
    const views = await createViews(store, await openScope(store, batch, options));
    return runUserQuery(store, sql, views, options.timeout ?? DEFAULT_TIMEOUT_SECONDS);
  });
}
