import { renameSync, rmSync, statSync } from 'node:fs';
import type { LoadedExperiment } from '../batch/experiment/load.ts';
import { type CacheOptions, MatchCache, type SideOptions, StaleCache } from '../batch/run/cache/cache.ts';
import { StoreFile } from '../batch/store/store-file.ts';

/** A search that nobody asked to cache is not worth more of the disk. */
const LARGEST_KEPT_UNASKED = 100e6;

const lastSearchOf = ({ path }: StoreFile): StoreFile => new StoreFile(`${path}.last-search`);

/** The matches of a store, and of the last search that was played beside it. */
export function openCache(loaded: LoadedExperiment, file: StoreFile, options: SideOptions): Promise<MatchCache> {
  return MatchCache.open(loaded, [file, lastSearchOf(file)], options);
}

/** Keeps the store of a search that has ended, in place of the one before, for the next to take matches from. */
export function keepSearch(main: StoreFile, side: StoreFile, { cache }: CacheOptions): void {
  if (!side.exists() || (!cache && statSync(side.path).size > LARGEST_KEPT_UNASKED)) return;
  const { path } = lastSearchOf(main);
  rmSync(`${path}.wal`, { force: true });
  renameSync(side.path, path);
}

/** Does a job again if the cache is refused after some of it was used. The second time takes nothing. */
export function unlessStale<Result>(work: (isAgain: boolean) => Promise<Result>): Promise<Result> {
  return work(false).catch((error: unknown) => (error instanceof StaleCache ? work(true) : Promise.reject(error)));
}
