import { encodingOf, lineAt } from '../../../sim/core/text-file.ts';
import { type LogFile, NotALog } from '../log-file.ts';
import type { Bytes } from './bytes.ts';

/** A file's text in pieces, each of whole lines that end in LF. */
export type Text = AsyncIterable<string>;

const LINE_END = /\r\n?/g;

function encodingFault(text: string, line: number, file: LogFile): Error {
  const at = Math.max(0, text.search(/[\0\uFFFD]/));
  const problem = `this is not ${file.sink.options.encoding ?? 'UTF-8'} text. Save the file as UTF-8, or name its encoding, as in --encoding ${text[at] === '\0' ? 'utf-16le' : 'windows-1252'}.`;
  const fault = file.fault(line + lineAt(text, at) - 1, problem);
  return text.includes('\0\0') ? new NotALog(fault.message) : fault;
}

export async function* decoded({ signature, all }: Bytes, file: LogFile): AsyncGenerator<string> {
  const marked = encodingOf(signature);
  const encoding = marked === 'utf-8' && signature[0] !== 0xef ? file.sink.options.encoding : marked;
  const decoder = new TextDecoder(encoding, { fatal: true });
  let [heldBack, line] = ['', 1];
  const decode = (bytes?: Uint8Array): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      // A piece may begin within a character, which is not the fault.
      const shown = new TextDecoder(encoding).decode(bytes).replace(/^\uFFFD{1,3}(?=.*\uFFFD)/s, '');
      throw encodingFault((heldBack + shown).replace(LINE_END, '\n'), line, file);
    }
  };
  for await (const bytes of all) {
    const saved = heldBack + decode(bytes);
    // The LF of a CRLF may come with the next piece.
    heldBack = saved.endsWith('\r') ? '\r' : '';
    const text = (heldBack ? saved.slice(0, -1) : saved).replace(LINE_END, '\n');
    if (text.includes('\0')) throw encodingFault(text, line, file);
    line += countLineEnds(text);
    yield text;
  }
  yield decode();
}

function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export async function* linesOf(pieces: AsyncIterable<string>, file: LogFile, longest: number): Text {
  let line = 1;
  let unfinished = '';
  for await (const text of pieces) {
    const end = text.lastIndexOf('\n') + 1;
    if (unfinished.length + (end > 0 ? text.indexOf('\n') : text.length) > longest) {
      throw file.fault(
        line,
        `this line is over ${longest} characters, which is the limit. Write each row or game on a line of its own.`,
      );
    }
    if (end > 0) yield unfinished + text.slice(0, end);
    unfinished = end > 0 ? text.slice(end) : unfinished + text;
    line += countLineEnds(text);
  }
  if (unfinished) yield `${unfinished}\n`;
}

/** Calls `read` with each line that is not blank, trimmed. */
export async function eachLine(text: Text, file: LogFile, read: (text: string, line: number) => void): Promise<void> {
  let line = 0;
  for await (const piece of text) {
    for (const untrimmed of piece.slice(0, -1).split('\n')) {
      line++;
      const trimmed = untrimmed.trim();
      if (trimmed !== '') read(trimmed, line);
    }
    await file.sink.keepUp();
  }
}

/** Whether a line is a comment, or the fence of a Markdown block that the file was pasted from. */
export function isComment(text: string): boolean {
  return /^(?:#|\/\/|```)/.test(text);
}
