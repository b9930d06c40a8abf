import type { Judging } from '../batch/experiment/experiment.ts';
import { stratumOf } from '../batch/experiment/strata.ts';
import type { MatchKey } from '../batch/run/plan.ts';
import type { Baseline } from '../batch/store/baseline/read.ts';
import { keptBaseline } from '../batch/store/baseline/stored.ts';
import { type Batch, countGames } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import { baselineResult } from './compare/baseline.ts';
import { listErrors } from './errors.ts';
import { findEffectDependence } from './findings/effect-dependence.ts';
import { type Findings, findInBatch } from './findings/find.ts';
import { figureOf } from './gates/figure.ts';
import { measure, SHOWN_CONFIDENCE } from './gates/measurement.ts';
import { readSamples } from './gates/sample.ts';
import { untilDecidedResult } from './gates/undecided.ts';
import { worstVerdict } from './gates/verdict.ts';
import { groupBy } from './group-by.ts';
import { judgeGates } from './judge-gates.ts';
import type { BatchResult, Figure, GateResult, StratumResult } from './results.ts';
import { Scope } from './scope/scope.ts';

/** Adds fields to a batch's result, once its gates are judged. It gives nothing for a batch that it is not about. */
export type Analysis = (judged: {
  scope: Scope;
  judging: Judging;
  gates: readonly GateResult[];
}) => Promise<Partial<BatchResult> | undefined>;

export interface JudgeOptions {
  judging: Judging;
  analyses?: readonly Analysis[];
  /** By default, the one that the batch was played against, if any. */
  baseline?: Baseline;
  /** The command that plays a match again. */
  commandFor(match: MatchKey): string;
}

/** Gathers what an analysis made of each of some variants. The first one's fields also stand for the batch. */
export function byVariant(parts: readonly StratumResult[]): Partial<BatchResult> {
  const studies = parts.map(({ findings: _, ...own }) => own);
  const findings = parts.flatMap(({ variant, findings = [] }) => findings.map((finding) => ({ variant, ...finding })));
  const { variant: _, ...first } = studies[0];
  return { ...first, studies, findings };
}

/** Makes the analysis of a study run in each of the variants that stand beside it. */
export function inEachStratum(analysis: Analysis): Analysis {
  return async (judged) => {
    const { experiment } = judged.scope.batch;
    if (!experiment.strata) return analysis(judged);
    const parts: StratumResult[] = [];
    for (const [at, scope] of judged.scope.byStratum().entries()) {
      const { name: variant } = experiment.strata[at];
      const gates = judged.gates.filter((gate) => stratumOf(experiment, gate.variant) === variant);
      const added = await analysis({ ...judged, scope, gates });
      if (!added) return undefined;
      parts.push({ variant, ...added });
    }
    return byVariant(parts);
  };
}

async function summarise(scope: Scope, { summary }: Judging): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const figure of summary) {
    for (const sample of await readSamples(scope, await scope.check(figure, 'figure'))) {
      figures.push(figureOf(figure, sample, measure(figure, sample, SHOWN_CONFIDENCE)));
    }
  }
  return figures;
}

/** The findings, and what each analysis adds. Its own findings join the rest. */
async function analyse(scope: Scope, { judging, analyses = [] }: JudgeOptions, gates: readonly GateResult[]) {
  const all: Findings & Pick<BatchResult, 'studies'> = await findInBatch(scope, judging, gates);
  for (const analysis of analyses) {
    const added = await analysis({ scope, judging, gates });
    const parts = groupBy([...(all.studies ?? []), ...(added?.studies ?? [])], ({ variant }) => variant);
    Object.assign(all, added, { findings: [...all.findings, ...(added?.findings ?? [])] });
    if (parts.size > 0) all.studies = [...parts.values()].map((own) => Object.assign({}, ...own));
  }
  if (all.studies) all.findings.unshift(...findEffectDependence(scope.batch.experiment, all.studies));
  return all;
}

export async function judgeBatch(store: Store, batch: Batch, options: JudgeOptions): Promise<BatchResult> {
  const games = await countGames(store, batch);
  const source = batch.experiment.game;
  const partial = batch.digest === null;
  // With no finished match and no declared metrics, there is nothing to check the gates' names against.
  const canJudge = games.played > 0 || batch.game.records !== undefined;
  const scope = canJudge ? await Scope.open(store, batch, options.judging) : undefined;
  const baseline = options.baseline ?? (await keptBaseline(store, batch.id));
  const gates = scope ? await judgeGates(scope, options.judging, baseline) : [];
  const verdicts = gates.filter(({ blocking }) => blocking).map(({ verdict }) => verdict);
  return {
    batch: batch.name,
    verdict: games.errored > 0 ? 'error' : worstVerdict(partial ? [...verdicts, 'inconclusive'] : verdicts),
    digest: batch.digest,
    partial,
    game: { name: batch.game.name, version: batch.game.version },
    games,
    gates,
    summary: scope ? await summarise(scope, options.judging) : [],
    manual_checks: options.judging.manualChecks?.map((question) => ({ question, status: 'open' })),
    ...(scope ? await analyse(scope, options, gates) : { findings: [], leads: [] }),
    until_decided: untilDecidedResult(batch.experiment, gates),
    baseline: baseline && baselineResult(baseline, batch, gates),
    import_remarks: source.kind === 'imported' ? source.remarks : undefined,
    ...(await listErrors(store, batch, options.commandFor)),
  };
}
