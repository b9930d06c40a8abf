import { accessSync, constants, existsSync } from 'node:fs';
import { basename, delimiter, dirname, extname, resolve, sep } from 'node:path';
import type { Game } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import type { KnobValues } from '../../../sim/core/knobs.ts';
import { checkOptions } from '../../import/options.ts';
import { git } from '../../run/provenance.ts';
import { filledLaunch } from '../../secrets/filled-game.ts';
import { hasReference, type Variables } from '../../secrets/variables.ts';
import { DataCopies } from '../data/copies.ts';
import { type DataFolder, loadDataFolder } from '../data/data-folder.ts';
import { declaredPart } from '../data/knobs.ts';
import { ANY_SEATS, declaredKnobs, declaredSeats } from '../declarations.ts';
import { describeFiles, digestFiles, findInputs, isFile, widenDigest, writeStamp } from '../input-files.ts';
import type { Launch } from './engine.ts';
import { importedFiles, isJavaScript } from './imported-files.ts';
import { mentions, type Play, processPerMatch, reusedProcess } from './lifetimes.ts';
import { DATA_DIR, type ProcessSettings } from './settings.ts';

const hasFolder = (program: string): boolean => basename(program) !== program;

const withoutFlag = (word: string): string => word.replace(/^-[\w-]+=/, '');

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function programsOf({ command: [program], cwd, env }: Launch): string[] {
  const folders = hasFolder(program) ? [''] : (env.PATH ?? process.env.PATH ?? '').split(delimiter);
  return folders.map((folder) => resolve(cwd, folder, program)).filter(isFile);
}

/** Why the command cannot start, so that this is said once and not by every match. */
function launchProblem(launch: Launch): string | undefined {
  const { command, cwd } = launch;
  const [program] = command;
  if (isFile(cwd) || !existsSync(cwd)) return `cwd: there is no folder ${cwd}. Check the path.`;
  // Its variable is not set here, which matters only where matches are played.
  if (hasReference(program)) return undefined;
  // Windows has its own rules for finding a program, and applies them when it starts.
  if (process.platform === 'win32') return undefined;
  const found = programsOf(launch);
  if (found.some(isExecutable)) return undefined;
  if (found.length > 0) return `${found[0]} is not executable. Run chmod +x on it, or put its interpreter first.`;
  if (/\s/.test(program))
    return `there is no program "${program}". No shell splits it, so put commas between the words.`;
  if (hasFolder(program)) return `there is no program ${resolve(cwd, program)}. Build it, or check the path.`;
  if (isFile(resolve(cwd, program))) return `there is no program "${program}" on the PATH. Write ./${program}.`;
  return `there is no program "${program}" on the PATH. Install it, or give its full path.`;
}

/** The files among a command's words, also after "--flag=". A program from the PATH is not the game's own. */
function namedFiles({ command: [program, ...args], cwd }: Launch): string[] {
  const words = [...(hasFolder(program) ? [program] : []), ...args.map(withoutFlag)];
  return words.map((word) => resolve(cwd, word)).filter(isFile);
}

/** Where a process might open files: where it is, where it runs, and the folders that it is given. */
function foldersOf(launch: Launch, folder: string): string[] {
  const { command, cwd, env } = launch;
  const words = [...command.slice(1).map(withoutFlag), ...Object.values(env)].flatMap((word) => word.split(delimiter));
  const given = words.map((word) => resolve(cwd, word)).filter((path) => !isFile(path) && existsSync(path));
  // A program that is given by its full path is installed among others.
  const own = namedFiles(launch).filter((file) => file !== command[0]);
  const elsewhere = own.filter((file) => ![folder, cwd].some((home) => file.startsWith(home + sep))).map(dirname);
  // A tool such as "cargo run" finds the project by itself.
  const project = namedFiles(launch).length === 0 ? git(cwd, 'rev-parse', '--show-toplevel') : null;
  return [folder, cwd, ...given, ...elsewhere, ...(project ? [project] : [])];
}

