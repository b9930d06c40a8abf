import type { Judging } from '../batch/experiment/experiment.ts';
import { isBlocking } from '../batch/experiment/study.ts';
import type { MatchKey } from '../batch/plan.ts';
import { type Batch, countGames } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import { tableOf } from '../batch/store/tables.ts';
import { findInBatch } from './findings/find.ts';
import { figureOf, judgeGate, SHOWN_CONFIDENCE } from './gates/judge.ts';
import { measureSample } from './gates/measurement.ts';
import { readSamples } from './gates/sample.ts';
import { worstVerdict } from './gates/verdict.ts';
import type { BatchResult, Figure, GateResult, MatchError } from './results.ts';
import { Scope } from './scope/scope.ts';

const MOST_ERRORS_LISTED = 20;

export interface JudgeOptions {
  judging: Judging;
  /** The command that plays a match again. */
  commandFor(match: MatchKey): string;
}

export async function judgeGates(scope: Scope, { gates }: Pick<Judging, 'gates'>): Promise<GateResult[]> {
  const context = { turnLimit: scope.batch.experiment.turnLimit, partial: scope.batch.digest === null };
  const results: GateResult[] = [];
  for (const gate of gates) {
    const checked = await scope.check(gate);
    const hidden = checked.hiddenFields.map(
      (name) => `Here ${name} is autoplay's own. The game's metric is me.${name}.`,
    );
    for (const result of judgeGate(gate, await readSamples(scope, checked), context)) {
      results.push({
        ...result,
        blocking: isBlocking(gate, scope.batch.experiment),
        notes: [...result.notes, ...hidden],
      });
    }
  }
  return results;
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

async function listErrors(store: Store, batch: Batch, { commandFor }: JudgeOptions): Promise<MatchError[]> {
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
  const gates = scope ? await judgeGates(scope, options.judging) : [];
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
    ...(scope ? await findInBatch(scope, options.judging, gates, games.played) : { findings: [], leads: [] }),
    errors: await listErrors(store, batch, options),
  };
}
