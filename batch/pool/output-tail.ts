const TAIL_LENGTH = 4000;

/** Keeps the end of what this worker's game prints, which must not reach stdout, where results go. */
export class OutputTail {
  private text = '';

  constructor(overhear?: (text: string) => void) {
    const write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      const text = typeof chunk === 'string' ? chunk : Buffer.from(chunk).toString();
      overhear?.(text);
      this.text += text;
      if (this.text.length > 2 * TAIL_LENGTH) this.text = this.text.slice(-TAIL_LENGTH);
      const whenWritten = rest.at(-1);
      if (typeof whenWritten === 'function') whenWritten();
      return true;
    };
    process.stdout.write = write;
    process.stderr.write = write;
  }

  /** What was printed since the last call. */
  take(): string {
    const tail = this.text.slice(-TAIL_LENGTH);
    this.text = '';
    return tail;
  }
}
