import { countBytes, countFinished, type Results } from '../match/results.ts';
import { RunError } from '../run/run-error.ts';
import { appendResults } from './append.ts';
import type { Store } from './store.ts';
import type { StoreFile } from './store-file.ts';
import { countStored } from './stored-matches.ts';

/** Each write ends by compressing the ends of the tables again, so results gather for many times as long as one takes. */
const GATHERING_PER_WRITING = 20;
const LEAST_GATHERING_MS = 1000;
const MOST_GATHERING_MS = 5000;
/** Either of these starts a write early, which bounds the memory. */
const MOST_BYTES = 32 * 2 ** 20;
const MOST_MATCHES = 5000;
/** With more threads, this one would spin while it waits for them. With more buffered groups, memory would grow. */
const WRITE_SETTINGS = 'SET threads = 1; SET write_buffer_row_group_count = 1';

/** Streams a batch's results into the store, holding the file only while it writes. */
export class ResultsWriter {
  private waiting: Results[] = [];
  private waitingBytes = 0;
  private waitingMatches = 0;
  private gatheringMs = LEAST_GATHERING_MS;
  private timer?: NodeJS.Timeout;
  /** The last write that was started. Once one fails, so does every later one. */
  private writing: Promise<void> = Promise.resolve();
  private failure?: { error: unknown };

  /**
   * @param stored How many matches the batch holds already.
   * @param withEachWrite Stores whatever else there is, while the file is open anyway.
   */
  constructor(
    private readonly file: StoreFile,
    private readonly batchId: number,
    private stored = 0,
    private readonly withEachWrite?: (store: Store) => Promise<void>,
  ) {}

  /** Allows for matches that this run has copied into the batch. */
  countOthers(count: number): void {
    this.stored += count;
  }

  /** Takes results to store soon. It resolves late when the disk is behind, which holds the players back. */
  async add(results: Results): Promise<void> {
    this.waiting.push(results);
    this.waitingBytes += countBytes(results);
    this.waitingMatches += countFinished(results);
    this.timer ??= setTimeout(() => this.startWrite(), this.gatheringMs);
    if (this.isFull()) {
      await this.writing;
      if (this.isFull()) this.startWrite();
    }
    if (this.failure) throw this.failure.error;
  }

  /** Resolves once all that was added is stored. */
  async flush(): Promise<void> {
    this.startWrite();
    await this.writing;
    if (this.failure) throw this.failure.error;
  }

  private isFull(): boolean {
    return this.waitingBytes >= MOST_BYTES || this.waitingMatches >= MOST_MATCHES;
  }

  private async append(store: Store, results: Results[]): Promise<void> {
    // A claim keeps other runs off the batch. This holds even where its lock does not, as when the file is deleted.
    if ((await countStored(store, this.batchId)) !== this.stored) {
      throw new RunError(`${this.file.path}: something else changed this batch while it played, so this run stopped.`);
    }
    await this.withEachWrite?.(store);
    await appendResults(store, this.batchId, results);
    for (const some of results) this.stored += countFinished(some);
  }

  private startWrite(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.writing = this.writing
      .then(async () => {
        if (this.failure || this.waiting.length === 0) return;
        const results = this.waiting;
        this.waiting = [];
        this.waitingBytes = this.waitingMatches = 0;
        const start = performance.now();
        await this.file.write((store) => this.append(store, results), WRITE_SETTINGS);
        const fitting = GATHERING_PER_WRITING * (performance.now() - start);
        this.gatheringMs = Math.max(LEAST_GATHERING_MS, Math.min(fitting, MOST_GATHERING_MS));
      })
      .catch((error: unknown) => {
        this.failure = { error };
      });
  }
}
