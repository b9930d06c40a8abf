const MOST_KEPT = 2000;
const LONGEST_KEPT = 2 ** 17;

/** Columns' buffers, kept for the next job, which then need not grow its own. */
export class SpareBuffers {
  private readonly byName = new Map<string, Float64Array>();

  /** Room for at least `length` numbers. What it holds is left over from before. */
  take(name: string, length: number): Float64Array {
    const spare = this.byName.get(name);
    this.byName.delete(name);
    return spare && spare.length >= length ? spare : new Float64Array(length);
  }

  /** Nothing may read the buffer afterwards. */
  keep(name: string, buffer: Float64Array): void {
    if (this.byName.size === MOST_KEPT) this.byName.clear();
    if (buffer.length <= LONGEST_KEPT) this.byName.set(name, buffer);
  }
}
