import { readDashboard } from '../analysis/dashboard/dashboard.ts';
import type { Dashboard, SectionName } from '../analysis/dashboard/data.ts';
import { countRows, detailOf } from '../analysis/dashboard/match-details.ts';
import { notableMatches, usualReplays } from '../analysis/dashboard/notable-matches.ts';
import type { BatchResult } from '../analysis/results.ts';
import { counted } from '../analysis/wording.ts';
import type { MatchKey } from '../batch/run/plan.ts';
import type { Batch } from '../batch/store/batches.ts';
import { listReplays, readReplay } from '../batch/store/replays.ts';
import type { Store } from '../batch/store/store.ts';
import type { StoreFile } from '../batch/store/store-file.ts';
import type { EmbeddedReplay } from '../reports/html/page.ts';
import { replayCommand } from './command-line.ts';

/** The most notable of a batch's stored replays, and why any that were sought are missing. */
async function embedReplays(
  store: Store,
  batch: Batch,
  { matches, links, result, variants }: Dashboard,
  count: number,
): Promise<{ replays: EmbeddedReplay[]; failures: string[] }> {
  const sought = count > 0 ? await listReplays(store, batch.id) : [];
  const unused = new Set(sought.filter(({ failure }) => failure === null).map(({ id }) => id));
  // Under other gates, or once shards are merged, a captured match may no longer stand out.
  const others = matches.lines.map((line) => ({ line, why: 'Another game of this batch' }));
  const chosen = [...notableMatches(matches.lines, links, result.gates), ...others].filter(({ line }) =>
    unused.delete(line.id),
  );
  const metrics = variants[0]?.timelines.metrics.map(({ name }) => name) ?? [];
  const failures = sought.flatMap(({ failure }) => failure ?? []);
  const events = await countRows(
    store,
    batch.id,
    'event_rows',
    sought.map(({ id }) => id),
  );
  const replays: EmbeddedReplay[] = [];
  for (const { line, why } of chosen.slice(0, count)) {
    const { timeline, frames = [], stride = 1 } = (await readReplay(store, batch.id, line.id)) ?? {};
    if (timeline && frames.length > 0)
      replays.push({
        line,
        why,
        detail: { ...detailOf(timeline, line.seats.length, metrics), eventCount: events.get(line.id) ?? 0 },
        stride,
        frames,
      });
    else failures.push(`Seed ${line.seed} has no replay, because the stored one is damaged.`);
  }
  return { replays, failures };
}

/** Reads a batch's dashboard, with the replays that were captured as it was played. It runs no game. */
export function gatherDashboard(
  file: StoreFile,
  batch: Batch,
  result: BatchResult,
  { replays: wanted, onWarning }: { replays?: number; onWarning?(message: string): void },
): Promise<{ dashboard: Dashboard; replays: EmbeddedReplay[] }> {
  const isPlayable = batch.experiment.game.kind !== 'imported';
  const commandFor = isPlayable ? (match: MatchKey) => replayCommand(file, batch, match) : undefined;
  return file.read(async (store) => {
    const dashboard = await readDashboard(store, batch, result, commandFor);
    const count = isPlayable ? (wanted ?? usualReplays(result.games.played)) : 0;
    const { replays, failures } = await embedReplays(store, batch, dashboard, count);
    const isShort = replays.length < (wanted ?? Math.min(count, 1)) && isPlayable && batch.game.drawsFrames !== false;
    const shortage = `${batch.name} holds ${counted(replays.length, 'replay')}. They are captured while a batch is played, if its game draws frames, and run --replays sets how many. To watch any match: autoplay replay.`;
    const notes = failures.length === 0 && isShort ? [shortage] : failures;
    if (failures.length > 0 || (isShort && wanted)) onWarning?.(notes[0]);
    // Most games that do not say whether they draw frames draw none, and their readers miss no replays.
    const isMissed = failures.length > 0 || wanted !== undefined || batch.game.drawsFrames;
    const sections: SectionName[] = isMissed ? [replays.length > 0 ? 'replays' : 'matches'] : [];
    const omissions = [...dashboard.omissions, ...notes.map((text) => ({ sections, text }))];
    return { dashboard: { ...dashboard, omissions }, replays };
  });
}
