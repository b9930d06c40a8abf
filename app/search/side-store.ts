import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { harnessVersion } from '../../batch/run/provenance.ts';
import { StoreFile } from '../../batch/store/store-file.ts';

/** All that decides which games a search plays. */
type Subject = readonly unknown[];

// A search plays into a store of its own, beside the user's, so that its many batches never show there.

/** Settings as text, without what cannot change a result, such as the line that each stands on. */
function contentOf(settings: unknown): string {
  return JSON.stringify(settings, (key, value) => (key === 'place' && typeof value === 'string' ? undefined : value));
}

function fingerprintOf(subject: Subject): string {
  return createHash('sha256')
    .update(contentOf([harnessVersion, ...subject]))
    .digest('hex')
    .slice(0, 16);
}

const folderOf = (main: StoreFile): string => `${main.path}.tuning`;

/** The store of the latest search of this same problem that did not finish. */
export function findSideStore(main: StoreFile, subject: Subject): StoreFile | undefined {
  const folder = folderOf(main);
  const prefix = fingerprintOf(subject);
  const [latest] = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.startsWith(prefix) && name.endsWith('.duckdb'))
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  return latest === undefined ? undefined : new StoreFile(latest);
}

export function newSideStore(main: StoreFile, subject: Subject): StoreFile {
  return new StoreFile(join(folderOf(main), `${fingerprintOf(subject)}-${randomUUID().slice(0, 8)}.duckdb`));
}

export function removeSideStore({ path }: StoreFile): void {
  for (const file of [path, `${path}.wal`]) rmSync(file, { force: true });
  const folder = dirname(path);
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}
