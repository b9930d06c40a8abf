// Compiles the source into dist/, copies the games' data beside it, and bundles the games, the programs and the browser code.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { copyCharts } from './copy-charts.mjs';
import { buildStamp, root, sourcePaths } from './project-files.mjs';

const BROWSER_ENTRIES = ['reports/browser/page.ts', 'reports/browser/page.css'];
const dist = join(root, 'dist');

rmSync(dist, { recursive: true, force: true });

// Node before 20.10 cannot run bin/tsc, which has no extension.
const compiler = join(root, 'node_modules', 'typescript', 'lib', 'tsc.js');
const { status } = spawnSync(process.execPath, [compiler, '-p', root], { stdio: ['ignore', 2, 2] });
if (status !== 0) process.exit(1);

for (const path of sourcePaths()) {
  if (/^sim[\\/].*\.json$/.test(path)) cpSync(join(root, path), join(dist, path));
}

// Their bundler needs Node 20.19, which autoplay itself does not.
const bundlers = await Promise.all([import('./join-games.mjs'), import('./bundle-programs.mjs')]).catch((error) => {
  console.error(`Commands and built-in games will run slower, as they could not be bundled: ${error.message}`);
});
await bundlers?.[0].joinGames(dist);
await bundlers?.[1].bundlePrograms(dist);

buildSync({
  absWorkingDir: root,
  entryPoints: BROWSER_ENTRIES,
  outdir: join(dist, 'reports', 'browser'),
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2022',
  logLevel: 'warning',
});
copyCharts(join(dist, 'reports', 'browser', 'charts.js'));

const bin = join(dist, 'cli', 'main.js');
if (existsSync(bin)) chmodSync(bin, 0o755);
writeFileSync(buildStamp, '');
