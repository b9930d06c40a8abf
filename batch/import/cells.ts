/** How programs spell a missing value. */
const MISSING = /^(?:NA|N\/A|n\/a|#N\/A|<NA>|NaN|nan|NULL|null|None|undefined|\\N)$/;

/** These are missing too among numbers, but may well be meant among text. */
const NO_NUMBER = /^(?:na|n\/a|n\.a\.|null|none|nil|[-–—?.]|[+-]?(?:nan|inf|infinity|∞)|#[a-z/0]+[!?])$/i;

const SWITCHES: ReadonlyMap<string, number> = new Map([
  ['true', 1],
  ['yes', 1],
  ['false', 0],
  ['no', 0],
]);

const FLAGS: ReadonlyMap<string, number> = new Map([
  ...SWITCHES,
  ...['1', 't', 'y', 'win', 'won'].map((word) => [word, 1] as const),
  ...['0', 'f', 'n', 'loss', 'lose', 'lost', 'draw'].map((word) => [word, 0] as const),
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
  return text.endsWith('0') ? text.replace(/^(\d+)[.,]0{1,2}$/, '$1') : text;
}

/** 1 or 0, for a word that can only be a switch. */
export function switchValue(text: string): number | undefined {
  return SWITCHES.get(text.toLowerCase());
}

/** 1 or 0, in a column that is known to hold a switch. */
export function flagValue(text: string): number | undefined {
  return FLAGS.get(text) ?? FLAGS.get(plainId(text.normalize('NFKC')).toLowerCase());
}

/** What is left of a text when differences that a reader would overlook are taken away. */
export function likenessOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cc}\[[\d;]*m|[\s\p{Cc}\p{Cf}_]|\.$/gu, '');
}

const LONGEST_SHOWN = 60;

/** A cell, for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text);
}
