import type { MatchLine } from '../analysis/dashboard/data.ts';
import { readErroredLines, readFinishedLines } from '../analysis/dashboard/match-lines.ts';
import { ifItFits } from '../analysis/dashboard/measures.ts';
import { metricsByInterest } from '../analysis/dashboard/metric-order.ts';
import { storyOf } from '../analysis/dashboard/stories.ts';
import type { ReplayResult } from '../analysis/replay-result.ts';
import { Scope } from '../analysis/scope/scope.ts';
import { matchDigest } from '../batch/match/digest.ts';
import { changesSince, firstDifference } from '../batch/replay/differences.ts';
import { findMatch, type StoredMatch } from '../batch/replay/stored-match.ts';
import { readTraces, type Trace } from '../batch/replay/trace.ts';
import { type Viewing, watchMatch } from '../batch/replay/watch.ts';
import { type Batch, findBatch } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { renderReplay } from '../reports/html/replay-page.ts';
import { InputError } from '../sim/core/input-error.ts';
import type { BatchOptions } from './options.ts';
import { checkOutputs, type ReportOptions, writePage } from './outputs.ts';

export interface ReplayOptions extends BatchOptions, ReportOptions {
  seed: number;
  /** By default, the first. */
  variant?: string;
  /** By default, 0. */
  rotation?: number;
  /** Seconds after which the match counts as hung. By default, the batch's `match_timeout`. */
  timeout?: number;
  signal?: AbortSignal;
}

interface Original {
  batch: Batch;
  match: StoredMatch;
  line: MatchLine;
  trace: Trace;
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
      : (await readFinishedLines(await Scope.open(store, batch, { metrics: [], seatMetrics: [] }), wanted)).lines;
  const metrics = await ifItFits(async () =>
    metricsByInterest(await Scope.open(store, batch, batch.experiment), batch.experiment),
  );
  return { batch, match, line, metrics, trace: (await readTraces(store, batch.id, [match.id])).get(match.id) as Trace };
}

function verify({ batch, match, line, trace }: Original, { game, record, fault, output, reel }: Viewing): ReplayResult {
  const digest = record ? matchDigest(record) : null;
  const finished = match.digest === null ? 'mended' : digest === match.digest ? 'verified' : 'mismatch';
  const status = record ? finished : 'error';
  const stored = { ...trace, turns: line.turns ?? 0, reason: line.reason, winners: line.winners };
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
      ? { turns: record.turns, capped: record.capped, reason: record.reason, winners: record.winners }
      : null,
    difference: (record && status === 'mismatch' && firstDifference(stored, record)) || null,
    changes: changesSince(batch, game),
    fault: fault?.message ?? null,
    stored_fault: line.error ?? null,
    output,
    frames: reel.seen,
  };
}

/** Plays a stored match again with its stored knobs, and checks that it comes out the same. */
export async function replayMatch(options: ReplayOptions): Promise<ReplayResult> {
  checkOutputs(options);
  const original = await new StoreFile(options.db).read((store) => readOriginal(store, options));
  const { batch, match, line, metrics } = original;
  const experiment = { ...batch.experiment, matchTimeout: options.timeout ?? batch.experiment.matchTimeout };
  const viewing = await watchMatch({ experiment, knobs: batch.knobs, match }, { signal: options.signal });
  const result = verify(original, viewing);

  const names = [
    batch.name,
    `seed-${match.seed}`,
    ...(experiment.variants.length > 1 ? [match.variant] : []),
    ...(match.rotation > 0 ? [`rotation-${match.rotation}`] : []),
  ];
  const written = await writePage(options, names, async () => {
    const { outcome, fault } = result;
    const ending = outcome ? { ...outcome, openEnded: outcome.capped } : { turns: null, winners: [] };
    const { trace, reel } = viewing;
    const film = { story: storyOf(trace, line.seats.length, metrics), stride: reel.stride, stills: reel.stills() };
    return renderReplay(result, { ...line, ...ending, error: fault ?? undefined }, film);
  });
  return { ...result, ...written };
}
