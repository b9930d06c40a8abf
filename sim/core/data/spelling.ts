// A new value is written as its file writes such values, since an engine may tell 2 from 2.0, and True from true.
import type { Spelling } from './tree.ts';

/** A number in digits alone, with at least `decimals` of them after the point. Not every parser takes `1e-7`. */
export function inDigits(value: number, decimals: number): string {
  const [mantissa, exponent] = Math.abs(value).toExponential().split('e');
  const digits = mantissa.replace('.', '');
  const point = Number(exponent) + 1;
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  const fraction = (point > 0 ? digits.slice(point) : '0'.repeat(-point) + digits).padEnd(decimals, '0');
  return `${value < 0 ? '-' : ''}${whole}${fraction && `.${fraction}`}`;
}

const RADIXES: Readonly<Record<string, number>> = { '0x': 16, '0o': 8, '0b': 2 };

export const spellNumber: Spelling = (value, old) => {
  const prefix = old.slice(0, 2);
  if (prefix in RADIXES && Number.isInteger(value) && Number(value) >= 0) {
    const digits = Number(value).toString(RADIXES[prefix]);
    return prefix + (/[A-F]/.test(old) ? digits.toUpperCase() : digits);
  }
  const decimals = /\.(\d+)/.exec(old)?.[1].length ?? (/^[-+]?[\d_]+[.e]/i.test(old) ? 1 : 0);
  return inDigits(Number(value), decimals);
};

/** Words for true and false: those of the formats, and those that spreadsheets write in other languages. */
const BOOLEAN_WORDS = [
  ['true', 'false'],
  ['yes', 'no'],
  ['on', 'off'],
  ['wahr', 'falsch'],
  ['vrai', 'faux'],
  ['verdadero', 'falso'],
];

const MEANINGS = new Map(BOOLEAN_WORDS.flatMap((pair) => pair.map((word, at) => [word, at === 0])));

export const booleanOf = (word: string): boolean | undefined => MEANINGS.get(word.toLowerCase());

export const spellBoolean: Spelling = (value, old) => {
  const pair = BOOLEAN_WORDS.find((words) => words.includes(old.toLowerCase())) ?? BOOLEAN_WORDS[0];
  const word = pair[value ? 0 : 1];
  if (old === old.toUpperCase()) return word.toUpperCase();
  return old === old.toLowerCase() ? word : word[0].toUpperCase() + word.slice(1);
};
