import type { Measure } from '../../batch/experiment/experiment.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { readSamples, type Sample } from '../gates/sample.ts';
import type { Scope } from '../scope/scope.ts';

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
