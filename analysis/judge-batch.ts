import type { Baseline } from '../batch/baseline/read.ts';
import { keptBaseline } from '../batch/baseline/stored.ts';
import type { Judging } from '../batch/experiment/experiment.ts';
import type { MatchKey } from '../batch/plan.ts';
import { type Batch, countGames } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import { tableOf } from '../batch/store/tables.ts';
import { baselineResult } from './compare/baseline.ts';
import { findInBatch } from './findings/find.ts';
import { figureOf } from './gates/figure.ts';
import { SHOWN_CONFIDENCE } from './gates/judge.ts';
import { measureSample } from './gates/measurement.ts';
import { readSamples } from './gates/sample.ts';
import { untilDecidedResult } from './gates/undecided.ts';
import { worstVerdict } from './gates/verdict.ts';
import { judgeGates } from './judge-gates.ts';
import type { BatchResult, Figure, MatchError } from './results.ts';
import { Scope } from './scope/scope.ts';
import { analyseStudy } from './studies/study.ts';

const MOST_ERRORS_LISTED = 20;

export interface JudgeOptions {
  judging: Judging;
  /** By default, the one that the batch was played against, if any. */
  baseline?: Baseline;
  /** The command that plays a match again. */
  commandFor(match: MatchKey): string;
}

async function summarise(scope: Scope, { summary }: Judging): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const measure of summary) {
    for (const sample of await readSamples(scope, await scope.check(measure, 'figure'))) {
      figures.push(figureOf(measure, sample, measureSample(measure.statistic, sample, SHOWN_CONFIDENCE)));
    }
  }
  return figures;
}

export async function listErrors(
  store: Store,
  batch: Batch,
  { commandFor }: Pick<JudgeOptions, 'commandFor'>,
): Promise<MatchError[]> {
  const errors = await store.all<Omit<MatchError, 'command'>>(`
    SELECT variant, seed, rotation, message, log FROM ${tableOf(batch.id, 'errors')}
    ORDER BY match_id LIMIT ${MOST_ERRORS_LISTED}`);
  return errors.map((error) => ({ ...error, command: commandFor(error) }));
}

export async function judgeBatch(store: Store, batch: Batch, options: JudgeOptions): Promise<BatchResult> {
  const games = await countGames(store, batch);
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
    ...(scope ? await findInBatch(scope, options.judging, gates, games.played) : { findings: [], leads: [] }),
    ...(scope && (await analyseStudy(scope, options.judging.gates, gates))),
    until_decided: untilDecidedResult(batch.experiment, gates),
    baseline: baseline && baselineResult(baseline, batch, gates),
    errors: await listErrors(store, batch, options),
  };
}
