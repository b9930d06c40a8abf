import { accessSync, constants, existsSync } from 'node:fs';
import { basename, delimiter, extname, resolve } from 'node:path';
import type { Game } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { ANY_SEATS, declaredKnobs, declaredSeats } from '../declarations.ts';
import { digestFiles, findInputs, isFile, writeStamp } from '../input-files.ts';
import type { Launch } from './engine.ts';
import { processPerMatch, reusedProcess } from './lifetimes.ts';
import type { ProcessSettings } from './settings.ts';

const hasFolder = (program: string): boolean => basename(program) !== program;

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Why the command cannot start, so that this is said once and not by every match. */
function launchProblem({ command: [program], cwd, env }: Launch): string | undefined {
  if (isFile(cwd) || !existsSync(cwd)) return `cwd: there is no folder ${cwd}. Check the path.`;
  // Windows has its own rules for finding a program, and applies them when it starts.
  if (process.platform === 'win32') return undefined;
  const folders = hasFolder(program) ? [''] : (env.PATH ?? process.env.PATH ?? '').split(delimiter);
  const found = folders.map((folder) => resolve(cwd, folder, program)).filter(isFile);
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
  const words = [...(hasFolder(program) ? [program] : []), ...args.map((word) => word.replace(/^-[\w-]+=/, ''))];
  return words.map((word) => resolve(cwd, word)).filter(isFile);
}

/** The game that a process plays. Paths in `settings` start from `folder`. */
export async function loadProcess(settings: ProcessSettings, folder: string): Promise<Game> {
  const { command, env = {}, inputs } = settings;
  const launch: Launch = { command, cwd: resolve(folder, settings.cwd ?? '.'), env };
  const problem = launchProblem(launch);
  if (problem) throw new InputError(problem);

  const files = inputs ? await findInputs(inputs, folder) : namedFiles(launch);
  const digest = (): Promise<string> => digestFiles(files, folder, [command, env]);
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
  const play = (settings.reuse ? reusedProcess : processPerMatch)(launch, failOn);
  const main = namedFiles(launch).at(-1) ?? command[0];
  return {
    name: settings.name ?? basename(main, extname(main)),
    version: String(settings.version ?? 1),
    dataDigest,
    seats: declaredSeats(settings.seats ?? ANY_SEATS),
    knobs: declaredKnobs(settings.knobs),
    async play(match, record) {
      await refuseRebuild();
      return play(match, record);
    },
  };
}
