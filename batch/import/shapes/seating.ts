import type { Source } from './sample.ts';

/** More of anything are seats only if a word such as "player" says so. */
export const MOST_UNNAMED_SEATS = 8;

/** One of a seat's columns. `name` is what is left without the seat's mark, and '' for the column that names its player. */
export interface Owned {
  source: Source;
  name: string;
  /** Its place in a cell that holds a value for each seat. */
  item?: number;
}

export interface SeatColumns {
  /** The word or number that marks it. A position in a list has none. */
  side?: string;
  columns: Owned[];
}

export interface Seating {
  seats: SeatColumns[];
  /** Whether the seats come in order of play, in a fixed order that is none, or in an order that must not be kept. */
  order: 'play' | 'fixed' | 'none';
}
