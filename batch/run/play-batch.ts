import { countFinished, errorResults, type Results } from '../match/results.ts';
import { createJob, type JobRunner } from '../runner/job.ts';
import { LateFailure, type LateFault } from '../runner/late-failure.ts';
import { appendResults } from '../store/append.ts';
import type { Batch } from '../store/batches.ts';
import type { Store } from '../store/store.ts';
import type { StoreFile } from '../store/store-file.ts';
import { removeMatch, StoredMatches } from '../store/stored-matches.ts';
import { ResultsWriter } from '../store/writer.ts';
import type { MatchCache } from './cache/cache.ts';
import { countHeld } from './cache/held.ts';
import { type Pace, Stopwatch } from './pace.ts';
import type { PlannedMatch } from './plan.ts';
import { playSchedule } from './schedule.ts';
import { countOwnMatches, ownMatches } from './shards/shard.ts';

export interface Progress {
  /** Matches that are over, with or without an error. */
  finished: number;
  errored: number;
  planned: number;
  /** Left out until a match has been timed, in this run or an earlier one. */
  pace?: Pace;
}

export interface PlayOptions {
  runner: JobRunner;
  stored?: StoredMatches;
  cache?: MatchCache;
  /** Leaves the matches of higher seeds for later. */
  lastSeed?: number;
  onProgress?(progress: Progress): void;
  /** Sees the first results that hold a finished match, before they are stored. It stops the batch by throwing. */
  checkFirstResults?(results: Results): Promise<void>;
  signal?: AbortSignal;
}

/** Otherwise `--resume` or `--cache` would go on from a result that the match has since spoilt. */
async function storeAsError(store: Store, batch: Batch, { match, fault }: LateFault): Promise<void> {
  if (await removeMatch(store, batch.id, match)) await appendResults(store, batch.id, [errorResults(match, fault)]);
}

/** Plays a batch's outstanding matches into the store. However it ends, every finished match is kept. */
export async function playBatch(file: StoreFile, batch: Batch, options: PlayOptions): Promise<void> {
  const { runner, stored = new StoredMatches(), onProgress, checkFirstResults, signal, lastSeed, cache } = options;
  const planned = countOwnMatches(batch);

  function* outstanding(): Generator<PlannedMatch> {
    for (const match of ownMatches(batch.experiment))
      if (!stored.has(match.id) && match.seed <= (lastSeed ?? Infinity)) yield match;
  }
  let count = lastSeed === undefined ? planned - stored.size : 0;
  if (lastSeed !== undefined) for (const _ of outstanding()) count++;

  const offer = count > 0 ? await cache?.offer(file, batch, outstanding(), count) : undefined;
  // What is about to be copied counts as finished from the start, so that the time left is right.
  let cached = offer ? countHeld(offer.holdings) - countHeld(offer.sample) : 0;
  let [own, errored] = [stored.size, stored.errored];
  const stopwatch = new Stopwatch();
  const report = (): void =>
    onProgress?.({ finished: own + cached, errored, planned, pace: stopwatch.pace(runner.concurrency, cache?.effort) });
  const noteOrigin = cache && ((store: Store) => cache.note(store, file, batch, stopwatch.lap()));
  let firstCheck: Promise<void> | undefined;

  const play = async (matches: Iterator<PlannedMatch>, count: number, storedBefore: number): Promise<void> => {
    const writer = new ResultsWriter(file, batch.id, storedBefore, noteOrigin);
    report();
    try {
      await playSchedule(runner, {
        matches,
        count,
        jobOf: (some) => createJob(batch.experiment, batch.game, some),
        signal,
        onTimings: (timings) => stopwatch.add(timings),
        async onResults(results) {
          if (results.matches.rows > 0) firstCheck ??= checkFirstResults?.(results);
          await firstCheck;
          own += countFinished(results);
          errored += results.errors.rows;
          report();
          await writer.add(results);
        },
      });
    } catch (error) {
      await writer.flush();
      if (error instanceof LateFailure) await file.write((store) => storeAsError(store, batch, error.late));
      throw error;
    }
    await writer.flush();
  };
  if (!offer || !cache) return play(outstanding(), count, stored.size);
  await cache.accept(file, batch, offer, outstanding(), (matches, copied) => {
    cached = copied ?? cached;
    return play(matches.values(), matches.length, own + (copied ?? 0));
  });
}
