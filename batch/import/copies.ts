import { extname } from 'node:path';
import { InputError } from '../../sim/core/input-error.ts';
import type { LogFile } from './log-file.ts';

/**
 * A folder often holds its games twice: as CSV and as JSON, or one by one beside a list of them all. Files of two such kinds
 * with as many games each are refused, since every game would count double.
 */
export function refuseCopies(files: readonly LogFile[]): void {
  const kinds = new Map<string, { path: string; games: number }>();
  for (const { path, isFound, wholeGames } of files) {
    if (!isFound || wholeGames === 0) continue;
    const kind = `${extname(path)} ${wholeGames > 1}`;
    kinds.set(kind, { path: kinds.get(kind)?.path ?? path, games: (kinds.get(kind)?.games ?? 0) + wholeGames });
  }
  const all = [...kinds.values()];
  for (const [at, one] of all.entries()) {
    const other = all.slice(at + 1).find(({ games }) => games === one.games && games > 1);
    if (!other) continue;
    throw new InputError(
      `${other.path}: files like this hold ${one.games} games, and so do those like ${one.path}. If they are the same games, import only one kind of file. If not, pass --separate-files.`,
    );
  }
}
