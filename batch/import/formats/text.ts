import { encodingOf, lineAt } from '../../../sim/core/text-file.ts';
import { LIMITS } from '../../limits.ts';
import type { Table } from '../table.ts';
import type { Bytes } from './bytes.ts';

/** A file's text in pieces, each of whole lines that end in LF. */
export type Text = AsyncIterable<string>;

async function* decoded({ signature, all }: Bytes): AsyncGenerator<string> {
  const decoder = new TextDecoder(encodingOf(signature));
  let heldBack = '';
  for await (const bytes of all) {
    const text = heldBack + decoder.decode(bytes, { stream: true });
    // The LF of a CRLF may come with the next piece.
    heldBack = text.endsWith('\r') ? '\r' : '';
    yield (heldBack ? text.slice(0, -1) : text).replace(/\r\n?/g, '\n');
  }
  yield decoder.decode();
}

function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export async function* textOf(bytes: Bytes, table: Table): Text {
  let line = 1;
  let unfinished = '';
  for await (const text of decoded(bytes)) {
    const unreadable = text.search(/[\0\uFFFD]/);
    if (unreadable >= 0) {
      throw table.fault(line + lineAt(text, unreadable) - 1, 'this is not UTF-8 text. Save the file as UTF-8.');
    }
    const end = text.lastIndexOf('\n') + 1;
    if (unfinished.length + (end > 0 ? text.indexOf('\n') : text.length) > LIMITS.telemetryLineLength) {
      throw table.fault(line, `this line is over ${LIMITS.telemetryLineLength} characters, which is the limit.`);
    }
    if (end > 0) yield unfinished + text.slice(0, end);
    unfinished = end > 0 ? text.slice(end) : unfinished + text;
    line += countLineEnds(text);
  }
  if (unfinished) yield `${unfinished}\n`;
}

/** Calls `read` with each line that is not blank, trimmed. */
export async function eachLine(text: Text, table: Table, read: (text: string, line: number) => void): Promise<void> {
  let line = 0;
  for await (const piece of text) {
    for (const untrimmed of piece.slice(0, -1).split('\n')) {
      line++;
      const trimmed = untrimmed.trim();
      if (trimmed !== '') read(trimmed, line);
    }
    await table.stage.keepUp();
  }
}

/** Whether a line is a comment, or the fence of a Markdown block that the file was pasted from. */
export function isComment(text: string): boolean {
  return /^(?:#|\/\/|```)/.test(text);
}
