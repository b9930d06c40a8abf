import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { projectRoot, start } from './support/cli.ts';
import { scratchFolder } from './support/scratch.ts';

const folder = scratchFolder({
  'package.json': { type: 'module' },
  'main.ts': `
    import { type BatchResult, judgeGates, runExperiment } from 'autoplay-harness';
    const played: BatchResult = await runExperiment({ players: ['scripted', 'random'], seeds: 2 });
    const judged = await judgeGates({ gates: { gates: [{ p90: 'turns', at_least: 1 }] } });
    // @ts-expect-error A mistyped key is a type error.
    export const wrong: Parameters<typeof runExperiment>[0] = { turn_limt: 5 };
    console.log(played.games.played, judged.verdict);`,
});
const installed = join(folder, 'node_modules', 'autoplay-harness');
const run = (program, ...args) => start(program, args, { cwd: folder }).done;

// The tarball is unpacked beside links to its declared dependencies alone, so the test needs no registry.
beforeAll(async () => {
  // Packed from a copy without scripts: npm 10 always runs `prepare`, which would rebuild dist under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
  const copy = scratchFolder({ 'package.json': manifest });
  cpSync(join(projectRoot, 'dist'), join(copy, 'dist'), { recursive: true });
  const packed = await run('npm', 'pack', copy, '--json');
  mkdirSync(installed, { recursive: true });
  await run('tar', '-xzf', packed.json[0].filename, '-C', installed, '--strip-components=1');
  for (const name of [...Object.keys(manifest.dependencies), '@types/node']) {
    mkdirSync(join(folder, 'node_modules', name, '..'), { recursive: true });
    symlinkSync(join(projectRoot, 'node_modules', name), join(folder, 'node_modules', name));
  }
});

test('the packed command plays the built-in game and writes its report', async () => {
  const bin = join(installed, JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8')).bin.autoplay);
  const { json } = await run(bin, 'run', '--players', 'scripted,scripted', '--seeds', '2', '--json');
  expect(json.games.played).toBe(2);
  expect(existsSync(join(folder, json.report))).toBe(true);
});

test('the packed library is typed, runs an experiment and judges gates', async () => {
  const compiler = join(projectRoot, 'node_modules', '.bin', 'tsc');
  const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node'];
  expect(await run(compiler, ...flags, 'main.ts')).toMatchObject({ code: 0, stdout: '' });
  expect((await run(process.execPath, 'main.js')).stdout).toBe('2 pass\n');
});
