import { rmSync } from 'node:fs';
import { RunError } from '../run/run-error.ts';
import type { Batch } from './batches.ts';
import { lockHolder } from './faults.ts';
import { sqlText } from './sql-text.ts';
import { Store } from './store.ts';
import type { StoreFile } from './store-file.ts';

/** The system's locks keep only other processes out. */
const heldHere = new Set<string>();

/**
 * The sole right to change a batch. It is an empty database that is kept open, since DuckDB's file lock is the one
 * that Node can reach on every system, and it ends with its process however that ends.
 */
export class Claim {
  private constructor(
    private readonly path: string,
    private readonly keeper: Store,
  ) {}

  /** Call it while writing to `file`, so that two never race for one claim. */
  static async take(file: StoreFile, batch: Batch): Promise<Claim> {
    const path = `${file.realPath}.${batch.id}.lock`;
    const refusal = (holder: string): RunError =>
      new RunError(`${file.path}: ${batch.name} is being played by ${holder}. Let that run finish, or stop it first.`);
    if (heldHere.has(path)) throw refusal('this process');

    const keeper = await Store.start();
    const open = (): Promise<void> => keeper.run(`ATTACH ${sqlText(path)} AS claim (TYPE duckdb)`);
    try {
      await open().catch((error: unknown) => {
        const holder = lockHolder(error);
        if (holder) throw refusal(holder);
        // A run was killed while it made this file.
        rmSync(path, { force: true });
        return open();
      });
    } catch (error) {
      keeper.close();
      throw error;
    }
    heldHere.add(path);
    return new Claim(path, keeper);
  }

  release(): void {
    this.keeper.close();
    rmSync(this.path, { force: true });
    heldHere.delete(this.path);
  }
}
