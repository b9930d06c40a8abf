// npm run bench [-- NAME…]: runs every case, or those whose names start with a NAME.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { suggestName } from '../../sim/core/input-error.ts';

const RUN_CASE = fileURLToPath(new URL('./run-case.js', import.meta.url));

const cases = readdirSync(new URL('./cases', import.meta.url))
  .filter((file) => file.endsWith('.js'))
  .map((file) => file.slice(0, -'.js'.length))
  .sort();

const wanted = process.argv.slice(2);
const unknown = wanted.find((prefix) => !cases.some((name) => name.startsWith(prefix)));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". ${suggestName(unknown, cases)}`);
  process.exit(2);
}

console.log(
  `Node ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0]?.model ?? 'this machine'}`,
);
for (const name of cases) {
  if (wanted.length > 0 && !wanted.some((prefix) => name.startsWith(prefix))) continue;
  console.log(`\n${name}`);
  // A process each, because V8 compiles shared code for the games that it has already seen.
  const env = { ...process.env, NODE_ENV: 'production' };
  if (spawnSync(process.execPath, [RUN_CASE, name], { stdio: 'inherit', env }).status !== 0) process.exitCode = 1;
}
