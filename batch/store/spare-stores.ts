// Starting DuckDB costs five times as much as attaching a file, and a search opens its store six times a round. So a
// DuckDB that is still as it was set up is kept a while, with no file attached, for the next use of the same kind.
import { Store } from './store.ts';

const MOST_SPARES = 5;
/** Longer than a run waits between two writes. */
const IDLE_MS = 10_000;

/** By purpose, the oldest first. */
const spares = new Map<string, { store: Store; timer: NodeJS.Timeout }>();

function take(purpose: string): Store | undefined {
  const spare = spares.get(purpose);
  spares.delete(purpose);
  clearTimeout(spare?.timer);
  return spare?.store;
}

const drop = (purpose: string): void => take(purpose)?.close();

async function keep(purpose: string, used: Store): Promise<void> {
  await used.run('DETACH store');
  // DuckDB refuses this once it has spilled into that folder, which only closing removes.
  if (!used.isLockedDown) await used.run(`SET temp_directory = ''`);
  const store = await used.reconnect();
  drop(purpose);
  if (spares.size === MOST_SPARES) drop([...spares.keys()][0]);
  spares.set(purpose, { store, timer: setTimeout(drop, IDLE_MS, purpose).unref() });
}

/**
 * Runs `work` in a DuckDB, and lets go of its files afterwards.
 * @param purpose The same for two uses only if `open` sets them up alike.
 * @param open Attaches `store`, and sets up a DuckDB that is new.
 */
export async function withSpareStore<Result>(
  purpose: string,
  open: (store: Store, isNew: boolean) => Promise<void>,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const spare = take(purpose);
  const store = spare ?? (await Store.start());
  let result: Result;
  try {
    await open(store, !spare);
    store.isAltered = false;
    result = await work(store);
  } catch (error) {
    store.close();
    throw error;
  }
  if (store.isAltered) store.close();
  // The work is committed to the log, so it stands even if a full disk refuses the checkpoint.
  else await keep(purpose, store).catch(() => store.close());
  return result;
}
