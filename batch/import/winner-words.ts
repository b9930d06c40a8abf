// What the text of a `winner` cell says by itself, before it is matched with a game's seats.
import { AT_LIMIT, DRAW, FAILURE, plainName, SEAT_WORD, UNFINISHED } from './vocabulary.ts';

const WINS = /^(?:the_)?(?:(?:wins?|winner|victory)_)?(.+?)(?:_(?:wins?|won|victory)(?:_.*)?)?$/;

/** Who is meant, in plain words: "Red team wins on time" is red_team. "Red resigns" stays whole, and so names nobody. */
export const subjectOf = (text: string): string => plainName(text).replace(WINS, '$1');

/** The same without a word such as "player". "B+R" is as Go writes a result. */
export function sideOf(text: string): string {
  if (/^[BW]\+/.test(text)) return text[0] === 'B' ? 'black' : 'white';
  const subject = subjectOf(text).replace(/(?<=\d)_(?:st|nd|rd|th)(?=_|$)/, '');
  const words = subject.split('_').filter((word) => !SEAT_WORD.test(word));
  return words.join('_') || subject;
}

export const isBareNumber = (text: string): boolean => /^[+-]?\d+(?:\.\d+)?$/.test(text);

/** The number in "2", "-1", "2.0", "Player 2 wins" or "mcts (player 2)". */
export function numberIn(text: string): number | undefined {
  if (isBareNumber(text)) return Number(text);
  const digits = /\((?:p|player|seat|agent) ?(\d+)\)/i.exec(text)?.[1] ?? sideOf(text);
  return /^\d+$/.test(digits) ? Number(digits) : undefined;
}

/** Both sides' points, from "1-0" or "3:1". */
export function scoreIn(text: string): [number, number] | undefined {
  const [, first, second] = /^(\d{1,3}) ?[-–:] ?(\d{1,3})$/.exec(text) ?? [];
  return first === undefined ? undefined : [Number(first), Number(second)];
}

export type NoWinner = 'draw' | 'capped' | 'unknown';

export function noWinnerIn(text: string): NoWinner | undefined {
  const name = plainName(text);
  if (/^(?:draw|tie)_/.test(name)) return FAILURE.test(name) ? 'unknown' : 'draw';
  if (DRAW.test(name) || text === '½-½' || text === '=') return 'draw';
  if (AT_LIMIT.test(name)) return 'capped';
  return UNFINISHED.test(name) || /^[*?-]$/.test(text) ? 'unknown' : undefined;
}

export const isSeatless = (text: string): boolean => noWinnerIn(text) !== undefined;

/** A draw, unless a seat goes by that letter. */
export const isDrawLetter = (text: string): boolean => /^[dt]$/i.test(text);
