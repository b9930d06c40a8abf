import { createHash } from 'node:crypto';

/** How programs spell a missing value. */
const MISSING = /^(?:NA|N\/A|n\/a|#N\/A|<NA>|NaN|nan|NULL|null|None|undefined|\\N)$/;

/** These are missing too among numbers, but may well be meant among text. */
const NO_NUMBER = /^(?:na|n\/a|n\.a\.|null|none|nil|[-–—?.]|[+-]?(?:nan|inf|infinity|∞)|#[a-z/0]+[!?])$/i;

const BOOLEANS: ReadonlyMap<string, number> = new Map([
  ['true', 1],
  ['yes', 1],
  ['false', 0],
  ['no', 0],
]);

/** What `won` holds beside 1 and 0, which may only mean "not yet". */
export const DRAWN = 0.5;
export const LOST = -1;

const FLAGS: ReadonlyMap<string, number> = new Map([
  ...BOOLEANS,
  ...['1', 't', 'y', 'w', 'win', 'won', 'winner', 'victory', 'success'].map((word) => [word, 1] as const),
  ...['0', 'f', 'n'].map((word) => [word, 0] as const),
  ...['l', 'loss', 'lose', 'lost', 'loser', 'defeat', 'death', 'died', 'dead', 'failure', 'failed'].map(
    (word) => [word, LOST] as const,
  ),
  ...['d', 'draw', 'drawn', 'tie', 'tied', '1/2', '½'].map((word) => [word, DRAWN] as const),
]);

export function isMissing(text: string): boolean {
  return text === '' || MISSING.test(text);
}

export function isMissingNumber(text: string): boolean {
  return isMissing(text) || NO_NUMBER.test(text);
}

/** Text as it is stored: trimmed, with one spelling for each accented letter and for a space. */
export function tidy(cell: string | undefined): string {
  const text = cell?.trim() ?? '';
  return /[^ -~]/.test(text) ? text.normalize().replaceAll('\u00A0', ' ') : text;
}

/** An id without the ".0" that a data frame adds to whole numbers. */
export function plainId(text: string): string {
  const hasZeros = text.endsWith('0') && (text.includes('.') || text.includes(','));
  return hasZeros ? text.replace(/^(\d+)[.,]0{1,2}$/, '$1') : text;
}

/** 1 or 0, for a word that can only be a boolean. */
export function booleanValue(text: string): number | undefined {
  return BOOLEANS.get(text.toLowerCase());
}

/** 1, 0, `DRAWN` or `LOST`, in a column that is known to hold a boolean or a result. */
export function flagValue(text: string): number | undefined {
  return (
    FLAGS.get(text) ??
    FLAGS.get(
      plainId(text.normalize('NFKC'))
        .toLowerCase()
        .replace(/_game$/, ''),
    )
  );
}

/** What is left of a text when differences that a reader would overlook are taken away. */
export function likenessOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cc}\[[\d;]*m|[\s\p{Cc}\p{Cf}_]|\.$/gu, '');
}

/** A number of 48 bits that stands for some cells. */
export function hashOf(cells: readonly unknown[]): number {
  return createHash('sha1').update(JSON.stringify(cells)).digest().readUIntBE(0, 6);
}

const LONGEST_SHOWN = 60;

/** A cell, for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text);
}

/** Orders ids so that game2 comes before game10. */
export function compareIds(a: string, b: string): number {
  const padded = (id: string): string => id.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
  const [x, y] = padded(a) === padded(b) ? [a, b] : [padded(a), padded(b)];
  return x < y ? -1 : Number(x > y);
}
