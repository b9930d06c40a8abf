import { resolve } from 'node:path';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import type { ImportRemarks } from '../import/summary.ts';
import type { Variables } from '../secrets/variables.ts';
import { BUILT_IN_GAMES } from './catalogue.ts';
import { isFile } from './input-files.ts';
import type { ProcessSettings } from './processes/settings.ts';

/** Where a game comes from, as plain JSON: workers load it from this, and batches store it. */
export type GameSource = (
  | { kind: 'built-in'; name: string }
  | { kind: 'module'; path: string }
  | { kind: 'process'; folder: string; settings: ProcessSettings }
  | { kind: 'imported'; files: string[]; remarks?: ImportRemarks }
) & {
  /** A folder of data files laid over the game's own. */
  data?: string;
  /** The values of the experiment's `${env:NAME}`, which JSON leaves out. */
  variables?: Variables;
};

/** Reads an experiment's `game` key, whose paths start from `folder`. */
export function resolveGameSource(game: string | ProcessSettings, folder: string): GameSource {
  // A build is run from the user's file alone, so no store holds one.
  if (typeof game !== 'string') return { kind: 'process', folder, settings: { ...game, build: undefined } };
  if (Object.hasOwn(BUILT_IN_GAMES, game)) return { kind: 'built-in', name: game };
  const path = resolve(folder, game);
  if (/\.[cm]?[jt]sx?$/.test(game)) {
    if (isFile(path)) return { kind: 'module', path };
    throw new InputError(`there is no module ${path}. Check the path.`);
  }
  if (isFile(path)) {
    const fix = 'To play a program, write "game: { command: [program, arguments…] }" in an experiment file.';
    throw new InputError(`${game} is no TypeScript or JavaScript module. ${fix}`);
  }
  const hint = suggestName(game, Object.keys(BUILT_IN_GAMES));
  throw new InputError(`there is no game "${game}". ${hint} A game of your own is a path, such as ./game.ts.`);
}
