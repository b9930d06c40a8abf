import { resolve } from 'node:path';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import { BUILT_IN_GAMES } from './catalogue.ts';
import { isFile } from './input-files.ts';
import type { ProcessSettings } from './processes/settings.ts';

/** Where a game comes from, as plain JSON: workers load it from this, and batches store it. */
export type GameSource = (
  | { kind: 'built-in'; name: string }
  | { kind: 'module'; path: string }
  | { kind: 'process'; folder: string; settings: ProcessSettings }
  | { kind: 'imported'; files: string[] }
) & {
  /** A folder of data files laid over the game's own. */
  data?: string;
};

/** Reads an experiment's `game` key, whose paths start from `folder`. */
export function resolveGameSource(game: string | ProcessSettings, folder: string): GameSource {
  if (typeof game !== 'string') return { kind: 'process', folder, settings: game };
  if (Object.hasOwn(BUILT_IN_GAMES, game)) return { kind: 'built-in', name: game };
  const path = resolve(folder, game);
  if (/\.[cm]?[jt]s$/.test(game)) {
    if (isFile(path)) return { kind: 'module', path };
    throw new InputError(`there is no module ${path}. Check the path.`);
  }
  if (isFile(path)) {
    const mend = 'To play a program, write "game: { command: [program, arguments…] }" in an experiment file.';
    throw new InputError(`${game} is no .ts, .js or .mjs module. ${mend}`);
  }
  const hint = suggestName(game, Object.keys(BUILT_IN_GAMES));
  throw new InputError(`there is no game "${game}". ${hint} A game of your own is a path, such as ./game.ts.`);
}
