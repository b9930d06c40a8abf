import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { projectRoot, start, VERDICT_ONLY } from './support/cli.ts';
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
  'game.ts': readFileSync(join(projectRoot, 'examples', 'starter', 'game.ts')),
  'faulty.ts': `import { defineGame, InputError } from 'autoplay-harness';
    import { refuse } from 'referee';
    export default defineGame({ seats: 2, play({ seed, rng }) {
      if (seed === 1) throw new InputError('No map.');
      if (seed === 2) refuse();
      if (seed === 3) throw new Error('a mine');
      return { winners: rng.shuffle(null) };
    } });`,
  // Node loads an installed package itself, so this one gets the real library.
  'node_modules/referee/package.json': { type: 'module', main: 'index.js' },
  'node_modules/referee/index.js': `import { InputError } from 'autoplay-harness';
    export function refuse() { throw new InputError('No deck.'); }`,
});
const installed = join(folder, 'node_modules', 'autoplay-harness');
const compiler = join(projectRoot, 'node_modules', '.bin', 'tsc');
const bin = () => join(installed, JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8')).bin.autoplay);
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
  const { json } = await run(bin(), 'run', '--players', 'scripted,scripted', '--seeds', '2', '--json');
  expect(json.games.played).toBe(2);
  expect(readFileSync(join(folder, json.report), 'utf8')).toMatch(/== vega-lite ==\s+Copyright .* Washington/);
});

test("the packed command knows the library's InputError, and places any other error in the game's own file", async () => {
  const flags = ['--seeds', '4', '--db', 'faulty.duckdb', '--json', ...VERDICT_ONLY];
  const { json } = await run(bin(), 'run', '--game', 'faulty.ts', ...flags);
  expect(json.errors.map(({ message }) => message)).toEqual([
    'No map.',
    'No deck.',
    'Error: a mine (faulty.ts:6)',
    expect.stringMatching(/^TypeError: .* \(faulty\.ts:7\)$/),
  ]);
});

test("the types and the starter compile under the strictest settings, without Node's types", async () => {
  const checks = `--strict --exactOptionalPropertyTypes --noUncheckedIndexedAccess --noPropertyAccessFromIndexSignature
    --noImplicitReturns --noUnusedParameters --verbatimModuleSyntax --declaration`.split(/\s+/);
  const flags = [...checks, '--noEmit', '--module', 'nodenext', '--types', ''];
  expect(await run(compiler, ...flags, 'game.ts')).toMatchObject({ code: 0, stdout: '' });
});

test('the packed library is typed, runs an experiment and judges gates', async () => {
  const flags = ['--strict', '--module', 'nodenext', '--types', 'node'];
  expect(await run(compiler, ...flags, 'main.ts')).toMatchObject({ code: 0, stdout: '' });
  expect((await run(process.execPath, 'main.js')).stdout).toBe('2 pass\n');
});
