import stringWidth from 'string-width';
import { plain, type Style } from './style.ts';

const segmenter = new Intl.Segmenter();

/** In a terminal's columns. Measuring is slow, and ASCII needs none. */
export const widthOf = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text));

/** Fills lines with pieces, none of which is cut. */
function fill(pieces: readonly string[], width: number): string[] {
  const lines = [''];
  let used = 0;
  for (const piece of pieces) {
    if (used > 0 && used + widthOf(piece.trimEnd()) > width) {
      lines.push('');
      used = 0;
    }
    lines[lines.length - 1] += piece;
    used += widthOf(piece);
  }
  return lines.map((line) => line.trimEnd());
}

/** Breaks prose into indented lines, between words, so that a path or a flag stays whole. */
export function wrap(text: string, indent: number, { columns }: Style): string[] {
  return fill(plain(text).split(/(?<= )/), columns - indent).map((line) => ' '.repeat(indent) + line);
}

/** Breaks a name into lines: after a space or a sign if it can, and else between characters. */
export function wrapName(name: string, width: number): string[] {
  const characters = (word: string): string[] => [...segmenter.segment(word)].map(({ segment }) => segment);
  const words = name.split(/(?<=[ ,+*_]|\.(?=\D))/);
  return fill(
    words.flatMap((word) => (widthOf(word) > width ? characters(word) : word)),
    width,
  );
}
