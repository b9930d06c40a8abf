// A store names its game, and may come from anybody. So a stored game is run only on the word of the user's own files.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type LoadedExperiment, loadExperiment } from '../batch/experiment/load.ts';
import { Source } from '../batch/experiment/source.ts';
import type { GameSource } from '../batch/games/game-source.ts';
import { isFile } from '../batch/games/input-files.ts';
import { loadGame } from '../batch/games/load-game.ts';
import { messageOf } from '../batch/run/run-error.ts';
import { stateFolder } from '../batch/secrets/private-hash.ts';
import type { Batch } from '../batch/store/batches.ts';
import { isObject } from '../sim/core/data-files.ts';
import type { Game } from '../sim/core/game.ts';
import { InputError } from '../sim/core/input-error.ts';
import { isExperimentFile, loadNamedGame } from './named-game.ts';

export interface TrustOptions {
  /** The game to play a stored batch with: a module, or an experiment file that names one. */
  game?: string;
  /** Runs the module or command that the store names, although no file of the user's own does. */
  trust?: boolean;
}

/** The keys of a process that only describe it. */
const DECLARATIONS = ['name', 'version', 'seats', 'knobs', 'inputs', 'fail_on', 'reuse'];

/** All of a source that decides what is run, in a form that can be compared and shown. */
function whatRuns(source: GameSource): string {
  if (source.kind === 'built-in' || source.kind === 'imported') return source.kind;
  if (source.kind === 'module') return `module   ${JSON.stringify(source.path)}`;
  const { command, cwd = '.', ...others } = source.settings;
  const parts = Object.entries({ command, folder: resolve(source.folder, cwd), ...others }).filter(
    ([key, part]) => part !== undefined && !DECLARATIONS.includes(key),
  );
  return parts.map(([name, part]) => `${name.padEnd(8)} ${JSON.stringify(part)}`).join('\n');
}

/** The file that says that the user has played this game from this folder. It holds the experiment's path, if any. */
function markerOf(source: GameSource): string {
  const name = createHash('sha256')
    .update(`${process.cwd()}\n${whatRuns(source)}`)
    .digest('hex');
  return join(stateFolder(), 'games', name);
}

/** Notes a game that the user has named in another way than by an experiment file in the working folder. */
export function rememberGame(source: GameSource, experiment: unknown): void {
  const file = typeof experiment === 'string' ? resolve(experiment) : '';
  if (source.kind === 'built-in' || (isExperimentFile(file) && dirname(file) === process.cwd())) return;
  try {
    mkdirSync(dirname(markerOf(source)), { recursive: true, mode: 0o700 });
    writeFileSync(markerOf(source), file);
  } catch {
    // Without a home to write to, replay asks for the game.
  }
}

/** Whether a file could name this game, which is told without loading anything that it names. */
function mayName(file: string, source: GameSource): boolean {
  try {
    const { game } = Source.ofFile(file).value;
    if (source.kind === 'process') return isObject(game) && 'command' in game && dirname(file) === source.folder;
    return source.kind === 'module' && typeof game === 'string' && resolve(dirname(file), game) === source.path;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The user's own experiment that names a batch's game, by preference its namesake. Or why a likely one did not load. */
async function ownExperiment(
  { experiment: { game, name } }: Batch,
  remembered?: string,
): Promise<LoadedExperiment | string | undefined> {
  const here = readdirSync('.')
    .filter((file) => isExperimentFile(file) && !file.includes('-lock.'))
    .sort();
  const found: LoadedExperiment[] = [];
  let failure: string | undefined;
  for (const file of [...(remembered ? [remembered] : []), ...here.map((file) => resolve(file))]) {
    if (!isFile(file) || !mayName(file, game)) continue;
    const own = await loadExperiment(file).catch((error: unknown) => {
      failure ??= messageOf(error);
    });
    if (!own || whatRuns(own.experiment.game) !== whatRuns(game)) continue;
    if (own.experiment.name === name) return own;
    found.push(own);
  }
  return found[0] ?? failure;
}

/** Loads the game of a stored batch, if that is built in or the user's own, and otherwise shows what it would run. */
export async function loadTrustedGame(
  batch: Batch,
  { game, trust }: TrustOptions,
): Promise<{ source: GameSource; game: Game }> {
  const stored = batch.experiment.game;
  const { revision } = batch.provenance;
  if (game === undefined && revision !== undefined && (stored.kind !== 'built-in' || stored.data)) {
    throw new InputError(
      `${batch.name} was played by --against, from a copy of the commit ${revision} that is gone. Check that commit out, and name its module or experiment file with --game.`,
    );
  }
  const marker = markerOf(stored);
  const remembered = isFile(marker) ? readFileSync(marker, 'utf8') : undefined;
  if (game === undefined && (trust || stored.kind === 'built-in' || remembered === '')) {
    return { source: stored, game: await loadGame(stored) };
  }
  const own = game === undefined ? await ownExperiment(batch, remembered) : await loadNamedGame(game, {});
  if (typeof own === 'object') return { source: own.experiment.game, game: own.game };
  throw new InputError(
    `${batch.name} would run this, which no experiment file in this folder names:\n${whatRuns(stored).replace(/^/gm, '  ')}\nIf you trust it, add --trust. To play your own copy of the game, name its module or experiment file with --game.${own ? `\nA file that may name it did not load: ${own}` : ''}`,
  );
}
