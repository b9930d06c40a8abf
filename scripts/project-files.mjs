import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

const SOURCE_FOLDERS = ['sim', 'ai', 'batch', 'analysis', 'reports', 'app', 'cli', 'scripts', 'examples'];

/** Written last by a build, so its age is the age of a whole build. */
export const buildStamp = join(root, 'dist', '.built');

/**
 * Every file and folder that a build reads, relative to the root.
 * @returns {string[]}
 */
export function sourcePaths() {
  return SOURCE_FOLDERS.filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => [
      folder,
      ...readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
    ])
    .filter((path) => !path.includes('node_modules'));
}