/** An engine that is pointed at the user's own files would play every setting alike. */
function refuseOriginalData(launch: Launch, { path, entries }: DataFolder): void {
  const originals = new Map(
    entries.flatMap(({ path: file, name, values }) => (values?.length ? [[file, `/${name}`]] : [])),
  );
  if (!originals.has(path)) originals.set(path, '');
  for (const word of [...launch.command.slice(1).map(withoutFlag), ...Object.values(launch.env)]) {
    const below = originals.get(resolve(launch.cwd, word));
    // A bare word may be a subcommand that only shares the folder's name.
    if (below === undefined || (mentions(launch, DATA_DIR) && !/[./\\]/.test(word))) continue;
    throw new InputError(
      `the engine is given "${word}", in which no knob is ever set. Write '${DATA_DIR}${below}' in its place, which is the copy that has the values.`,
    );
  }
}

/** Has each match played on a copy of the data. */
function onCopies(play: Play, data: DataFolder, declaredOf: (knobs: KnobValues) => KnobValues): Play {
  const copies = new DataCopies(data);
  return (match, record) =>
    copies.lend(match.knobs, (dataDir) => play({ ...match, knobs: declaredOf(match.knobs) }, record, dataDir));
}

/** What the files that a command names go on to import. */
async function importsOf({ command, cwd, env }: Launch, named: readonly string[]): Promise<string[]> {
  const searched = ['.', ...(env.PYTHONPATH?.split(delimiter) ?? [])].map((path) => resolve(cwd, path));
  const files = importedFiles(named, command, searched);
  const scripts = files.filter(isJavaScript);
  if (scripts.length > 0) {
    const { reachedFiles } = await import('../modules/named-files.ts');
    const { Loader } = await import('../modules/loader.ts');
    files.push(...reachedFiles(new Loader(scripts[0]), scripts));
  }
  return [...new Set(files)].filter((file) => !named.includes(file));
}

/** The game that a process plays. Paths in `settings` start from `folder`. */
export async function loadProcess(
  settings: ProcessSettings,
  folder: string,
  variables?: Variables,
  overlay?: string,
): Promise<Game> {
  const { command, env = {}, inputs, logs } = settings;
  if (logs) checkOptions(logs);
  const launch: Launch = { ...filledLaunch(settings, variables), cwd: resolve(folder, settings.cwd ?? '.') };
  const problem = launchProblem(launch);
  if (problem) throw new InputError(problem);

  const data = settings.data === undefined ? undefined : await loadDataFolder(settings.data, folder, overlay);
  if (data) refuseOriginalData(launch, data);
  const knobs = declaredKnobs(settings.knobs, data);

  const named = inputs ? await findInputs(inputs, folder) : namedFiles(launch);
  const imported = inputs ? [] : await importsOf(launch, named);
  const files = [...named, ...imported];
  const digest = async (): Promise<string> =>
    widenDigest(
      await digestFiles(named, folder, [command, env, logs, data?.digest].filter(Boolean)),
      await describeFiles(imported, folder),
    );
  let stamp = writeStamp(files);
  const dataDigest = await digest();
  // Each new process runs whatever is on disk by then.
  const refuseRebuild = async (): Promise<void> => {
    const now = writeStamp(files);
    if (now !== stamp && (await digest()) !== dataDigest) {
      throw new InputError(
        "the game's files changed after the batch began. Run it again; if the game writes to one of them, list the others under inputs.",
      );
    }
    stamp = now;
  };

  const failOn = settings.fail_on === undefined ? undefined : new RegExp(settings.fail_on);
  const start = settings.reuse ? reusedProcess(launch, failOn) : processPerMatch(launch, failOn, logs);
  const { givenKnobs, only } = declaredPart(knobs, settings.knobs);
  const play = data ? onCopies(start, data, only) : start;
  const main = namedFiles(launch).at(-1) ?? command[0];
  return {
    name: settings.name ?? basename(main, extname(main)),
    version: String(settings.version ?? 1),
    dataDigest,
    drawsFrames: logs && false,
    seats: declaredSeats(settings.seats ?? ANY_SEATS),
    knobs,
    data: data?.values,
    givenKnobs,
    async footprint() {
      const run = namedFiles(launch);
      const sources = [...run, ...(inputs ? await importsOf(launch, run) : imported)];
      return {
        home: folder,
        sources,
        files: [...sources, ...programsOf(launch).slice(0, 1)],
        folders: inputs ? [] : foldersOf(launch, folder),
        covered: data ? [...files, data.path] : files,
      };
    },
    content: settings.content,
    bans: settings.bans,
    async play(match, record) {
      await refuseRebuild();
      return play(match, record);
    },
  };
}
