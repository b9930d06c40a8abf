import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './project-files.mjs';

/** Types, and the parser of their command lines. */
const NOT_BUNDLED = /^(?:@types\/|yargs$)/;

/**
 * The folder of a package, as one in `from` would find it.
 * @param {string} name
 * @param {string} from
 * @returns {string}
 */
export function folderOf(name, from) {
  const folder = join(from, 'node_modules', name);
  return existsSync(folder) || dirname(from) === from ? folder : folderOf(name, dirname(from));
}

/**
 * The licences of some libraries and of all that they depend on, each under the names of the packages that have it.
 * @param {string[]} libraries
 */
export function licences(libraries) {
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  const folders = new Set(libraries.map((name) => folderOf(name, root)));
  for (const folder of folders) {
    const { name, license, dependencies = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file ? readFileSync(join(folder, file), 'utf8').trim() : `Licence: ${license}`;
    holders.set(text, [...(holders.get(text) ?? []), name]);
    for (const needed of Object.keys(dependencies)) {
      if (!NOT_BUNDLED.test(needed)) folders.add(folderOf(needed, folder));
    }
  }
  return [...holders].map(([text, names]) => `== ${names.join(', ')} ==\n\n${text}`).join('\n\n');
}
