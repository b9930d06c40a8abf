import type { Experiment } from '../../batch/experiment/experiment.ts';
import { looksOf, seedsByVariant } from '../../batch/experiment/until-decided.ts';
import type { BatchResult, GateResult } from '../results.ts';

const isUndecided = ({ confidence, verdict }: GateResult): boolean =>
  confidence !== undefined && verdict === 'inconclusive';

/** The positions of the variants whose games a result rests on. */
function variantsBehind(
  { variant, versus, matchups, baseline_exhausted }: GateResult,
  { variants }: Experiment,
): number[] {
  if (baseline_exhausted) return [];
  const isPool = !variants.some(({ name }) => name === variant);
  const own = isPool ? (matchups ?? variants.map(({ name }) => name)) : [variant];
  return [...variants.keys()].filter((index) => [...own, versus].includes(variants[index].name));
}

/**
 * How many seeds each variant is to have at the next look, or undefined when no more can decide a gate.
 * It depends on the games alone, and never on the order in which they finished.
 */
export function nextLook(experiment: Experiment, gates: readonly GateResult[]): number[] | undefined {
  const looks = looksOf(experiment);
  const reached = seedsByVariant(experiment);
  const lagging = new Set(
    gates.filter(isUndecided).flatMap((gate) => {
      // Seeds that only one side of a pair has played add nothing.
      const behind = variantsBehind(gate, experiment);
      const fewest = Math.min(...behind.map((index) => reached[index]));
      return behind.filter((index) => reached[index] === fewest);
    }),
  );
  const next = reached.map((count, index) => (lagging.has(index) && looks.find((look) => look > count)) || count);
  return next.some((count, index) => count > reached[index]) ? next : undefined;
}

export function untilDecidedResult(experiment: Experiment, gates: readonly GateResult[]): BatchResult['until_decided'] {
  return (
    experiment.untilDecided && {
      seeds: Math.max(...seedsByVariant(experiment)),
      max_seeds: experiment.untilDecided.maxSeeds,
      looks: looksOf(experiment).length,
      decided: !gates.some(isUndecided),
    }
  );
}
