// The experiment that `init` writes for an engine that is already there.
import { existsSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { counted } from '../analysis/wording.ts';
import { loadDataFolder } from '../batch/games/data/data-folder.ts';
import { isFile } from '../batch/games/input-files.ts';
import { DATA_DIR } from '../batch/games/processes/settings.ts';
import { isWithin } from '../sim/core/data/folder.ts';
import { InputError } from '../sim/core/input-error.ts';
import { portablePath } from './installation.ts';

/** Paths in these start from the working folder. */
export interface EngineOptions {
  /** The engine's command line, as it is typed. */
  command?: string;
  /** The folder of its data files. */
  data?: string;
  /** The command line that builds it. */
  build?: string;
  players?: readonly string[];
}

const WORD = /(?:"[^"]*"|'[^']*'|\\[ '"]|[^\s'"])+|['"]/g;
const PIECE = /"([^"]*)"|'([^']*)'|\\([ '"])/g;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

/** Splits a command line as a shell would, and refuses what only a shell could do. */
export function wordsOf(line: string, flag: string): string[] {
  const words = line.match(WORD) ?? [];
  if (words.some((word) => /^['"]$/.test(word))) throw new InputError(`${flag}: a quote in it is not closed.`);
  const operator = words.find((word) => /[|&;<>`]|\$(?!\{env:)/.test(word.replace(PIECE, '')));
  if (operator) {
    throw new InputError(
      `${flag}: no shell runs it, so "${operator}" would do nothing. Put that in a script, and name the script.`,
    );
  }
  if (words.every((word) => ASSIGNMENT.test(word))) throw new InputError(`${flag}: it names no program.`);
  return words.map((word) => word.replace(PIECE, '$1$2$3'));
}

/** A word that names the data, or a file in it, names the copy instead. */
function onCopy(word: string, data: string): string {
  const [, flag = '', path] = /^(-[\w-]+=)?(.*)$/s.exec(word) as RegExpExecArray;
  if (path === '' || !existsSync(path) || !isWithin(data, resolve(path))) return word;
  const below = isFile(data) ? basename(data) : portablePath(data, resolve(path));
  return flag + (below === '.' ? DATA_DIR + (path.endsWith('/') ? '/' : '') : `${DATA_DIR}/${below}`);
}

/** The experiment's text, and what was found in the data. */
export async function engineExperiment(
  template: string,
  folder: string,
  { command = '', data, build, players }: EngineOptions,
): Promise<{ content: string; notes: string[] }> {
  const root = data === undefined ? undefined : resolve(data);
  if (root && !existsSync(root)) throw new InputError(`--data: there is no folder ${data}. Check the path.`);
  if (root && isWithin(root, folder)) {
    throw new InputError(
      `--data: ${data} would hold the experiment and its results. Name a folder of data alone, or a single file.`,
    );
  }
  if (!root && command.includes(DATA_DIR)) throw new InputError(`--command: ${DATA_DIR} needs --data.`);
  const words = wordsOf(command, '--command');
  const first = words.findIndex((word) => !ASSIGNMENT.test(word));
  const given = (word: string): string => (root ? onCopy(word, root) : word);
  const env = words.slice(0, first).map((word) => (ASSIGNMENT.exec(word) as RegExpExecArray).slice(1));

  const document = parseDocument(template);
  const set = (path: string[], value: unknown): void => {
    if (value !== undefined) document.setIn(path, document.createNode(value, { flow: true }));
  };
  set(['game', 'command'], [words[first], ...words.slice(first + 1).map(given)]);
  set(['game', 'cwd'], relative(folder, '.') ? portablePath(folder, '.') : undefined);
  set(
    ['game', 'env'],
    env.length > 0 ? Object.fromEntries(env.map(([name, value]) => [name, given(value)])) : undefined,
  );
  set(['game', 'data'], root && portablePath(folder, root));
  set(['game', 'build'], build === undefined ? undefined : wordsOf(build, '--build'));
  set(['players'], players);
  const content = document
    .toString({ lineWidth: 0, flowCollectionPadding: false, singleQuote: true })
    .replace(/- \{(.*)\}/, '- { $1 }');
  if (!root) return { content, notes: [] };
  try {
    const { knobs, entries } = await loadDataFolder(root, folder);
    const files = entries.filter(({ values }) => values?.length).length;
    return {
      content,
      notes: [`${data} has ${counted(knobs.length, 'knob')} in ${counted(files, 'file')}, such as ${knobs[0].name}.`],
    };
  } catch (error) {
    // What fixes it may be a key of the experiment, so that is written all the same.
    if (error instanceof InputError)
      return { content, notes: ['The data cannot be read yet.', ...error.message.split('\n')] };
    throw error;
  }
}
