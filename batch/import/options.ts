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
