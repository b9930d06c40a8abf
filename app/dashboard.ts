import { readDashboard } from '../analysis/dashboard/dashboard.ts';
import type { Dashboard } from '../analysis/dashboard/data.ts';
import { storyOf } from '../analysis/dashboard/stories.ts';
import { type TellingMatch, tellingMatches } from '../analysis/dashboard/telling.ts';
import type { BatchResult } from '../analysis/results.ts';

import { matchDigest } from '../batch/match/digest.ts';
import type { MatchKey } from '../batch/plan.ts';
import { findMatch } from '../batch/replay/stored-match.ts';
import { watchMatch } from '../batch/replay/watch.ts';
import type { Batch } from '../batch/store/batches.ts';
import type { StoreFile } from '../batch/store/store-file.ts';
import type { EmbeddedReplay } from '../reports/html/dashboard-page.ts';
import { InputError } from '../sim/core/input-error.ts';
import { replayCommand } from './command-line.ts';
import type { OutputOptions } from './outputs.ts';

/** A replay costs as much as a match, so a small batch gets fewer. */
const GAMES_PER_REPLAY = 5;
const USUAL_REPLAYS = 3;

/** A match's replay; or why it has none; or nothing, when the game draws no frames. */
async function film(
  file: StoreFile,
  batch: Batch,
  { line, why }: TellingMatch,
  metrics: readonly string[],
  signal?: AbortSignal,
): Promise<EmbeddedReplay | string | undefined> {
  const { digest } = await file.read((store) => findMatch(store, batch, line));
  try {
    const task = { experiment: batch.experiment, knobs: batch.knobs, match: line };
    const { record, fault, reel } = await watchMatch(task, { onlyIfDrawn: true, signal });
    if (fault)
      return `Seed ${line.seed} has no replay in the report, because it failed when played again: ${fault.message}`;
    if (!record || reel.isEmpty) return undefined;
    if (matchDigest(record) !== digest) {
      return `Seed ${line.seed} has no replay in the report, because the game now plays it differently. To see where: ${line.command}`;
    }
    return {
      line,
      why,
      story: storyOf(record, line.seats.length, metrics),
      stride: reel.stride,
      stills: reel.stills(),
    };
  } catch (error) {
    if (error instanceof InputError) return `The report has no replays, because ${error.message}`;
    throw error;
  }
}

/** Reads a batch's dashboard, and plays its most telling matches again for their frames. */
export async function gatherDashboard(
  file: StoreFile,
  batch: Batch,
  result: BatchResult,
  { replays: wanted, signal, onWarning }: OutputOptions,
): Promise<{ dashboard: Dashboard; replays: EmbeddedReplay[] }> {
  const isPlayable = batch.experiment.game.kind !== 'imported';
  const commandFor = isPlayable ? (match: MatchKey) => replayCommand(file, batch, match) : undefined;
  const dashboard = await file.read((store) => readDashboard(store, batch, result, commandFor));

  const count = wanted ?? Math.min(USUAL_REPLAYS, Math.ceil(result.games.played / GAMES_PER_REPLAY));
  const telling = isPlayable ? tellingMatches(dashboard.matches.lines, result).slice(0, count) : [];
  const metrics = dashboard.variants[0]?.timelines.metrics.map(({ name }) => name) ?? [];
  const films: Awaited<ReturnType<typeof film>>[] = [];
  for (let at = 0; at < telling.length; at += USUAL_REPLAYS) {
    const some = telling.slice(at, at + USUAL_REPLAYS);
    films.push(...(await Promise.all(some.map((match) => film(file, batch, match, metrics, signal)))));
  }
  const excuses = [...new Set(films.filter((made) => typeof made === 'string'))];
  if (excuses.length > 0) onWarning?.(excuses[0]);
  return {
    dashboard: { ...dashboard, sampling: [...dashboard.sampling, ...excuses] },
    replays: films.filter((made) => typeof made === 'object'),
  };
}
