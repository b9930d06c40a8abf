import type { Experiment } from '../../batch/experiment/experiment.ts';
import { poolOf } from '../../batch/experiment/strata.ts';
import { analysesOf, seedsByVariant } from '../../batch/experiment/until-decided.ts';
import type { BatchResult, GateResult } from '../results.ts';

const isUndecided = ({ confidence, verdict }: GateResult): boolean =>
  confidence !== undefined && verdict === 'inconclusive';

/** The positions of the variants whose games a result rests on. */
function variantsBehind(
  { variant, versus, matchups, baseline_exhausted, undecidable }: GateResult,
  experiment: Experiment,
): number[] {
  if (baseline_exhausted || undecidable) return [];
  const wanted = new Set([...(matchups ?? [variant]), versus]);
  return experiment.variants.flatMap(({ name }, index) =>
    wanted.has(name) || wanted.has(poolOf(experiment, name)) ? index : [],
  );
}

/**
 * How many seeds each variant is to have at the next interim analysis, or undefined when no more can decide a gate.
 * It depends on the games alone, and never on the order in which they finished.
 */
export function nextAnalysis(experiment: Experiment, gates: readonly GateResult[]): number[] | undefined {
  const analyses = analysesOf(experiment);
  const reached = seedsByVariant(experiment);
  const lagging = new Set(
    gates.filter(isUndecided).flatMap((gate) => {
      // Seeds that only one side of a pair has played add nothing.
      const behind = variantsBehind(gate, experiment);
      const fewest = Math.min(...behind.map((index) => reached[index]));
      return behind.filter((index) => reached[index] === fewest);
    }),
  );
  const next = reached.map((count, index) => (lagging.has(index) && analyses.find((seeds) => seeds > count)) || count);
  return next.some((count, index) => count > reached[index]) ? next : undefined;
}

export function untilDecidedResult(experiment: Experiment, gates: readonly GateResult[]): BatchResult['until_decided'] {
  return (
    experiment.untilDecided && {
      seeds: Math.max(...seedsByVariant(experiment)),
      max_seeds: experiment.untilDecided.maxSeeds,
      looks: analysesOf(experiment).length,
      decided: !gates.some(isUndecided),
    }
  );
}
