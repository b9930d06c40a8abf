// Rewrites the golden digests, and the baseline of our own fun-gates. A game that changed needs a new version first.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runExperiment } from '../app/run.ts';
import { type Golden, playGolden } from './golden-digests.ts';

const folder = join('tests', 'golden');
const digestsFile = join(folder, 'digests.json');
const known: Record<string, Golden> = existsSync(digestsFile) ? JSON.parse(readFileSync(digestsFile, 'utf8')) : {};

const fresh: Record<string, Golden> = {};
for (const name of readdirSync(folder)
  .filter((file) => file.endsWith('.yaml'))
  .sort()) {
  const golden = await playGolden(join(folder, name));
  const hasChanged = known[name]?.digest !== golden.digest;
  if (hasChanged && known[name]?.version === golden.version) {
    console.error(
      `${name} now plays differently, but its game is still at version ${golden.version}. Bump the version, or undo the change. If you only edited ${name}, delete its entry in ${digestsFile}.`,
    );
    process.exit(1);
  }
  console.log(`${name}: ${hasChanged ? 'updated' : 'unchanged'}`);
  fresh[name] = golden;
}
writeFileSync(digestsFile, `${JSON.stringify(fresh, null, 2)}\n`);

const saveBaseline = join('.ci', 'baselines', 'fun-gates.json');
const { verdict } = await runExperiment(join('.ci', 'fun-gates.yaml'), { saveBaseline });
console.log(`${saveBaseline}: saved, with the verdict ${verdict}`);
