import { accessSync, constants } from 'node:fs';
import { InputError } from '../../sim/core/input-error.ts';
import { explainFileFault } from '../../sim/core/text-file.ts';
import { LIMITS } from '../limits.ts';

export interface ReadOptions {
  /** Renames columns: `{ game: 'game_id' }` reads the column game_id as game. */
  map?: Readonly<Record<string, string>>;
  /** A game that reaches this turn with no winner is capped. */
  turnLimit?: number;
  /** Which row to keep, of rows that disagree about one game, turn and seat. By default they are refused. */
  duplicates?: 'first' | 'last';
  /** Takes games in different files as different games, also when their ids are the same. */
  separateFiles?: boolean;
  /** The decimal mark, for files in which 1,234 or 1.234 could be read in two ways. */
  decimal?: 'point' | 'comma';
  /** Stops the import, which stores nothing and rejects with the signal's reason. */
  signal?: AbortSignal;
}

function checkChoice(flag: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new InputError(`${flag} cannot be "${value}". Give ${choices.join(' or ')}.`);
}

/** Refuses what can be refused before a long read begins. */
export function checkOptions(paths: readonly string[], { turnLimit = 1, duplicates, decimal }: ReadOptions): void {
  if (paths.length === 0) throw new InputError('there is nothing to import. Name one or more files.');
  if (!Number.isInteger(turnLimit) || turnLimit < 1 || turnLimit > LIMITS.turns) {
    throw new InputError(`--turn-limit cannot be ${turnLimit}. Give a whole number from 1 to ${LIMITS.turns}.`);
  }
  checkChoice('--duplicates', duplicates, ['first', 'last']);
  checkChoice('--decimal', decimal, ['point', 'comma']);
  for (const path of paths) {
    try {
      accessSync(path, constants.R_OK);
    } catch (error) {
      throw explainFileFault(path, error);
    }
  }
}
