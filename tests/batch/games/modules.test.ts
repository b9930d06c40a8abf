import { cpSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { autoplay, projectRoot } from '../../support/cli.ts';
import { openGame, raceWith, writeModule } from '../../support/own-games.ts';
import { scratchFolder } from '../../support/scratch.ts';

const PLAY = 'play(match, record) { record(1, [{ gold: GOLD }, {}]); return { winners: [0] }; }';
const goldOf = async (game) => (await (await openGame({ game })).play()).rows.metrics.get('gold')[0];
const digestOf = async (game) => (await openGame({ game })).game.dataDigest;

describe('a module loads with no build step and nothing installed', () => {
  const typed = `import { defineGame, type Match } from 'autoplay-harness';
    import { GOLD } from './parts/gold.js';
    export default defineGame({ ${PLAY.replace('match', 'match: Match')} });`;
  const plain = `const GOLD = 7; export default { ${PLAY} };`;

  test.each([
    [
      'TypeScript',
      'game.ts',
      typed,
      { 'parts/gold.ts': 'enum Coin { Gold = 7 }\nexport const GOLD: number = Coin.Gold;' },
    ],
    ['an ES module in a .js file', 'game.js', plain, {}],
    ['a .js file of a package of ES modules', 'game.js', plain, { 'package.json': { type: 'module' } }],
    [
      'CommonJS',
      'game.cjs',
      `const { GOLD } = require('./gold.json');\nmodule.exports = { ${PLAY} };`,
      { 'gold.json': { GOLD: 7 } },
    ],
    ['top-level await', 'game.mjs', plain.replace('7', 'await 7'), {}],
    [
      'a class instance',
      'game.mjs',
      `export default new (class { gold = 7; ${PLAY.replace('GOLD', 'this.gold')} })();`,
      {},
    ],
    ['a path with spaces and signs', 'my game #1 100%/é.mjs', plain, {}],
    ['UTF-16 with CRLF', 'game.ts', Buffer.from(`\uFEFF// ü\r\n${plain}`, 'utf16le'), {}],
    [
      'imported JSON',
      'game.mjs',
      `import data from './data.json' with { type: 'json' }; const GOLD = data.gold; export default { ${PLAY} };`,
      { 'data.json': { gold: 7 } },
    ],
    [
      'default imports of a CommonJS package and an ES one',
      'game.ts',
      `import three from 'old'; import four from 'new'; const GOLD = three() + four(); export default { ${PLAY} };`,
      {
        'node_modules/old/index.js': 'module.exports = () => 3;',
        'node_modules/new/package.json': { type: 'module', exports: './index.js' },
        'node_modules/new/index.js': 'export default () => 4;',
      },
    ],
    [
      'a helper that imports defineGame',
      'game.mjs',
      "export { default } from './inner.mjs';",
      {
        'inner.mjs': `import { defineGame } from 'autoplay-harness'; const GOLD = 7; export default defineGame({ ${PLAY} });`,
      },
    ],
    [
      "a path from tsconfig's paths",
      'game.ts',
      `import { GOLD } from '@data/gold'; export default { ${PLAY} };`,
      {
        'tsconfig.json': { compilerOptions: { paths: { '@data/*': ['./data/*'] } } },
        'data/gold.ts': 'export const GOLD = 7;',
      },
    ],
  ])('%s', async (_, name, source, files) => {
    expect(await goldOf(writeModule(source, files, name))).toBe(7);
  });

  test('in workers too, and what it prints stays out of --json', async () => {
    const folder = dirname(
      writeModule(`console.log('hello');\n${typed}`, { 'parts/gold.ts': 'export const GOLD = 7;' }, 'game.ts'),
    );
    const { json } = await autoplay(folder, 'run', '--game', 'game.ts', '--json');
    expect(json.games).toMatchObject({ played: 10, errored: 0 });
  });
});

describe("a module's identity", () => {
  const source = `import { GOLD } from './a.ts'; new URL('./map.txt', import.meta.url);
    export default { inputs: ['cards/*.csv'], ${PLAY} };`;
  const files = {
    'a.ts': "export * from './deep/b';",
    'deep/b.ts': 'export const GOLD = 7;',
    'map.txt': '',
    'cards/one.csv': '',
    'notes.md': '',
  };

  test.each([
    ['deep/b.ts', true],
    ['map.txt', true],
    ['cards/one.csv', true],
    ['cards/two.csv', true],
    ['notes.md', false],
  ])('after an edit of %s, it has changed: %s', async (file, changes) => {
    const path = writeModule(source, files);
    const before = await digestOf(path);
    writeFileSync(join(dirname(path), file), 'export const GOLD = 8;');
    expect((await digestOf(path)) !== before).toBe(changes);
    expect(await goldOf(path)).toBe(file === 'deep/b.ts' ? 8 : 7);
  });

  test('stays when its folder moves', async () => {
    const path = writeModule(source, files);
    const elsewhere = scratchFolder();
    cpSync(dirname(path), elsewhere, { recursive: true });
    expect(await digestOf(join(elsewhere, 'game.mjs'))).toBe(await digestOf(path));
  });
});

describe('a module that cannot be played is refused, with its place and the mend', () => {
  test.each([
    ['export const game = 1;', /game\.mjs: it exports no game\. Write "export default/],
    ['export default () => ({});', /its default export is a function/],
    ['export default { name: "x" };', /is no game\. Give it setup/],
    ['\n\nexport default { a: , };', /game\.mjs:3: syntax error: Unexpected token/],
    ['import "./gone.mjs";', /it imports "\.\/gone\.mjs", which is not there/],
    ['\nthrow new Error("no map");', /game\.mjs:2: the module failed as it loaded: no map/],
    ['process.exit(0);', /it called process\.exit/],
    ['export default { rules: { seats: 2 }, outcome() {} };', /in rules, maxActions is missing/],
    ['export const Game = { moves: {} };', /in boardgame, ai is missing/],
  ])('%s', async (source, message) => {
    await expect(openGame({ game: writeModule(source) })).rejects.toThrow(message);
  });

  test.each([
    ['toMove: undefined', /toMove is missing\. It must be a function \(state\)/],
    ['actions: ["walk"]', /actions must be a function/],
    ['determinise() {}', /unknown key "determinise"\. Did you mean determinize\?/],
    ['seats: 0', /seats must be at least 1/],
    ['knobs: { goal: { default: 3, min: 5 } }', /in knobs\.goal, default must be a number of at least 5, but is 3/],
    ['knobs: { goal: { default: 3, mx: 5 } }', /unknown key "mx"\. Did you mean max\?/],
    ['knobs: { goal: () => 1 }', /goal must be a number, a boolean, or/],
    ['players: { careful: "walk" }', /in players, careful must be a function/],
    ['inputs: ["*.csv"]', /"\*\.csv" matches no file/],
    ['checkSetup() { throw new Error("Too few cards."); }', /Too few cards/],
  ])('%s', async (keys, message) => {
    await expect(openGame({ game: raceWith(keys) })).rejects.toThrow(message);
  });

  test('a path that is no module', async () => {
    await expect(openGame({ game: 'gone.ts' })).rejects.toThrow(/there is no module .*gone\.ts/);
    await expect(openGame({ game: join(projectRoot, 'package.json') })).rejects.toThrow(/To play a program/);
  });

  test('a slip in an option of mcts, although other options reach the game', async () => {
    const players = (options) => ({ game: raceWith('meta: 1'), players: ['bold', { ai: 'mcts', ...options }] });
    await expect(openGame(players({ iteratons: 5 }))).rejects.toThrow(/Did you mean iterations\?/);
    expect((await openGame(players({ team: 'red' }))).game.name).toBe('race');
  });
});
