// Follows a script's imports by reading its text. Only source files are ever found, so no log, save or cache is.
import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { isFile } from '../input-files.ts';

interface Language {
  extensions: readonly string[];
  /** As a #! line names it. */
  interpreter: RegExp;
  /** The paths that a text may import, each from one of the search folders. */
  imports(text: string): string[];
}

const captures = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name]) => name);

/** a.b may be a module, or a name in the module a, and either way runs the __init__.py of each package on the way. */
function pythonFiles(name: string): string[] {
  const dots = name.length - name.replace(/^\.+/, '').length;
  const parts = ['../'.repeat(Math.max(0, dots - 1)) || '.', ...name.split('.').filter(Boolean)];
  const paths = parts.map((_, last) => parts.slice(0, last + 1).join('/'));
  return paths.flatMap((path, depth) => [`${path}/__init__.py`, ...(depth > 0 ? [`${path}.py`] : [])]);
}

function pythonImports(text: string): string[] {
  const statements = text
    .replace(/#.*|\\\r?\n/g, ' ')
    .matchAll(/(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*|[^;\r\n]*)/gm);
  const names = [...statements].flatMap(([, from, list]) =>
    captures(list, /(?:^|[,(])\s*([\w.*]+)/g).map((name) => (from ? `${from.replace(/\b$/, '.')}${name}` : name)),
  );
  return [...names, ...captures(text, /\b(?:import_module|__import__)\(\s*['"]([\w.]+)/g)].flatMap(pythonFiles);
}

/** For languages that import by a keyword and a quoted path. */
function quoted(keywords: string, pathsOf: (name: string) => string[]): Language['imports'] {
  const pattern = new RegExp(`\\b(?:${keywords})\\b[^'"\\n]{0,40}['"](?:res:)?/*([^'"\\n]+)['"]`, 'g');
  return (text) => captures(text, pattern).flatMap((name) => [name, ...pathsOf(name)]);
}

const JAVASCRIPT: Language = {
  extensions: ['.js', '.mjs', '.cjs', '.jsx', '.ts', '.mts', '.cts', '.tsx'],
  interpreter: /\b(?:node|tsx|bun|deno)\b/,
  // A module's loader follows these, also into packages.
  imports: () => [],
};

const LANGUAGES: readonly Language[] = [
  JAVASCRIPT,
  { extensions: ['.py'], interpreter: /python|pypy|\buv\b/, imports: pythonImports },
  {
    extensions: ['.lua'],
    interpreter: /lua/,
    imports: quoted('require|dofile|loadfile', (name) =>
      ['.lua', '/init.lua'].map((ending) => name.replaceAll('.', '/') + ending),
    ),
  },
  { extensions: ['.rb'], interpreter: /ruby/, imports: quoted('require(?:_relative)?|load', (name) => [`${name}.rb`]) },
  { extensions: ['.php'], interpreter: /php/, imports: quoted('(?:require|include)(?:_once)?', () => []) },
  { extensions: ['.gd'], interpreter: /godot/, imports: quoted('(?:pre)?load|extends', () => []) },
  {
    extensions: ['.sh', '.bash', '.bat', '.cmd', '.ps1'],
    interpreter: /\b(?:ba|z|da)?sh\b/,
    // Every word that is not written to, less any variable that it starts with.
    imports: (text) => captures(text.replace(/>\s*\S+|%~dp0/g, ' '), /\/?([\w.][\w./-]*)/g),
  },
];

const byExtension = (path: string): Language | undefined =>
  LANGUAGES.find(({ extensions }) => extensions.includes(extname(path)));

function languageOf(path: string): Language | undefined {
  if (extname(path)) return byExtension(path);
  // It may be a binary of any size.
  const start = Buffer.alloc(200);
  const descriptor = openSync(path, 'r');
  readSync(descriptor, start);
  closeSync(descriptor);
  const shebang = /^#!.*/.exec(start.toString('latin1'))?.[0] ?? '';
  return LANGUAGES.find(({ interpreter }) => interpreter.test(shebang));
}

export const isJavaScript = (path: string): boolean => languageOf(path) === JAVASCRIPT;

/** The files that a command's words run, and the source files that those import from their own folders or `folders`. */
export function importedFiles(
  named: readonly string[],
  words: readonly string[],
  folders: readonly string[],
): string[] {
  const roots = new Set(folders);
  const find = (paths: readonly string[], from: Iterable<string>): string[] =>
    [...from]
      .flatMap((root) => paths.map((path) => resolve(root, path)))
      .filter((path) => byExtension(path) && isFile(path));
  const modules = captures(words.join(' '), /(?:^| )-m ([\w.]+)/g);
  const files = new Set([
    ...named,
    ...find(
      modules.flatMap((name) => pythonFiles(`${name}.__main__`)),
      roots,
    ),
  ]);
  for (const file of named) roots.add(dirname(file));
  for (const file of files) {
    const language = languageOf(file);
    const paths = new Set(language?.imports(readFileSync(file, 'latin1')));
    for (const found of find([...paths], new Set([dirname(file), ...roots]))) {
      files.add(found);
      // A script that a wrapper starts imports from its own folder.
      if (byExtension(found) !== language) roots.add(dirname(found));
    }
  }
  return [...files];
}
