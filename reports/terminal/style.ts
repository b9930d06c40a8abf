import picocolors from 'picocolors';

export type Colors = ReturnType<typeof picocolors.createColors>;

/** How to write to one terminal, pipe or file. */
export interface Style {
  colors: Colors;
  /** The width at which prose is wrapped. */
  columns: number;
  /** The width that a table tries to keep to. */
  width: number;
  /** Whether minor rows and notes are printed too. */
  all: boolean;
}

const WIDEST_PROSE = 110;
const WIDTH_OF_A_LOG = 130;

export function styleFor(stream: { isTTY?: boolean; columns?: number }, all = false): Style {
  const { NO_COLOR, TERM } = process.env;
  return {
    colors: picocolors.createColors(Boolean(stream.isTTY) && !NO_COLOR && TERM !== 'dumb'),
    columns: Math.min(stream.columns || Infinity, WIDEST_PROSE),
    width: stream.columns || WIDTH_OF_A_LOG,
    all,
  };
}

/** Users' text on one line, with nothing that a terminal would act on. */
export function plain(text: string): string {
  return text.replace(/\s*\n\s*|\t/g, ' ').replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

const STATUSES = {
  pass: { mark: '✓', ink: 'green' },
  fail: { mark: '✗', ink: 'red' },
  inconclusive: { mark: '?', ink: 'yellow' },
  error: { mark: '!', ink: 'red' },
  open: { mark: '○', ink: 'reset' },
  skipped: { mark: '-', ink: 'dim' },
  none: { mark: '-', ink: 'reset' },
} as const;

export const markOf = (status: keyof typeof STATUSES): string => STATUSES[status].mark;

export const inkOf = (status: keyof typeof STATUSES, { colors }: Style): Colors['red'] => colors[STATUSES[status].ink];
