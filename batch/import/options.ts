import { InputError } from '../../sim/core/input-error.ts';
import { LIMITS } from '../experiment/limits.ts';

export interface ReadOptions {
  /** Renames columns: `{ game: 'game_id' }` reads the column game_id as game. */
  map?: Readonly<Record<string, string>>;
  /** The columns that name each seat's player, the words that mark each seat's columns, or one key that holds the seats. */
  seats?: readonly string[];
  /** The values of `winner` that stand for each seat, in order. A seat's several values have bars between them. */
  winners?: readonly string[];
  /** The values of `winner` that mean a draw. */
  draws?: readonly string[];
  /** The values of `winner` that mean that a game has no result. */
  unfinished?: readonly string[];
  /** Reads only the records that have these values: `{ type: 'result' }`. */
  only?: Readonly<Record<string, string>>;
  /** A game that reaches this turn with no winner is capped. */
  turnLimit?: number;
  /** For rows that disagree about one game: which to keep, or `split` if an id that comes back is a new game. */
  duplicates?: 'first' | 'last' | 'split';
  /** Takes games in different files as different games, also when their ids are the same. */
  separateFiles?: boolean;
  /** The decimal mark, for files in which 1,234 or 1.234 could be read in two ways. */
  decimal?: 'point' | 'comma';
  /** Of text without a byte-order mark, as `TextDecoder` names it. By default, UTF-8. */
  encoding?: string;
  /** The variant that others are compared with. */
  reference?: string;
  /** @internal The files are all parts of one game, as an engine's logs of one match are. */
  isOneGame?: boolean;
  /** Stops the import, which stores nothing and rejects with the signal's reason. */
  signal?: AbortSignal;
}

function checkChoice(flag: string, value: string | undefined, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value)) return;
  throw new InputError(`${flag} cannot be "${value}". Give ${choices.join(' or ')}.`);
}

function checkList(flag: string, items: readonly string[] | undefined): void {
  if (!items || (items.length > 0 && items.length <= LIMITS.seats && new Set(items).size === items.length)) return;
  throw new InputError(`${flag} takes from 1 to ${LIMITS.seats} different names, with commas between them.`);
}

/** Refuses what can be refused before a long read begins. */
export function checkOptions({ turnLimit = 1, duplicates, decimal, encoding, seats, winners }: ReadOptions): void {
  if (!Number.isInteger(turnLimit) || turnLimit < 1 || turnLimit > LIMITS.turns) {
    throw new InputError(`--turn-limit cannot be ${turnLimit}. Give a whole number from 1 to ${LIMITS.turns}.`);
  }
  checkChoice('--duplicates', duplicates, ['first', 'last', 'split']);
  checkChoice('--decimal', decimal, ['point', 'comma']);
  checkList('--seats', seats);
  checkList('--winners', winners);
  try {
    new TextDecoder(encoding);
  } catch {
    throw new InputError(
      `--encoding cannot be "${encoding}". Give a name such as windows-1252, shift_jis or utf-16le.`,
    );
  }
}
