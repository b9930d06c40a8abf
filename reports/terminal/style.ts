import picocolors from 'picocolors';

export type Colors = ReturnType<typeof picocolors.createColors>;

/** How to write to one terminal, pipe or file. */
export interface Style {
  colors: Colors;
  /** The width at which prose is wrapped. */
  columns: number;
}

const WIDEST_PROSE = 110;

export function styleFor(stream: { isTTY?: boolean; columns?: number }): Style {
  const { NO_COLOR, TERM } = process.env;
  return {
    colors: picocolors.createColors(Boolean(stream.isTTY) && !NO_COLOR && TERM !== 'dumb'),
    columns: Math.min(stream.columns || Infinity, WIDEST_PROSE),
  };
}

/** Users' text on one line, with nothing that a terminal would act on. */
export function plain(text: string): string {
  return text.replace(/\s*\n\s*|\t/g, ' ').replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

/** Breaks prose into indented lines. */
export function wrap(text: string, indent: number, { columns }: Style): string[] {
  const lines: string[] = [];
  for (const word of plain(text).split(' ')) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + 1 + word.length <= columns) lines[last] += ` ${word}`;
    else lines.push(' '.repeat(indent) + word);
  }
  return lines;
}

/** Runs of lines, with a blank line between those that are not empty. */
export function joinSections(sections: readonly string[][]): string {
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
