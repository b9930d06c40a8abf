// Node spends about a millisecond on each module that it loads, and a run would load a thousand in the command and
// hundreds in each thread. So each program is bundled with its libraries, split only where it imports on demand.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import { build } from 'rolldown';
import { licences } from './licences.mjs';
import { root } from './project-files.mjs';

const PROGRAMS = ['cli/main.js', 'batch/runner/pool/host-main.js', 'batch/runner/pool/worker.js'];
/** A game may import the library for this class, and `instanceof` must know it as the program's own. */
const SHARED = 'sim/core/input-error.js';
/** These load files by their own paths. They are required, because an import has Node scan their source for exports. */
const LEFT_INSTALLED = ['@duckdb/node-bindings', 'bullmq', 'esbuild', 'ioredis', 'jiti', 'piscina'];

const BUNDLES = 'bundles';
/** Stands for the way to dist/ from wherever a piece of code ends up. */
const DIST = '@dist@';

/**
 * @param {string} dist
 * @returns {import('rolldown').Plugin}
 */
function keepingPlaces(dist) {
  /** @param {string} path */
  const placeOf = (path) => `${DIST}/${relative(dist, path).replaceAll(sep, '/')}`;
  return {
    name: 'keeping-places',
    resolveId(source, importer) {
      if (!importer) return null;
      if (LEFT_INSTALLED.includes(source)) return importer.startsWith('\0') ? false : `\0${source}`;
      const path = resolve(dirname(importer), source);
      return path === join(dist, SHARED) ? { id: placeOf(path), external: true } : null;
    },
    load: (id) => (LEFT_INSTALLED.includes(id.slice(1)) ? `module.exports = require('${id.slice(1)}');` : null),
    transform: (code, id) =>
      id.startsWith(dist)
        ? code.replaceAll('import.meta.url', `new URL('${placeOf(id)}', import.meta.url).href`)
        : null,
    renderChunk: (code, { fileName }) => code.replaceAll(DIST, posix.relative(posix.dirname(fileName), '.')),
  };
}

/**
 * Replaces each program's entry with its bundle. The library stays as it was compiled.
 * @param {string} dist
 */
export async function bundlePrograms(dist) {
  for (const entry of [...PROGRAMS, SHARED]) {
    await build({
      cwd: dist,
      input: join(dist, entry),
      platform: 'node',
      plugins: [keepingPlaces(dist)],
      output: {
        dir: dist,
        entryFileNames: entry,
        chunkFileNames: `${BUNDLES}/${posix.basename(entry, '.js')}/[name].js`,
        comments: false,
      },
    });
  }
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const bundled = Object.keys(dependencies).filter((name) => !LEFT_INSTALLED.includes(name));
  writeFileSync(join(dist, BUNDLES, 'LICENCES.txt'), `${licences(bundled)}\n`);
}
