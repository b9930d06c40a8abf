// How the charts read a batch: by a measure, as a gate does, or by a query over one window at a time.
import type { Measure } from '../../batch/experiment/experiment.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { readSamples, type Sample } from '../gates/sample.ts';
import type { Scope } from '../scope/scope.ts';
import type { Window } from '../scope/windows.ts';
import { sum } from '../statistics/intervals.ts';

export type Counted<Row> = Row & { count: number };

export const countOf = (rows: readonly Counted<unknown>[]): number => sum(rows.map(({ count }) => count));

/**
 * Counts a query's equal rows, over every game. The counts come in no fixed order.
 * @param weight About how many of a gate's rows would cost as much as this query does for one match.
 */
export async function tally<Row>(
  scope: Scope,
  weight: number,
  rowsIn: (window: Window) => string,
): Promise<Counted<Row>[]> {
  const counts = new Map<string, Counted<Row>>();
  await scope.forEachWindow(weight, async (window) => {
    const rows = await scope.store.all<Counted<Row>>(
      `SELECT *, count(*) AS count FROM (${rowsIn(window)}) GROUP BY ALL`,
    );
    for (const row of rows) {
      const key = JSON.stringify({ ...row, count: 0 });
      row.count += counts.get(key)?.count ?? 0;
      counts.set(key, row);
    }
  });
  return [...counts.values()];
}

/** Gathers a query's rows from the windows of a sample into the table `gathered`, and runs `query` on that. */
export async function queryGathered<Row>(
  scope: Scope,
  windows: readonly Window[],
  rowsIn: (window: Window) => string,
  query: string,
): Promise<Row[]> {
  const { store } = scope;
  if (windows.length === 0) return [];
  await scope.forEachOf(windows, (window) =>
    store.run(
      `${window === windows[0] ? 'CREATE TEMP TABLE gathered AS' : 'INSERT INTO gathered'} FROM (${rowsIn(window)})`,
    ),
  );
  try {
    return await store.all<Row>(query);
  } finally {
    await store.run('DROP TABLE gathered');
  }
}

/** The result of some work, or nothing where the batch's data does not suit it. */
export async function ifItFits<Item>(work: () => Promise<Item[]>): Promise<Item[]> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** The samples of a measure of the dashboard's own. There are none if, say, it takes the mean of some text. */
export function samplesOf(
  scope: Scope,
  measure: Pick<Measure, 'statistic' | 'expression'> & Partial<Measure>,
): Promise<Sample[]> {
  return ifItFits(async () => readSamples(scope, await scope.check({ name: '', place: '', by: [], ...measure })));
}
