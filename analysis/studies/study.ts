import type { Gate } from '../../batch/experiment/experiment.ts';
import type { LeverStudy } from '../../batch/experiment/study.ts';
import { readSamples } from '../gates/sample.ts';
import type { GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import { leverEffects } from './effects.ts';
import { winMatrix } from './matrix.ts';
import type { Effect, StudyResults } from './results.ts';
import { describeSweep } from './sweep.ts';

/** An effect is on a gate's statistic in every mix, whichever variant the gate itself judges. */
async function effectsOnGates(scope: Scope, study: LeverStudy, gates: readonly Gate[]): Promise<Effect[]> {
  const mixes = scope.batch.experiment.variants.map(({ name }) => name);
  const effects: Effect[][] = [];
  for (const gate of gates.filter(({ name }, index) => gates.findIndex((other) => other.name === name) === index)) {
    const samples = await readSamples(scope, await scope.check({ ...gate, variant: undefined }));
    effects.push(leverEffects(study, mixes, gate, samples));
  }
  return effects.flat();
}

export async function analyseStudy(
  scope: Scope,
  gates: readonly Gate[],
  results: readonly GateResult[],
): Promise<StudyResults> {
  const { study, variants } = scope.batch.experiment;
  switch (study?.kind) {
    case 'levers':
      return { effects: await effectsOnGates(scope, study, gates) };
    case 'sweep':
      return { sweep: describeSweep(study, variants, gates, results) };
    case 'matchups':
      return { matrix: await winMatrix(scope, study) };
    default:
      return {};
  }
}
