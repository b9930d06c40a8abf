import { createHash } from 'node:crypto';
import { appendFileSync, closeSync, existsSync, openSync, readFileSync, readSync, realpathSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

function hashOf(path: string): string {
  const hash = createHash('sha256');
  const chunk = Buffer.alloc(2 ** 20);
  const file = openSync(path, 'r');
  try {
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) hash.update(chunk.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return hash.digest('hex');
}

/**
 * The hashes of outputs as they were written, in a file beside the database, since a table has no place for its own.
 * Lines are only added, so that runs side by side lose none.
 */
export class Receipts {
  private readonly file: string;

  constructor(
    db: string,
    private readonly kind: string,
  ) {
    this.file = join(dirname(db), '.autoplay-outputs');
  }

  /** Whether a file is as it was last written. Undefined if it has no receipt. */
  isUnchanged(path: string): boolean | undefined {
    if (!existsSync(this.file)) return undefined;
    const key = this.keyOf(path);
    const lines = readFileSync(this.file, 'utf8').split('\n');
    const hash = lines.findLast((line) => line.startsWith(key))?.slice(key.length);
    return hash ? hash === hashOf(path) : undefined;
  }

  /** Call it before a slow write, so that a file left half written does not count as edited. */
  forget(path: string): void {
    this.append(() => this.keyOf(path));
  }

  record(path: string): void {
    this.append(() => this.keyOf(path) + hashOf(path));
  }

  private keyOf(path: string): string {
    return `${this.kind} ${JSON.stringify(relative(realpathSync(dirname(this.file)), realpathSync(path)))} `;
  }

  private append(line: () => string): void {
    try {
      appendFileSync(this.file, `${line()}\n`);
    } catch {
      // A store in a read-only folder can still be exported.
    }
  }
}
