// Installs and builds whatever is missing or stale. Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buildStamp, root, sourcePaths } from './project-files.mjs';

/** @param {string} path */
function modified(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/**
 * @param {string} message
 * @param {string} command
 */
function step(message, command) {
  console.error(message);
  // Output goes to stderr, so that `npm start -s -- --json` prints JSON alone.
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(4);
}

/** @param {string} folder */
function manifest(folder) {
  const path = join(root, folder, 'package.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
}

const { dependencies, devDependencies } = manifest('.');
const pinned = Object.entries({ ...dependencies, ...devDependencies });
if (pinned.some(([name, version]) => manifest(join('node_modules', name)).version !== version)) {
  step('Installing dependencies…', 'npm ci --include=dev --ignore-scripts --no-audit --loglevel=error');
}

const inputs = ['package.json', 'tsconfig.json', ...sourcePaths()].map((path) => join(root, path));
if (modified(buildStamp) < Math.max(...inputs.map(modified))) step('Building…', 'npm run --silent build');
