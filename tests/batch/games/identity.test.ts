import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadGame } from '../../../batch/games/load-game.ts';
import { scratchFolder } from '../../support/scratch.ts';

/** The files among `files` and `others` whose edit, or arrival, changes the digest. */
async function watched(files, sourceIn, others = []) {
  const folder = scratchFolder(files);
  const digest = async () => (await loadGame(sourceIn(folder))).dataDigest;
  const found = [];
  let before = await digest();
  for (const name of [...Object.keys(files), ...others]) {
    const content = files[name] ?? '';
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const edited = typeof content === 'string' ? `${content}\n` : JSON.stringify({ ...content, version: '2.0.0' });
    writeFileSync(join(folder, name), edited);
    const after = await digest();
    if (after !== before) found.push(name);
    before = after;
  }
  return found;
}

describe("a process's identity follows its imports, and leaves out what it writes", () => {
  test.each([
    [
      'Python',
      ['sim/main.py'],
      {
        'sim/main.py': 'import json, rules as r  # import unused\r\nfrom cards import (\r\n  fire,\r\n  ice as cold)',
        'sim/rules.py': 'def f():\n    import lazy.deep',
        'sim/cards/__init__.py': '',
        'sim/cards/fire.py': 'from . import costs\nfrom ..tables import *',
        'sim/cards/ice.py': 'importlib.import_module("late")',
        'sim/cards/costs.py': '',
        'sim/tables.py': '',
        'sim/lazy/deep.py': '',
        'sim/late.py': '',
      },
      ['sim/unused.py', 'sim/cards/spare.py', 'sim/__pycache__/rules.cpython-311.pyc', 'sim/rules.log', 'sim/json'],
    ],
    [
      'python -m',
      ['-m', 'duel'],
      { 'duel/__main__.py': 'from duel.rules import play', 'duel/rules.py': '' },
      ['duel/x.py'],
    ],
    [
      'a shell script that starts Lua',
      ['run'],
      {
        run: '#!/bin/sh\necho > made.lua; exec lua "$(dirname "$0")/src/main.lua" made.json',
        'src/main.lua': 'local units = require("data.units")',
        'src/data/units.lua': "require 'ai'",
        'src/ai/init.lua': '',
      },
      ['made.lua', 'made.json'],
    ],
    ['Ruby', ['sim.rb'], { 'sim.rb': "require_relative 'lib/deck'", 'lib/deck.rb': '' }, ['deck.rb']],
    ['GDScript', ['ai/sim.gd'], { 'ai/sim.gd': 'var R = preload("res://rules.gd")', 'rules.gd': '' }, ['.godot/a.gd']],
    [
      'JavaScript',
      ['sim.mjs'],
      {
        'sim.mjs': "import './rules.mjs'; new URL('./log.txt', import.meta.url);",
        'rules.mjs': "import 'dice';",
        'node_modules/dice/index.js': '',
      },
      ['log.txt', 'tsconfig.json'],
    ],
  ])('%s', async (_, words, files, others) => {
    const sourceIn = (folder) => ({ kind: 'process', folder, settings: { command: ['node', ...words] } });
    expect(await watched(files, sourceIn, others)).toEqual(Object.keys(files));
  });
});

describe("a module's identity", () => {
  const GAME = "import 'dice'; import type { View } from 'views'; export default { play() {} };";
  const moduleIn = (folder) => ({ kind: 'module', path: join(folder, 'game.ts') });
  const dice = (folder) => ({
    [`${folder}/dice/package.json`]: { name: 'dice', version: '1.0.0' },
    [`${folder}/dice/index.js`]:
      "// require('views')\nrequire('@maths/random'); try { require('dice-linux'); } catch {}",
    [`${folder}/@maths/random/index.js`]: '',
  });

  test('covers what it imports from packages, and from theirs', async () => {
    const covered = { 'game.ts': GAME, ...dice('node_modules') };
    const others = {
      'node_modules/views/index.js': '',
      'node_modules/dice/build.log': '',
      'node_modules/dice-linux/package.json': { cpu: ['x64'] },
      'node_modules/dice-linux/index.js': '',
    };
    expect(await watched({ ...covered, ...others }, moduleIn)).toEqual(Object.keys(covered));
  });

  test('covers the file that require() picks, where import would pick another', async () => {
    const files = {
      'game.ts': "require('#rules'); export default { play() {} };",
      'rules.cjs': '',
      'package.json': { imports: { '#rules': { import: './rules.mjs', require: './rules.cjs' } } },
      'rules.mjs': '',
    };
    expect(await watched(files, moduleIn)).toContain('rules.cjs');
  });

  test('is the same wherever a package manager puts them, and differs by how it is compiled', async () => {
    const digestIn = async (folder) => (await loadGame(moduleIn(folder))).dataDigest;
    const flat = scratchFolder({ 'game.ts': GAME, ...dice('node_modules') });
    const store = 'node_modules/.pnpm/dice@1.0.0/node_modules';
    const linked = scratchFolder({ 'game.ts': GAME, ...dice(store) });
    symlinkSync(join(linked, store, 'dice'), join(linked, 'node_modules', 'dice'), 'junction');
    expect(await digestIn(linked)).toBe(await digestIn(flat));
    writeFileSync(join(flat, 'tsconfig.json'), '{ "compilerOptions": { "useDefineForClassFields": false } }');
    expect(await digestIn(linked)).not.toBe(await digestIn(flat));
  });
});
