import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { autoplay } from '../../support/cli.ts';
import { openGame } from '../../support/own-games.ts';
import { scratchFolder } from '../../support/scratch.ts';

const GAME =
  'export default { play(_, record) { record(1, [{ seen: String(seen) }, {}]); return { winners: [0] }; } };';
const tsconfig = (compilerOptions) => ({ 'tsconfig.json': { compilerOptions } });
const LEGACY = tsconfig({ experimentalDecorators: true, target: 'es2020' });
const REDECLARED = 'class Unit { hp = 9 } class Knight extends Unit { hp!: number } const seen = new Knight().hp;';
const COMPILED_PACKAGE = {
  'node_modules/dice/index.js': 'Object.defineProperty(exports, "__esModule", { value: true }); exports.default = 6;',
};

function folderWith(source, files = {}, name = 'game.ts') {
  return scratchFolder({ [name]: `${source}\n${GAME}`, ...files });
}

async function seenIn(folder, name = 'game.ts') {
  const { game } = await openGame({ game: join(folder, name) });
  let seen;
  await game.play({ players: [], options: [] }, (_, [seat]) => {
    seen = seat.seen;
  });
  return seen;
}

describe('TypeScript runs as under tsc', () => {
  test.each([
    [
      'standard decorators',
      `const triple = (method) => function () { return 3 * method.call(this); };
       const plusOne = (_, { kind }) => (value) => value + (kind === 'field' ? 1 : 0);
       class Unit { @plusOne hp = 1; @triple hit() { return this.hp; } }
       const seen = new Unit().hit();`,
      {},
      '6',
    ],
    ['accessor', 'class Unit { accessor hp = 4 } const unit = new Unit(); unit.hp++; const seen = unit.hp;', {}, '5'],
    [
      'legacy decorators',
      `const seen = []; const note = (_, key, at) => { seen.push(typeof at === 'number' ? at : key ?? 'class'); };
       @note class Unit { @note hp = 3; @note hit(@note by: number) {} }
       seen.push(new Unit().hp);`,
      LEGACY,
      'hp,0,hit,class,3',
    ],
    [
      "decorators' metadata",
      `import { Deck, type Hand } from './deck';
       const seen = []; const mark = () => {};
       Reflect.metadata = (key, type) => () => { if (key !== 'design:type' || type !== Function) seen.push([type].flat().map((t) => t.name)); };
       @mark export class Table { @mark round: number = 1; constructor(deck: Deck, hand: Hand) {} }
       delete Reflect.metadata;`,
      {
        ...tsconfig({ experimentalDecorators: true, emitDecoratorMetadata: true }),
        'deck.ts': 'export class Deck {} export interface Hand {}',
      },
      'Number,Deck,Object',
    ],
    ['fields that are defined', REDECLARED, {}, 'undefined'],
    ['fields that are assigned', REDECLARED, tsconfig({ useDefineForClassFields: false }), '9'],
    [
      'fields under an older target, from a tsconfig with comments that extends a package',
      REDECLARED,
      {
        'tsconfig.json': '\uFEFF{ // ours\r\n "extends": "bases/old.json", }',
        'node_modules/bases/old.json': { compilerOptions: { target: 'ES2019' } },
      },
      '9',
    ],
    [
      'the referenced project that lists the file',
      `import { bonus } from '~/bonus'; ${REDECLARED.replace('.hp;', '.hp + bonus;')}`,
      {
        'tsconfig.json': { files: [], references: [{ path: './tools.json' }, { path: './app.json' }] },
        'tools.json': { include: ['tools'] },
        'app.json': { compilerOptions: { target: 'es2020', paths: { '~/*': ['./lib/*'] } } },
        'lib/bonus.ts': 'export const bonus = 1;',
      },
      '10',
    ],
    [
      'baseUrl',
      "import { seen } from 'rules/hand';",
      { ...tsconfig({ baseUrl: 'src' }), 'src/rules/hand/index.ts': 'export const seen = 2;' },
      '2',
    ],
    [
      'enums, merged namespaces and re-exported types',
      "import { Card, Suit, Tally } from './all'; Tally.add(); const seen: Card = [Suit.Cups, Suit.first(), Tally.count];",
      {
        'all.ts': "export { Card, Suit } from './cards'; export * from './tally';",
        'cards.ts': `export type Card = unknown; export enum Suit { Coins = 1, Cups = Coins << 2 }
          export namespace Suit { export const first = () => Suit[1]; }`,
        'tally.ts': `const enum Step { One = 1 } export namespace Tally { export let count = 0; }
          export namespace Tally { export function add() { Tally.count += Step.One; } }`,
      },
      '4,Coins,1',
    ],
    [
      'the names of classes and functions',
      `const mark = () => {}; class Bolt { @mark cast() { return Bolt; } } class Wall {}
       function inner() { class Wall {} return Wall; } const heal = () => {};
       const seen = [Bolt.name, inner().name, Wall.name, heal.name];`,
      LEGACY,
      'Bolt,Wall,Wall,heal',
    ],
    [
      'using',
      `Symbol.dispose ??= Symbol.for('Symbol.dispose'); const seen = [];
       { using _lock = { [Symbol.dispose]: () => seen.push('freed') }; seen.push('held'); }`,
      {},
      'held,freed',
    ],
    [
      'a .tsx file, by its jsxFactory',
      "import { seen } from './board.js';",
      {
        ...tsconfig({ jsx: 'react', jsxFactory: 'tag' }),
        'board.tsx': 'const tag = (name: string) => name; export const seen = <table />;',
      },
      'table',
    ],
    [
      'JSX in JavaScript',
      "import { seen } from './view';",
      { 'view.jsx': 'export const seen = 3; export const View = () => <p />;' },
      '3',
    ],
    [
      'the source, not an old build beside it',
      "import { a } from './cost.js'; import { a as b } from './cost'; const seen = [a, b];",
      { 'cost.ts': 'export const a = 2;', 'cost.js': 'exports.a = 1;' },
      '2,2',
    ],
    [
      'JSON that has a key named default',
      "import levels, { hard } from './levels.json'; const seen = [levels.default, levels.hard, hard];",
      { 'levels.json': { default: 1, hard: 2 } },
      '1,2,2',
    ],
    [
      "each file's own place",
      "import { seen } from './deep/place';",
      {
        'deep/place.ts': `import { basename } from 'path';
          export const seen = [import.meta.url, import.meta.dirname, __dirname, __filename].map((path) => basename(path));`,
      },
      'place.ts,deep,deep,place.ts',
    ],
    [
      'CommonJS, however it is imported',
      `import roll, { sides } from 'dice'; import * as all from 'dice'; import same = require('dice');
       const seen = [roll(), sides, all.sides, same()];`,
      {
        'node_modules/dice/index.js': `// To use it: import roll from 'dice';
          module.exports = Object.assign(() => 4, { ['si' + 'des']: 6 });`,
      },
      '4,6,6,4',
    ],
    ['a package compiled from ES modules', "import seen from 'dice';", COMPILED_PACKAGE, '6'],
    [
      "the same, by Node's rule under nodenext",
      "import dice from 'dice'; const seen = dice.default;",
      { ...COMPILED_PACKAGE, ...tsconfig({ module: 'nodenext' }), 'package.json': { type: 'module' } },
      '6',
    ],
    [
      'files that are found as it runs, which share their imports',
      `import { cards } from './cards'; for (const name of ['a']) require('./cards/' + name);
       await import(\`./cards/\${'b'}.js\`); const seen = cards;`,
      {
        'cards.ts': 'export const cards: unknown[] = [];',
        'cards/a.ts': "import { cards } from '../cards'; import one from './one'; cards.push(one);",
        'cards/one.ts': 'export = 1;',
        'cards/b.ts': "import { cards } from '../cards'; cards.push(await 2);",
      },
      '1,2',
    ],
    [
      'a cycle of imports, and a variable that changes behind an index',
      "import { bump, count } from './index'; bump(); const seen = count;",
      {
        'index.ts': "export * from './count'; export * from './step';",
        'count.ts':
          "import { step } from './index'; export let count = 0; export const bump = () => { count += step; };",
        'step.ts': 'export const step = 2;',
      },
      '2',
    ],
    [
      'an imported file in UTF-16',
      "import { seen } from './name';",
      { 'name.ts': Buffer.from('\uFEFFexport const seen: string = "é";', 'utf16le') },
      'é',
    ],
  ])('%s', async (_, source, files, expected) => {
    expect(await seenIn(folderWith(source, files))).toBe(expected);
  });

  test('an edit of tsconfig.json alone takes effect', async () => {
    const folder = folderWith(REDECLARED, tsconfig({ target: 'es2020' }));
    expect(await seenIn(folder)).toBe('9');
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions: { target: 'es2022' } }));
    expect(await seenIn(folder)).toBe('undefined');
  });

  test.each([
    ["import './rules';", { 'rules.ts': '\nconst a: = 1;' }, /rules\.ts:2: syntax error: Unexpected "="/],
    ["import './rules';", { 'rules.ts': "import 'gone';" }, /rules\.ts: it imports "gone", which is not there/],
    ['class A { hit(@mark by) {} }', {}, /game\.ts:1: .*Set experimentalDecorators in tsconfig\.json/],
    ['', { 'tsconfig.json': { extends: 'gone' } }, /tsconfig\.json: .*'gone' not found\. Fix that, or install/],
  ])('a mistake is refused with its place: %s', async (source, files, message) => {
    await expect(seenIn(folderWith(source, files))).rejects.toThrow(message);
  });
});

test("run plays a .tsx game in its workers, and a crash names the source's line", async () => {
  const folder = scratchFolder({
    ...LEGACY,
    'game.tsx': `#!/usr/bin/env node
      import { Unit } from './unit';
      export default { play({ seed }, record) { record(1, [{ hp: new Unit().hit(seed) }, {}]); return { winners: [0] }; } };
      export const Board = () => <div />;`,
    'unit.ts': `interface Sturdy {
        hp: number;
      }
      const mark = () => {};
      export class Unit implements Sturdy {
        @mark hit(seed: number) {
          const note = \`\${seed}\\n\\n\\n\`;
          if (note === '3\\n\\n\\n')
            throw new Error('no armour');
          return this.hp;
        }

        hp = 5;
      }`,
  });
  const { code, json } = await autoplay(folder, 'run', '--game', 'game.tsx', '--json');
  expect([code, json.games]).toMatchObject([4, { played: 9, errored: 1 }]);
  expect(JSON.stringify(json)).toContain('no armour (unit.ts:9)');
});
