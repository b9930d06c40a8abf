import type { Baseline } from '../../batch/store/baseline/read.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { BASELINE } from '../gates/versus.ts';
import type { GateResult } from '../results.ts';
import { differencesBetween, type Setup } from './differences.ts';
import type { BaselineResult } from './results.ts';
import { withBaselineSide } from './side.ts';

/** Refuses a baseline that cannot answer the gates which are versus it. */
export async function checkBaseline(baseline: Baseline, { game, experiment }: Setup): Promise<void> {
  // Telemetry is named for its files, and not for its game.
  if (baseline.game.name !== game.name && experiment.game.kind !== 'imported') {
    throw new InputError(
      `${baseline.path}: this is a baseline of ${baseline.game.name}, and the experiment plays ${game.name}. Pass another --baseline.`,
    );
  }
  const gates = experiment.gates.filter(({ versus }) => versus === BASELINE);
  if (gates.length === 0) return;
  await withBaselineSide(baseline, experiment, async (side) => {
    for (const gate of gates) await side.read({ ...gate, variant: undefined });
  });
}

/** Whether a gate is worse off than it was in the baseline. */
export function hasTurned({ verdict, versus, baseline }: GateResult): boolean {
  if (verdict === 'pass') return false;
  if (versus === BASELINE || baseline === undefined) return versus === BASELINE || verdict === 'fail';
  return baseline.verdict !== verdict && baseline.verdict !== 'fail';
}

export function baselineResult(baseline: Baseline, batch: Setup, gates: readonly GateResult[]): BaselineResult {
  return {
    file: baseline.path,
    revision: baseline.revision,
    ...differencesBetween(baseline, batch),
    turned: [...new Set(gates.filter(hasTurned).map(({ name }) => name))],
  };
}
