import type { DerivedMetric, Measure, SeatMetric } from '../../batch/experiment/experiment.ts';
import type { Baseline } from '../../batch/store/baseline/read.ts';
import { restoreBaseline } from '../../batch/store/baseline/stored.ts';
import type { Batch } from '../../batch/store/batches.ts';
import type { Store } from '../../batch/store/store.ts';
import { withScratchStore } from '../../batch/store/store-file.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { readSamples, type Sample } from '../gates/sample.ts';
import { type Definitions, Scope, subjectOf } from '../scope/scope.ts';

/** The games on one side of a comparison: a stored batch, or a baseline. */
export interface Side {
  scope: Scope;
  /** Set for a revision, which plays every seed that the other side goes on to. */
  follows?: boolean;
  read(measure: Measure): Promise<Sample[]>;
}

export function sideOf(scope: Scope): Side {
  return { scope, read: async (measure) => readSamples(scope, await scope.check(measure)) };
}

/** What `work` gives, or undefined if it needs something that the games do not record. */
export function ifRecorded<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });
}

/** A batch with as many of these metrics as its games allow. */
export async function openWherePossible(store: Store, batch: Batch, wanted: Definitions): Promise<Scope> {
  const open = (metrics: readonly (DerivedMetric | SeatMetric)[]): Promise<Scope> =>
    Scope.open(store, batch, {
      metrics: metrics.filter((metric) => !('reducer' in metric)),
      seatMetrics: metrics.filter((metric) => 'reducer' in metric),
      cappedGames: wanted.cappedGames,
    });
  const all = [...wanted.seatMetrics, ...wanted.metrics];
  const whole = await ifRecorded(open(all));
  if (whole) return whole;
  const kept: DerivedMetric[] = [];
  for (const metric of all) if (await ifRecorded(open([...kept, metric]))) kept.push(metric);
  return open(kept);
}

/** Runs `work` on a baseline's games. It holds its seat metrics' values, and not the turns to work out others. */
export function withBaselineSide<Result>(
  baseline: Baseline,
  { metrics, seatMetrics, cappedGames }: Definitions,
  work: (side: Side) => Promise<Result>,
): Promise<Result> {
  const isRedefined = (own: SeatMetric): boolean =>
    seatMetrics.some(
      ({ name, reducer, expression }) =>
        name === own.name && (reducer !== own.reducer || expression !== own.expression),
    );
  const stale = baseline.experiment.seatMetrics.filter(isRedefined).map(({ name }) => name);
  return withScratchStore(async (store) => {
    const batch = await restoreBaseline(store, baseline, stale);
    const { scope, read } = sideOf(await openWherePossible(store, batch, { metrics, seatMetrics: [], cappedGames }));
    const readHeld = async (measure: Measure): Promise<Sample[]> => {
      const isHeld = measure.atTurn === undefined || baseline.turnsHeld.includes(measure.atTurn);
      const samples = isHeld ? await ifRecorded(read(measure)) : undefined;
      if (samples) return samples;
      if (baseline.revision) {
        throw new InputError(
          `${subjectOf('gate', measure)} needs a metric that ${baseline.path} does not record. Add the gate once both sides record it.`,
        );
      }
      const lack = isHeld ? 'a metric' : `turn ${measure.atTurn}`;
      throw new InputError(
        `${subjectOf('gate', measure)} needs ${lack}, which ${baseline.path} does not hold. Write it again with --save-baseline.`,
      );
    };
    return work({ scope, read: readHeld, follows: baseline.revision !== undefined });
  });
}
