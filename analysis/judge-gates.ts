import type { Baseline } from '../batch/baseline/read.ts';
import { keptBaseline } from '../batch/baseline/stored.ts';
import type { Gate, Judging } from '../batch/experiment/experiment.ts';
import { isBlocking } from '../batch/experiment/study.ts';
import { looksOf } from '../batch/experiment/until-decided.ts';
import { ifRecorded, type Side, withBaselineSide } from './compare/side.ts';
import { type JudgingContext, judgeGate } from './gates/judge.ts';
import { readSamples } from './gates/sample.ts';
import { BASELINE, readJudgedSamples } from './gates/versus.ts';
import type { GateResult } from './results.ts';
import type { Scope } from './scope/scope.ts';

export function contextOf({ batch: { experiment, digest } }: Scope): JudgingContext {
  return {
    turnLimit: experiment.turnLimit,
    partial: digest === null,
    looks: experiment.untilDecided && looksOf(experiment),
  };
}

/** Adds what the same gate says of the baseline's games, where they can tell. */
async function withBaselineVerdicts(gate: Gate, results: GateResult[], baseline: Side): Promise<GateResult[]> {
  const samples = gate.versus === BASELINE ? undefined : await ifRecorded(readJudgedSamples(gate, baseline));
  if (!samples) return results;
  const earlier = judgeGate(gate, samples, contextOf(baseline.scope));
  return results.map((result) => {
    const alike = earlier.filter(({ group }) => group === result.group);
    const before = alike.find(({ variant }) => variant === result.variant) ?? alike.at(0);
    return { ...result, baseline: before && { verdict: before.verdict, value: before.value } };
  });
}

async function judgeOne(scope: Scope, gate: Gate, baseline?: Side): Promise<GateResult[]> {
  const checked = await scope.check(gate);
  const side: Side = { scope, read: (measure) => readSamples(scope, { ...checked, measure }) };
  const hidden = checked.hiddenFields.map((name) => `Here ${name} is autoplay's own. The game's metric is me.${name}.`);
  const results = judgeGate(gate, await readJudgedSamples(gate, side, baseline), contextOf(scope)).map((result) => ({
    ...result,
    blocking: result.blocking && isBlocking(gate, scope.batch.experiment),
    notes: [...result.notes, ...hidden],
  }));
  return baseline ? withBaselineVerdicts(gate, results, baseline) : results;
}

/** @param baseline By default, the one that the batch was played against, if any. */
export async function judgeGates(
  scope: Scope,
  { gates }: Pick<Judging, 'gates'>,
  baseline?: Baseline,
): Promise<GateResult[]> {
  const judgeAll = async (side?: Side): Promise<GateResult[]> => {
    const results: GateResult[][] = [];
    for (const gate of gates) results.push(await judgeOne(scope, gate, side));
    return results.flat();
  };
  const against = baseline ?? (await keptBaseline(scope.store, scope.batch.id));
  return against ? withBaselineSide(against, scope.queries, judgeAll) : judgeAll();
}
