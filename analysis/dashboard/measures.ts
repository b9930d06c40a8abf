import type { Measure } from '../../batch/experiment/experiment.ts';
import { POOL } from '../../batch/experiment/study.ts';
import type { Batch } from '../../batch/store/batches.ts';
import { sqlText } from '../../batch/store/sql-text.ts';
import { tableOf } from '../../batch/store/tables.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { readSamples, type Sample } from '../gates/sample.ts';
import type { Scope } from '../scope/scope.ts';

/** A sample's rows are held in memory, and a chart gains nothing from more. */
export const MOST_MEASURED = 30_000;

const isPooled = ({ experiment }: Batch): boolean => experiment.study?.kind === 'matchups';

/** What the charts are split by. Matchups are charted as one pool, as they are judged. */
export function chartedVariants(batch: Batch): string[] {
  return isPooled(batch) ? [POOL] : batch.experiment.variants.map(({ name }) => name);
}

/** The SQL for the matches of one of those. */
export function matchesOf(batch: Batch, variant: string): string {
  return `(FROM ${tableOf(batch.id, 'matches')} WHERE ${isPooled(batch) ? 'true' : `variant = ${sqlText(variant)}`})`;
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
  const first = `SELECT match_id FROM ${tableOf(scope.batch.id, 'matches')} ORDER BY match_id LIMIT ${MOST_MEASURED}`;
  return ifItFits(async () => {
    const checked = await scope.check({ name: '', place: '', by: [], ...measure });
    if (scope.batch.planned <= MOST_MEASURED) return readSamples(scope, checked);
    return readSamples(scope, {
      ...checked,
      rows: (endless) => `FROM (${checked.rows(endless)}) WHERE match_id IN (${first})`,
    });
  });
}
