import { countCells, countFinished, type Results } from '../match/results.ts';
import { RunError } from '../run-error.ts';
import { appendResults } from './append.ts';
import type { Store } from './store.ts';
import type { StoreFile } from './store-file.ts';
import { countStored } from './stored-matches.ts';

/** Opening the file has a cost, so results gather for this long, or until there are this many values. */
const FLUSH_AFTER_MS = 1000;
const FLUSH_AT_CELLS = 2_000_000;

/** Streams a batch's results into the store, holding the file only while it writes. */
export class ResultsWriter {
  private waiting: Results[] = [];
  private waitingCells = 0;
  private timer?: NodeJS.Timeout;
  /** The last write that was started. Once one fails, so does every later one. */
  private writing: Promise<void> = Promise.resolve();
  private failure?: { error: unknown };

  /** @param stored How many matches the batch holds already. */
  constructor(
    private readonly file: StoreFile,
    private readonly batchId: number,
    private stored = 0,
  ) {}

  /** Takes results to store soon. It resolves late when the disk is behind, which holds the players back. */
  async add(results: Results): Promise<void> {
    this.waiting.push(results);
    this.waitingCells += countCells(results);
    this.timer ??= setTimeout(() => this.startWrite(), FLUSH_AFTER_MS);
    if (this.waitingCells >= FLUSH_AT_CELLS) {
      await this.writing;
      if (this.waitingCells >= FLUSH_AT_CELLS) this.startWrite();
    }
    if (this.failure) throw this.failure.error;
  }

  /** Resolves once all that was added is stored. */
  async flush(): Promise<void> {
    this.startWrite();
    await this.writing;
    if (this.failure) throw this.failure.error;
  }

  private async append(store: Store, results: Results[]): Promise<void> {
    // A claim keeps other runs off the batch. This holds even where its lock does not, as when the file is deleted.
    if ((await countStored(store, this.batchId)) !== this.stored) {
      throw new RunError(`${this.file.path}: something else changed this batch while it played, so this run stopped.`);
    }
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
        this.waitingCells = 0;
        await this.file.write((store) => this.append(store, results));
      })
      .catch((error: unknown) => {
        this.failure = { error };
      });
  }
}
