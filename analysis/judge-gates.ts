import { type Gate, type Judging, rangesOverNames } from '../batch/experiment/experiment.ts';
import { explores, isBlocking, isPooled } from '../batch/experiment/study.ts';
import { analysesOf } from '../batch/experiment/until-decided.ts';
import type { Baseline } from '../batch/store/baseline/read.ts';
import { keptBaseline } from '../batch/store/baseline/stored.ts';
import { ifRecorded, type Side, withBaselineSide } from './compare/side.ts';
import { judgeContentSample, readContentSamples } from './content/gates.ts';
import { type JudgingContext, judgeGate } from './gates/judge.ts';
import type { JudgedSample } from './gates/measurement.ts';
import { readSamples } from './gates/sample.ts';
import { worstVerdict } from './gates/verdict.ts';
import { BASELINE, readJudgedSamples, withVanished } from './gates/versus.ts';
import { groupBy } from './group-by.ts';
import { judgeMetaShare } from './metagame/gate.ts';
import type { GateResult } from './results.ts';
import type { Scope } from './scope/scope.ts';

export function contextOf({ batch: { experiment, digest } }: Scope): JudgingContext {
  return {
    turnLimit: experiment.turnLimit,
    partial: digest === null,
    analyses: experiment.untilDecided && analysesOf(experiment),
  };
}

/** Also judges the gate on the baseline's games, and misses the groups that only those have. */
function judgeBeside(
  gate: Gate,
  samples: JudgedSample[],
  scope: Scope,
  earlier: JudgedSample[],
  baseline: Side,
): GateResult[] {
  const ownSeeds = samples[0].perSeeds ?? samples[0].matches.seeds;
  const alike = earlier.map((sample) => (sample.matches.seeds > ownSeeds ? { ...sample, perSeeds: ownSeeds } : sample));
  const before = groupBy(judgeGate(gate, alike, contextOf(baseline.scope)), ({ group }) => group);
  const all = gate.change ? samples : withVanished(samples, earlier, 'the baseline');
  return judgeGate(gate, all, contextOf(scope)).map((result): GateResult => {
    const inGroup = before.get(result.group) ?? [];
    const own = inGroup.find(({ variant }) => variant === result.variant) ?? inGroup.at(0);
    return { ...result, baseline: own && { verdict: own.verdict, value: own.value } };
  });
}

async function judgeOverNames(scope: Scope, gate: Gate): Promise<GateResult[]> {
  const { experiment } = scope.batch;
  const [judged, context] = [{ ...gate, blocking: isBlocking(gate, experiment) }, contextOf(scope)];
  const byVariant = gate.content
    ? (await readContentSamples(scope, gate)).map((sample) => judgeContentSample(judged, sample, context))
    : await judgeMetaShare(scope, judged, context);
  return byVariant.flatMap((results) => {
    if (!explores(experiment) || isPooled(experiment)) return results;
    // A study sets its variants side by side, so each has one result, whichever name is its worst.
    const [{ group, notes, ...worst }] = results;
    const verdict = worstVerdict(results.map((result) => result.verdict));
    return [{ ...worst, verdict, notes: group === undefined ? notes : [`This is "${group}".`, ...notes] }];
  });
}

async function judgeOne(scope: Scope, gate: Gate, baseline?: Side): Promise<GateResult[]> {
  // These take no versus, and a baseline holds no events.
  if (rangesOverNames(gate)) return judgeOverNames(scope, gate);
  const checked = await scope.check(gate);
  const read: Side['read'] = ({ variant }) =>
    readSamples(scope, { ...checked, measure: { ...checked.measure, variant } });
  const samples = await readJudgedSamples(gate, { scope, read }, baseline);
  const earlier = baseline && gate.versus !== BASELINE && (await ifRecorded(readJudgedSamples(gate, baseline)));
  const results = earlier
    ? judgeBeside(gate, samples, scope, earlier, baseline)
    : judgeGate(gate, samples, contextOf(scope));
  const hidden = checked.hiddenFields.map((name) => `Here ${name} is autoplay's own. The game's metric is me.${name}.`);
  return results.map((result) => ({
    ...result,
    blocking: result.blocking && isBlocking(gate, scope.batch.experiment),
    notes: [...result.notes, ...hidden],
  }));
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
  return against ? withBaselineSide(against, scope.definitions, judgeAll) : judgeAll();
}
