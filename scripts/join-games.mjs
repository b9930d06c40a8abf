// V8 looks up an imported constant or function at every use, where within one module it compiles them in. So each
// built-in game's rules and players are joined into its game.js, which makes it about a tenth faster.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { build } from 'rolldown';
import { parseAst } from 'rolldown/parseAst';

/**
 * Whether a module must stay apart: one that the harness shares, or a game's loader, which finds the data by its own
 * path, with the schema.
 * @param {string} path From dist/, with forward slashes.
 * @param {string} game
 */
function staysApart(path, game) {
  const isOwn = path.startsWith(`sim/${game}/`) || path.startsWith(`ai/${game}/`);
  return isOwn ? /\/(load-data|schema)\b/.test(path) : path !== 'sim/core/fixed.js';
}

/**
 * Moves a module's functions to its top, as constants. V8 allows that a declared one may be reassigned, and checks.
 * @param {string} code
 */
function withConstantFunctions(code) {
  const functions = [];
  const others = [];
  for (const node of parseAst(code).body) {
    const text = code.slice(node.start, node.end);
    if (node.type === 'FunctionDeclaration') functions.push(`const ${node.id?.name} = ${text};`);
    else others.push(text);
  }
  return [...functions, ...others].join('\n');
}

/** @param {string} dist */
export async function joinGames(dist) {
  for (const game of readdirSync(join(dist, 'ai'))) {
    const entry = join(dist, 'ai', game, 'game.js');
    if (!existsSync(entry)) continue;
    await build({
      cwd: dist,
      input: entry,
      platform: 'node',
      external(source, importer) {
        if (!source.startsWith('.') && !isAbsolute(source)) return true;
        const path = relative(dist, resolve(dirname(importer ?? entry), source));
        return staysApart(path.replaceAll(sep, '/'), game);
      },
      plugins: [{ name: 'constant-functions', renderChunk: withConstantFunctions }],
      output: { file: entry, format: 'esm' },
    });
  }
}
