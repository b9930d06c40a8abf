// Says what a job would play and how long that would take. It plays and writes nothing.
import type { DryRunResult } from '../analysis/dry-run-result.ts';
import type { LoadedExperiment } from '../batch/experiment/load.ts';
import { playsInRounds } from '../batch/experiment/study.ts';
import { withSeedsReached } from '../batch/experiment/until-decided.ts';
import { findRevision } from '../batch/revisions/repository.ts';
import { countHeld } from '../batch/run/cache/held.ts';
import { paceOf, secondsFor } from '../batch/run/pace.ts';
import { countMatches } from '../batch/run/plan.ts';
import { findResumable } from '../batch/run/resume.ts';
import { asShard, countOwnMatches, ownMatches } from '../batch/run/shards/shard.ts';
import { Pool } from '../batch/runner/pool/pool.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { StoredMatches } from '../batch/store/stored-matches.ts';
import { openBaseline } from './baseline.ts';
import { openCache } from './cache.ts';
import { prepareBatch } from './play.ts';
import type { PlayingOptions } from './shard.ts';

interface DryRunOptions extends PlayingOptions {
  shard?: string;
  against?: string;
}

const rounded = (seconds: number): number => Number(seconds.toPrecision(3));

/** @param budget For a search, which plans its matches as it goes: the most that it may play. */
export async function dryRun(whole: LoadedExperiment, options: DryRunOptions, budget?: number): Promise<DryRunResult> {
  const { shard, against, resume, queue, blame } = options;
  const experiment = shard === undefined ? whole.experiment : asShard(whole.experiment, shard);
  const loaded = { ...whole, experiment };
  const prepared = await prepareBatch(loaded);
  if (against === undefined) await openBaseline(prepared, options);
  else await findRevision(whole.folder, against);

  const file = new StoreFile(options.db, options);
  const unfinished =
    resume && budget === undefined && file.exists()
      ? await file.read(async (store) => {
          const batch = await findResumable(store, prepared);
          return batch && { batch, stored: await StoredMatches.read(store, batch.id) };
        })
      : undefined;
  const { batch = prepared, stored = new StoredMatches() } = unfinished ?? {};
  const isPlanned = budget === undefined && !playsInRounds(experiment);
  const outstanding = function* () {
    if (isPlanned) for (const match of ownMatches(batch.experiment)) if (!stored.has(match.id)) yield match;
  };
  const notes: string[] = [];
  const onNotice = (message: string): number => notes.push(message);
  const cache = file.exists() ? await openCache(loaded, file, { ...options, onNotice }) : undefined;
  const holdings = (await cache?.find(batch.experiment, outstanding())) ?? [];
  const saved = cache && options.cache ? countHeld(holdings) - countHeld(cache.sampleOf(holdings, 0)) : 0;

  const sides = against === undefined ? 1 : 2;
  const planned = budget ?? sides * countOwnMatches(batch);
  const toPlay = planned - stored.size - saved;
  const atMost = experiment.untilDecided && toPlay - planned + sides * countMatches(withSeedsReached(experiment));
  const { concurrency } = new Pool(options.workers, options.workerMemory);
  const pace = cache?.effort && paceOf(cache.effort, concurrency);
  const mayCapture = options.replays !== 0 && prepared.game.drawsFrames !== false && saved === 0;
  const remarks = [
    budget !== undefined && 'That is the budget. A search may stop sooner.',
    !isPlanned && 'Each round is planned from the one before, so what the store holds shows only as it plays.',
    against !== undefined &&
      `Half are of ${against}. It is not built in a dry run, so none of those count as cached, and the time leaves out the builds.`,
    mayCapture && 'After those, it may play a few again to capture replays. --replays 0 leaves that out.',
    blame && 'If a gate turns, each trial of --blame plays one more batch.',
    queue !== undefined && "The time is for this machine's workers. Pass --workers with the number that the queue has.",
  ];
  return {
    experiment: experiment.name,
    dry_run: true,
    game: { name: prepared.game.name, version: prepared.game.version },
    games: {
      planned,
      cached: countHeld(holdings),
      resumed: unfinished && stored.size,
      to_play: toPlay,
      at_most: atMost,
    },
    seconds: pace ? rounded(secondsFor(toPlay, pace)) : null,
    seconds_at_most: pace && atMost && rounded(secondsFor(atMost, pace)),
    timing: pace ? { match_seconds: rounded(pace.matchSeconds), workers: pace.atOnce } : null,
    notes: [...notes, ...remarks.filter((remark) => typeof remark === 'string')],
  };
}
