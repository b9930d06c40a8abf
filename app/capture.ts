import { readCauses } from '../analysis/dashboard/causes.ts';
import { timelineForReplay } from '../analysis/dashboard/match-details.ts';
import { readMatchTable } from '../analysis/dashboard/match-table.ts';
import { notableMatches, usualReplays } from '../analysis/dashboard/notable-matches.ts';
import { ifItFits } from '../analysis/dashboard/queries.ts';
import { judgeGates } from '../analysis/judge-gates.ts';
import { Scope } from '../analysis/scope/scope.ts';
import { DRAWS_NOTHING } from '../batch/match/trace.ts';
import type { CapturedReplay } from '../batch/match/trace-json.ts';
import { playAgain } from '../batch/replay/play-again.ts';
import { findMatch, type StoredMatch } from '../batch/replay/stored-match.ts';
import { RunError } from '../batch/run/run-error.ts';
import type { JobRunner } from '../batch/runner/job.ts';
import { type Batch, countGames } from '../batch/store/batches.ts';
import { type Replays, storeReplays } from '../batch/store/replays.ts';
import type { Store } from '../batch/store/store.ts';
import type { StoreFile } from '../batch/store/store-file.ts';

export interface CaptureControls {
  runner: JobRunner;
  /** How many replays to capture. By default, 1 to 3, by the size of the batch. */
  replays?: number;
  signal?: AbortSignal;
}

/** The most notable matches. A shard picks by its own share, among which are the most notable of the whole. */
async function chooseMatches(store: Store, batch: Batch, wanted?: number): Promise<StoredMatch[]> {
  const games = await countGames(store, batch);
  // Matches from the cache bring their replays, and whoever asked for it wants no more played.
  if (games.played === 0 || (games.cached && wanted === undefined)) return [];
  // It has no digest yet, but it is whole as far as it goes.
  const scope = await Scope.open(store, { ...batch, digest: '' }, batch.experiment);
  const gates = await ifItFits(() => judgeGates(scope, batch.experiment));
  const causes = await readCauses(scope, { gates, findings: [] });
  const { lines } = await readMatchTable(scope, causes);
  const matches: StoredMatch[] = [];
  for (const { line } of notableMatches(lines, causes.links, gates).slice(0, wanted ?? usualReplays(games.played))) {
    matches.push(await findMatch(store, batch, line));
  }
  return matches;
}

/** A match's replay; or why it has none; or nothing, when the game draws no frames. */
async function capture(
  batch: Batch,
  match: StoredMatch,
  { runner, signal }: CaptureControls,
): Promise<CapturedReplay | string | undefined> {
  const failure = (why: string): string => `Seed ${match.seed} has no replay, because ${why}`;
  try {
    const { record, digest, fault, frames, stride } = await playAgain(runner, batch, match, {
      signal,
      onlyIfDrawn: true,
    });
    if (fault && !fault.message.includes(DRAWS_NOTHING))
      return failure(`it failed when played with frames: ${fault.message}`);
    if (!record || frames.length === 0) return undefined;
    if (digest !== match.digest)
      return failure('it came out differently when played with frames. Run autoplay check to find the cause.');
    return { timeline: timelineForReplay(record), frames, stride };
  } catch (error) {
    // The batch is whole, and a replay must not cost its verdict.
    if (error instanceof RunError) return failure(error.message);
    throw error;
  }
}

/** Plays a batch's most notable matches again with their frames, and stores those, so that no report needs the game. */
export async function captureReplays(file: StoreFile, batch: Batch, controls: CaptureControls): Promise<void> {
  if (controls.replays === 0 || batch.game.drawsFrames === false) return;
  const matches = await file.read((store) => ifItFits(() => chooseMatches(store, batch, controls.replays)));
  const replays: Replays = new Map();
  // Whether an engine draws shows only by asking, so the first match goes alone.
  let count = batch.game.drawsFrames ? controls.runner.concurrency : 1;
  while (matches.length > 0) {
    const some = matches.splice(0, Math.max(1, count));
    const captured = await Promise.all(some.map((match) => capture(batch, match, controls)));
    for (const [index, replay] of captured.entries()) if (replay) replays.set(some[index].id, replay);
    if (!captured.some((replay) => typeof replay === 'object')) break;
    count = controls.runner.concurrency;
  }
  if (replays.size > 0) await file.write((store) => storeReplays(store, batch.id, replays));
}
