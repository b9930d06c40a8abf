import { resolve } from 'node:path';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import { BUILT_IN_GAMES } from './catalogue.ts';

/** Where a game comes from, as plain JSON: workers load it from this, and batches store it. */
export type GameSource = (
  | { kind: 'built-in'; name: string }
  | { kind: 'module'; path: string }
  | { kind: 'imported'; files: string[] }
) & {
  /** A folder of data files laid over the game's own. */
  data?: string;
};

/** Reads an experiment's `game` key, whose paths start from `folder`. */
export function resolveGameSource(game: string, folder: string): GameSource {
  if (Object.hasOwn(BUILT_IN_GAMES, game)) return { kind: 'built-in', name: game };
  if (/\.[cm]?[jt]s$/.test(game)) return { kind: 'module', path: resolve(folder, game) };
  throw new InputError(`there is no game "${game}". ${suggestName(game, Object.keys(BUILT_IN_GAMES))}`);
}
