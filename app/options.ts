export interface StoreOptions {
  /** The results database. By default, `.autoplay/results.duckdb`. */
  db?: string;
}

export interface BatchOptions extends StoreOptions {
  /** A batch's name or id, or an experiment's name for its latest batch. By default, the latest of all. */
  batch?: string;
}
