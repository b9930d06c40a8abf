import { createJob, type JobRunner } from './job.ts';
import { countFinished, type Results } from './match/results.ts';
import type { PlannedMatch } from './plan.ts';
import { playSchedule } from './schedule.ts';
import { countOwnMatches, ownMatches } from './shards/shard.ts';
import type { Batch } from './store/batches.ts';
import type { StoreFile } from './store/store-file.ts';
import { StoredMatches } from './store/stored-matches.ts';
import { ResultsWriter } from './store/writer.ts';

export interface Progress {
  /** Matches that are over, with or without an error. */
  finished: number;
  errored: number;
  planned: number;
}

export interface PlayOptions {
  runner: JobRunner;
  stored?: StoredMatches;
  onProgress?(progress: Progress): void;
  /** Sees the first results that hold a finished match, before they are stored. It stops the batch by throwing. */
  checkFirstResults?(results: Results): Promise<void>;
  signal?: AbortSignal;
}

/** Plays a batch's outstanding matches into the store. However it ends, every finished match is kept. */
export async function playBatch(file: StoreFile, batch: Batch, options: PlayOptions): Promise<void> {
  const { runner, stored = new StoredMatches(), onProgress, checkFirstResults, signal } = options;
  const planned = countOwnMatches(batch);
  const progress: Progress = { finished: stored.size, errored: stored.errored, planned };
  const writer = new ResultsWriter(file, batch.id, stored.size);
  let firstCheck: Promise<void> | undefined;

  function* outstanding(): Generator<PlannedMatch> {
    for (const match of ownMatches(batch.experiment)) if (!stored.has(match.id)) yield match;
  }

  onProgress?.({ ...progress });
  try {
    await playSchedule(runner, {
      matches: outstanding(),
      count: planned - stored.size,
      jobOf: (matches) => createJob(batch.experiment, batch.game, matches),
      signal,
      async onResults(results) {
        if (results.matches.rows > 0) firstCheck ??= checkFirstResults?.(results);
        await firstCheck;
        progress.finished += countFinished(results);
        progress.errored += results.errors.rows;
        onProgress?.({ ...progress });
        await writer.add(results);
      },
    });
  } finally {
    await writer.flush();
  }
}
