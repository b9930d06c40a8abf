// What tune and exploit share: both plan each round of matches from those before it, and keep only a confirmation.
import type { MatchErrors } from '../../analysis/results.ts';
import type { LoadedExperiment, Overrides } from '../../batch/experiment/load.ts';
import { checkSameBuild } from '../../batch/run/resume.ts';
import { readBatches } from '../../batch/store/batches.ts';
import { StoreFile } from '../../batch/store/store-file.ts';
import { keepSearch, openCache, unlessStale } from '../cache.ts';
import { commandLine } from '../command-line.ts';
import type { BatchControls } from '../play.ts';
import type { RunOptions } from '../run.ts';
import { withRunner } from '../runner.ts';
import { findSideStore, newSideStore, removeSideStore } from './side-store.ts';

export interface SearchOptions extends Omit<RunOptions, 'saveBaseline' | 'blame' | 'shard' | 'against'> {
  /** In place of the file's `max_games`. */
  maxGames?: number;
  /** Continues an interrupted search of the same experiment, if there is one. */
  resume?: boolean;
}

export interface Stores {
  main: StoreFile;
  side: StoreFile;
}

export type SearchControls = Omit<BatchControls, 'baseline'>;

/** Ends a search, since no figure can be trusted once a match has crashed or hung. */
export class Crash extends Error {
  constructor(readonly errors: MatchErrors) {
    super('a match crashed or hung');
  }
}

/** The command that plays one seed of the experiment with these overrides. */
export function runCommand(file: string, seed: number, { game, data, turnLimit, players, set }: Overrides): string {
  const flags = Object.entries({ game, data, 'turn-limit': turnLimit, players: JSON.stringify(players) });
  return commandLine([
    ...['run', file, '--seeds', `${seed}..${seed}`],
    ...flags.flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, String(value)])),
    ...Object.entries(set ?? {}).flatMap(([knob, value]) => ['--set', `${knob}=${value}`]),
  ]);
}

/** The same controls, with the progress of one batch turned into that of the whole budget. */
export function withinBudget(controls: SearchControls, played: number, budget: number): SearchControls {
  return {
    ...controls,
    onProgress: (progress) =>
      controls.onProgress?.({ ...progress, finished: played + progress.finished, planned: budget }),
  };
}

/**
 * Runs a search with a side store, which is left behind only if the search is cut short.
 * @param facts All that decides which games it plays, beyond the experiment and the game.
 */
export async function runSearch<Result extends { games: object }>(
  loaded: LoadedExperiment,
  facts: unknown[],
  options: SearchOptions,
  search: (stores: Stores, controls: SearchControls) => Promise<Result>,
): Promise<Result> {
  const { resume, replays, onProgress, onWarning, signal } = options;
  const main = new StoreFile(options.db, { onWarning });
  // A store that cannot be used is refused now, and not after the search.
  await main.write(async () => {});
  const subject = [loaded.game.version, loaded.game.dataDigest, loaded.experiment, ...facts];
  const unfinished = resume ? findSideStore(main, subject) : undefined;
  if (resume && !unfinished)
    onWarning?.('No search with these settings and this game was left unfinished, so a new one starts.');
  const side = unfinished ?? newSideStore(main, subject);
  const cache = await openCache(loaded, main, options);
  const result = await withRunner(loaded, options, async (runner) => {
    const controls = { runner, cache, onProgress, onWarning, signal, replays, resume: unfinished !== undefined };
    const [first] = unfinished ? await side.read(readBatches) : [];
    if (first) await checkSameBuild(side, first, controls);
    return unlessStale((isAgain) => {
      if (isAgain) removeSideStore(side);
      return search({ main, side }, controls);
    });
  });
  keepSearch(main, side, options);
  removeSideStore(side);
  return options.cache
    ? { ...result, games: { ...result.games, cached: cache.taken, replayed: cache.replayed } }
    : result;
}
