// This is what `--dry-run --json` prints and the library returns. Fields are only ever added.

export interface DryRunResult {
  experiment: string;
  dry_run: true;
  game: { name: string; version: string };
  games: {
    /** Under `--against`, of both sides. For a search, its budget. */
    planned: number;
    /** How many of those the store holds, which only `--cache` takes. */
    cached: number;
    /** Under `--resume`: how many the unfinished batch has. */
    resumed?: number;
    /** With the flags as they were given. It counts the sample of the cached ones. */
    to_play: number;
    /** Under `until_decided`: how many it would come to if no gate were ever decided. */
    at_most?: number;
  };
  /** For `to_play`, and for `at_most`. Null until the store has a batch of this game with the same players and turn limit. */
  seconds: number | null;
  seconds_at_most?: number;
  /** What the estimate rests on: the mean of the last such batch. */
  timing: { match_seconds: number; workers: number } | null;
  notes: string[];
}
