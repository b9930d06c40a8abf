import type { MatchLine } from '../analysis/dashboard/data.ts';
import { detailOf } from '../analysis/dashboard/match-details.ts';
import { readErroredLines, readFinishedLines } from '../analysis/dashboard/match-table.ts';
import { metricsByInterest } from '../analysis/dashboard/metric-order.ts';
import { ifItFits } from '../analysis/dashboard/queries.ts';
import type { ReplayResult } from '../analysis/replay-result.ts';
import { Scope } from '../analysis/scope/scope.ts';
import { drawnFor } from '../batch/experiment/study.ts';
import { firstDifference } from '../batch/match/difference.ts';
import type { Timeline } from '../batch/match/record.ts';
import type { Trace } from '../batch/match/trace.ts';
import { changesSince, playAgain } from '../batch/replay/play-again.ts';
import { emptyTimeline, findMatch, readTimelines, type StoredMatch } from '../batch/replay/stored-match.ts';
import { Pool } from '../batch/runner/pool/pool.ts';
import { type Batch, findBatch } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { replayReport } from '../reports/sections/replay.ts';
import type { Game } from '../sim/core/game.ts';
import { InputError } from '../sim/core/input-error.ts';
import type { BatchOptions } from './options.ts';
import { checkOutputs, type ReportOptions, writeReportFiles } from './outputs.ts';
import { loadTrustedGame, type TrustOptions } from './trust.ts';

export interface ReplayOptions extends BatchOptions, ReportOptions, TrustOptions {
  seed: number;
  /** By default, the first. */
  variant?: string;
  /** By default, 0. */
  rotation?: number;
  /** Seconds after which the match counts as hung. By default, the batch's `match_timeout`. */
  timeout?: number;
  /** Lists the actions that were taken, in a game of rules. */
  actions?: boolean;
  signal?: AbortSignal;
}

interface Original {
  batch: Batch;
  match: StoredMatch;
  line: MatchLine;
  timeline: Timeline;
  /** The order in which to show metrics. */
  metrics: string[];
}

async function readOriginal(store: Store, options: ReplayOptions): Promise<Original> {
  const batch = await findBatch(store, options.batch);
  if (batch.experiment.game.kind === 'imported') {
    throw new InputError(
      `${batch.name} was imported, so there is no game to play again. Its report shows each match's turns.`,
    );
  }
  const match = await findMatch(store, batch, options);
  const wanted = `match_id = ${match.id}`;
  const [line] =
    match.digest === null
      ? await readErroredLines(store, batch, wanted, 1)
      : (
          await readFinishedLines(
            await Scope.open(store, batch, { ...batch.experiment, metrics: [], seatMetrics: [] }),
            wanted,
          )
        ).lines;
  const metrics = await ifItFits(async () =>
    metricsByInterest(await Scope.open(store, batch, batch.experiment), batch.experiment),
  );
  return {
    batch,
    match,
    line,
    metrics,
    timeline: (await readTimelines(store, batch.id, [match.id])).get(match.id) as Timeline,
  };
}

function verify({ batch, match, line, timeline }: Original, game: Game, trace: Trace): ReplayResult {
  const { digest = null, fault, output, drawn } = trace;
  const { set, banned } = drawnFor(batch.experiment, match.seed, match.variant) ?? {};
  const record = fault ? undefined : trace.record;
  const finished = match.digest === null ? 'mended' : digest === match.digest ? 'verified' : 'mismatch';
  const status = record ? finished : 'error';
  const isLost = game.cooperative && record?.winners.length === 0 && !record.capped;
  const stored = { ...timeline, turns: line.turns ?? 0, reason: line.reason, winners: line.winners };
  return {
    batch: batch.name,
    variant: match.variant,
    seed: match.seed,
    rotation: match.rotation,
    status,
    verified: status === 'verified',
    digest,
    stored_digest: match.digest,
    outcome: record
      ? {
          turns: record.turns,
          capped: record.capped,
          reason: record.reason,
          winners: record.winners,
          ...(isLost && { lost: true }),
        }
      : null,
    difference: (record && status === 'mismatch' && firstDifference(stored, record)) || null,
    changes: changesSince(batch, game),
    set,
    banned,
    fault: fault?.message ?? null,
    stored_fault: line.error ?? null,
    output: output || (fault?.log ?? ''),
    frames: drawn,
  };
}

/** How the replay ended, in the terms of the stored match's line. */
function endingOf({ outcome, verified }: ReplayResult, line: MatchLine): Partial<MatchLine> {
  if (verified) return line;
  if (!outcome) return { turns: null, winners: [], outcome: 'unknown' };
  const { turns, capped, reason, winners, lost } = outcome;
  const unwon = lost ? 'lost' : capped ? 'unknown' : 'draw';
  return { turns, reason, winners, openEnded: capped, outcome: winners.length > 0 ? 'won' : unwon };
}

/** Plays a stored match again with its stored knobs, and checks that it comes out the same. */
export async function replayMatch(options: ReplayOptions): Promise<ReplayResult> {
  checkOutputs(options, { 'the game': options.game });
  const original = await new StoreFile(options.db).read((store) => readOriginal(store, options));
  const { batch, match, line, metrics } = original;
  const { source, game } = await loadTrustedGame(batch, options).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`the match cannot be played again: ${error.message}`) : error;
  });
  const experiment = {
    ...batch.experiment,
    game: source,
    matchTimeout: options.timeout ?? batch.experiment.matchTimeout,
  };
  const pool = new Pool(1);
  const trace = await playAgain(pool, { ...batch, experiment, game }, match, options).finally(() => pool.close());
  const listed = options.actions && { actions: trace.actions, omitted_actions: trace.acted - trace.actions.length };
  const result = { ...verify(original, game, trace), ...listed };

  const names = [
    batch.name,
    `seed-${match.seed}`,
    ...(experiment.variants.length > 1 ? [match.variant] : []),
    ...(match.rotation > 0 ? [`rotation-${match.rotation}`] : []),
  ];
  const report = replayReport(result);
  const written = await writeReportFiles(report, options, names, async () => {
    const { fault } = result;
    const { record = emptyTimeline(), stride, frames } = trace;
    const replay = { detail: detailOf(record, line.seats.length, metrics), stride, frames };
    // The line tells how the replay went, which may not be how the stored match did.
    return {
      report,
      data: {
        replays: [{ ...replay, why: '', line: { ...line, ...endingOf(result, line), error: fault ?? undefined } }],
      },
    };
  });
  return { ...result, ...written };
}
