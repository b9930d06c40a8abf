import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { expect, test } from 'vitest';

const root = join(import.meta.dirname, '..');
const LAYERS = ['sim', 'ai', 'batch', 'analysis', 'reports', 'app', 'cli'];
const CATALOGUE = 'batch/games/catalogue.ts';

const sources = readdirSync(root)
  .filter((folder) => LAYERS.includes(folder))
  .flatMap((layer) => readdirSync(join(root, layer), { recursive: true }).map((path) => join(layer, path)))
  .filter((path) => path.endsWith('.ts'))
  .map((file) => {
    const path = file.split(sep).join('/');
    const code = readFileSync(join(root, path), 'utf8').replace(/\/\*[\s\S]*?\*\/|(?<=^|\s)\/\/.*/gm, '');
    const specifiers = [...code.matchAll(/(?:from|import)\s*\(?'([^']+)'/g)].map(([, specifier]) => specifier);
    const imports = specifiers.map((name) => (name.startsWith('.') ? posix.join(path, '..', name) : name));
    return { path, layer: path.split('/')[0], code, imports };
  });

const importsWhere = (isWrong) =>
  sources.flatMap((source) => source.imports.filter((to) => isWrong(source, to)).map((to) => `${source.path} → ${to}`));
const gameOf = (path) => /^(?:sim|ai)\/(?!core\/|search\/)([^/]+)\//.exec(path)?.[1];

const UNREPEATABLE =
  /\*\*|\bDate\b|\bperformance\b|\bIntl\b|toLocale|localeCompare|Math\.(?!(?:abs|min|max|floor|ceil|round|trunc|sign|sqrt|imul|clz32|PI|LN2|SQRT2|SQRT1_2)\b)\w+/;

test('the checks below see the source', () => {
  expect(sources.find(({ path }) => path === 'sim/core/rules.ts').imports).toEqual(['sim/core/random.ts']);
  for (const code of ['Math.random()', 'Math.log(2)', 'Math.cos(x)', '2 ** x', 'Date.now()']) {
    expect(code).toMatch(UNREPEATABLE);
  }
});

test('a folder imports only from the folders above it', () => {
  expect(importsWhere(({ layer }, to) => LAYERS.indexOf(to.split('/')[0]) > LAYERS.indexOf(layer))).toEqual([]);
});

/** The first chain of imports that comes back to a file, if one does. */
function findCycle(files) {
  const importsOf = new Map(files.map(({ path, imports }) => [path, imports]));
  const cleared = new Set();
  const visit = (path, chain) => {
    if (chain.includes(path)) return [...chain.slice(chain.indexOf(path)), path];
    if (cleared.has(path)) return undefined;
    cleared.add(path);
    return (importsOf.get(path) ?? []).map((to) => visit(to, [...chain, path])).find(Boolean);
  };
  return files.map(({ path }) => visit(path, [])).find(Boolean);
}

test('no file imports itself by way of others, even for types', () => {
  const ring = Object.entries({ a: ['b'], b: ['c'], c: ['b'] }).map(([path, imports]) => ({ path, imports }));
  expect(findCycle(ring)).toEqual(['b', 'c', 'b']);
  expect(findCycle(sources)).toBeUndefined();
});

test("only the catalogue and a game's own folders import that game", () => {
  expect(importsWhere(({ path }, to) => gameOf(to) && gameOf(to) !== gameOf(path) && path !== CATALOGUE)).toEqual([]);
});

test('reports neither query the store nor do statistics', () => {
  expect(importsWhere(({ layer }, to) => layer === 'reports' && /^(@duckdb|jstat)/.test(to))).toEqual([]);
});

test('sim and ai use nothing whose result depends on the engine, the clock or the locale', () => {
  const uses = sources
    .filter(({ layer, code }) => (layer === 'sim' || layer === 'ai') && UNREPEATABLE.test(code))
    .map(({ path, code }) => `${path}: ${UNREPEATABLE.exec(code)[0]}`);
  expect(uses).toEqual([]);
});
