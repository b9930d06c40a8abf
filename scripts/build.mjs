// Compiles the source into dist/, copies the games' data beside it, and bundles the games and the browser code.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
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

// Its bundler needs Node 20.19, which autoplay itself does not.
const joining = await import('./join-games.mjs').catch((error) => {
  console.error(`The built-in games will run about a tenth slower, as they could not be joined: ${error.message}`);
});
await joining?.joinGames(dist);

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

const bin = join(dist, 'cli', 'main.js');
if (existsSync(bin)) chmodSync(bin, 0o755);
writeFileSync(buildStamp, '');
