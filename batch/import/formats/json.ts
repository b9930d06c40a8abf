import { isObject } from '../../../sim/core/data-files.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { messageOf } from '../../run/run-error.ts';
import { quoted } from '../cells.ts';
import type { LogFile } from '../log-file.ts';
import type { FileFormat } from '../summary.ts';
import { addValue } from './document.ts';
import { NUMBER_MARK } from './flatten.ts';
import { eachLine, isComment, type Text } from './text.ts';

const NEEDS_QUOTES = /[:,[]\s*(?:-?\d{16}|NaN|-?Infinity|\d+\.\d+0\s*[,}\]])/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity|-?\d[\d.eE+-]*/g;
const STRUCTURE = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|null|[{}[\]\n]/g;

/** JSON.parse would round a long id, make version 1.10 into 1.1, and refuse Python's NaN. As text, all come through. */
export function parseJson(json: string, file: LogFile, line: number): unknown {
  const quote = (token: string): string =>
    /^(?:-?\d{16,}|NaN|-?Infinity|\d+\.\d+0)$/.test(token)
      ? `"${JSON.stringify(NUMBER_MARK).slice(1, -1)}${token}"`
      : token;
  try {
    return JSON.parse(NEEDS_QUOTES.test(json) ? json.replace(TOKEN, quote) : json);
  } catch (error) {
    const cause = /,\s*[}\]]/.test(json.replace(TOKEN, '0'))
      ? 'a comma comes before a closing bracket'
      : messageOf(error).replace(/ in JSON.*|, .*/s, '');
    throw file.fault(
      line,
      `${quoted(json.replace(/\s+/g, ' '))} is not a whole JSON object (${cause}). Fix it, or remove it.`,
    );
  }
}

const firstLineOf = (head: string): string =>
  head
    .split('\n')
    .map((line) => line.trim())
    .find((line) => line !== '' && !isComment(line)) ?? '';

export const isJson = (head: string): boolean => /^(?:\{|\[\s*(?:[{[\]]|$))/.test(firstLineOf(head));

/** Cuts text into its outermost objects, whether they stand in an array or one after another, over any number of lines. */
async function eachObject(text: Text, file: LogFile, read: (json: string, line: number) => void): Promise<void> {
  let [depth, arrays, line, firstLine, held] = [0, 0, 1, 1, ''];
  for await (const piece of text) {
    let start = 0;
    for (const { 0: token, index } of piece.matchAll(STRUCTURE)) {
      if (token === '\n') line++;
      else if (token === '{' && depth++ === 0) [start, firstLine] = [index, line];
      else if (token === '}' && depth > 0 && --depth === 0) {
        read(held + piece.slice(start, index + 1), firstLine);
        held = '';
      } else if (depth === 0 && token.length > 1) file.leaveOut('Items of an array that are no objects.', line);
      else if (depth === 0) arrays += Number(token === '[') - Number(token === ']');
    }
    if (depth > 0) held += piece.slice(start);
    if (held.length > LIMITS.jsonDocumentLength) {
      throw file.fault(
        firstLine,
        `this JSON object is over ${LIMITS.jsonDocumentLength} characters, which is the limit. Write its games as an array, or one on each line.`,
      );
    }
    await file.sink.keepUp();
  }
  if (depth > 0) read(held, firstLine);
  if (arrays > 0) file.warn('An array is not closed, so its file may have been cut short.', line - 1);
}

export async function readJson(text: Text, head: string, file: LogFile): Promise<FileFormat> {
  const first = firstLineOf(head);
  const isByLine = /^\{.*\},?$/.test(first) && !/\}\s*\{/.test(first.replace(TOKEN, ''));
  const read = (json: string, line: number): void => {
    const value = parseJson(json, file, line);
    if (!isObject(value))
      throw file.fault(line, `${quoted(json)} is not a whole JSON object. Write one object on each line.`);
    addValue(value, file, line);
  };
  if (!isByLine) {
    await eachObject(text, file, read);
    return 'JSON';
  }
  await eachLine(text, file, (json, line) => {
    if (isComment(json)) file.leaveOut('Comments.', line);
    else read(json.endsWith('},') ? json.slice(0, -1) : json, line);
  });
  return 'JSON Lines';
}
