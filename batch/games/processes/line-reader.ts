import { TextDecoder } from 'node:util';
import { encodingOf } from '../../../sim/core/text-file.ts';

/** Cuts a stream of bytes into lines, whichever of LF, CRLF and CR ends them. Blank lines are dropped. */
export class LineReader {
  /** The start of a line that has not ended yet. */
  unfinished = '';
  private decoder?: TextDecoder;

  /** The lines that these bytes complete. */
  take(bytes: Uint8Array): string[] {
    this.decoder ??= new TextDecoder(encodingOf(bytes));
    const lines = this.decoder.decode(bytes, { stream: true }).split(/[\r\n]+/);
    lines[0] = this.unfinished + lines[0];
    this.unfinished = lines.pop() as string;
    return lines.filter((line) => line !== '');
  }

  /** Gives up waiting for the end of the last line, and returns what there is of it. */
  flush(): string {
    const line = this.unfinished;
    this.unfinished = '';
    return line;
  }
}
