import { extname } from 'node:path';
import type { DataEdit } from '../game.ts';
import { InputError } from '../input-error.ts';
import type { KnobValue } from '../knobs.ts';
import { encodingOf, isGarbled, readBytes } from '../text-file.ts';
import { readCsv } from './csv.ts';
import { readJson } from './json.ts';
import { readToml } from './toml.ts';
import type { Literal, Reading } from './tree.ts';
import { readYaml } from './yaml.ts';

export const MOST_DATA_FILE_BYTES = 16_000_000;

const LINE_END = /\r\n?|\n/;

const FORMATS: Readonly<Record<string, (reading: Reading) => unknown>> = {
  '.json': readJson,
  '.jsonc': readJson,
  '.yaml': readYaml,
  '.yml': readYaml,
  '.toml': readToml,
  '.csv': readCsv,
  '.tsv': readCsv,
};

/** Hidden files are an editor's or a tool's, and hold no numbers of the game. */
export const isDataFile = (name: string): boolean => extname(name).toLowerCase() in FORMATS && !/(^|\/)\./.test(name);

/** A file's path from its folder as the start of a dotted name: `units/melee.csv` is `units.melee`. */
export const keysOfName = (name: string): string[] => name.slice(0, -extname(name).length).split('/');

export interface TextOptions {
  decimal?: Reading['decimal'];
  /** For files with no byte-order mark. By default, UTF-8. */
  encoding?: string;
}

export type Changes = ReadonlyMap<Literal, KnobValue>;

/** One data file: its tree, and its bytes with any of its values changed. */
export class DataFile implements Reading {
  readonly bytes: Uint8Array;
  /** As it was saved, but without a byte-order mark. */
  readonly text: string;
  /** Whether some bytes could not be read, and stand as U+FFFD in the text. */
  readonly isGarbled: boolean;
  readonly root: unknown;
  readonly decimal: Reading['decimal'];
  /** What is read in a way that may surprise, with the first offset of each. */
  readonly remarks = new Map<string, number>();
  private readonly encoding: string;
  private readonly markLength: number;

  constructor(
    readonly path: string,
    options: TextOptions = {},
  ) {
    const bytes = readBytes(path, MOST_DATA_FILE_BYTES);
    this.bytes = bytes;
    const marked = encodingOf(bytes);
    this.markLength = marked === 'utf-8' ? (bytes.toString('hex', 0, 3) === 'efbbbf' ? 3 : 0) : 2;
    const decoder = new TextDecoder(this.markLength > 0 ? marked : options.encoding);
    this.encoding = decoder.encoding;
    this.decimal = options.decimal;
    // Streaming, because Node otherwise takes windows-1252 for Latin-1.
    this.text = decoder.decode(this.bytes, { stream: true }) + decoder.decode();
    this.isGarbled = isGarbled(this.text, bytes, this.encoding);
    if (this.text.includes('\0')) throw this.encodingFault(this.text.indexOf('\0'));
    try {
      this.root = FORMATS[extname(path).toLowerCase()](this);
    } catch (error) {
      throw error instanceof RangeError ? new InputError(`${path}: it is nested too deeply to be read.`) : error;
    }
  }

  lineAt(offset: number): number {
    return this.text.slice(0, Math.max(0, offset)).split(LINE_END).length;
  }

  placeOf(offset: number): string {
    return `${this.path}:${this.lineAt(offset)}`;
  }

  fault(offset: number, problem: string): InputError {
    return new InputError(`${this.placeOf(offset)}: ${problem}`);
  }

  syntaxFault(offset: number, problem: string): InputError {
    const line = this.text.split(LINE_END)[this.lineAt(offset) - 1];
    if (line.startsWith('```')) return this.fault(offset, 'this is a Markdown fence. Remove it, and the closing one.');
    return this.fault(
      offset,
      problem + (line.includes('\u00A0') ? ' The line has a no-break space: type an ordinary one.' : ''),
    );
  }

  remark(offset: number, text: string): void {
    if (!this.remarks.has(text)) this.remarks.set(text, offset);
  }

  encodingFault(offset = this.text.indexOf('\uFFFD')): InputError {
    const fix = `Save the file as UTF-8. A game of your own may name another under data, as in encoding: ${this.text[offset] === '\0' ? 'utf-16le' : 'windows-1252'}.`;
    return this.fault(offset, `this is not ${this.encoding.toUpperCase()} text. ${fix}`);
  }

  /** The file's bytes, of which only those of the changed values differ. */
  edited(changes: Changes): Uint8Array {
    const byteAt = this.byteFinder();
    const parts: Uint8Array[] = [];
    let kept = 0;
    for (const [{ start, end, spell }, value] of [...changes].sort(([a], [b]) => a.start - b.start)) {
      parts.push(
        this.bytes.subarray(kept, byteAt(start, 'start')),
        this.encoded(spell(value, this.text.slice(start, end))),
      );
      kept = byteAt(end, 'end');
    }
    return Buffer.concat([...parts, this.bytes.subarray(kept)]);
  }

  /** Each line that `edited` changes. */
  changedLines(changes: Changes): DataEdit['lines'] {
    const edited = new TextDecoder(this.encoding).decode(this.edited(changes), { stream: true });
    const [before, after] = [this.text, edited].map((text) => text.split(LINE_END));
    return before.flatMap((from, at) => (from === after[at] ? [] : [{ line: at + 1, from, to: after[at] }]));
  }

  private encoded(ascii: string): Buffer {
    if (!this.encoding.startsWith('utf-16')) return Buffer.from(ascii);
    const wide = Buffer.from(ascii, 'utf16le');
    return this.encoding === 'utf-16be' ? wide.swap16() : wide;
  }

  /**
   * Turns rising offsets in the text into offsets in the bytes. A value lies between two ASCII characters, and the
   * nth of those is the nth ASCII byte, so this holds for bytes that could not be decoded too.
   */
  private byteFinder(): (offset: number, side: 'start' | 'end') => number {
    const { text, bytes, markLength } = this;
    if (this.encoding.startsWith('utf-16')) return (offset) => markLength + 2 * offset;
    let [character, byte] = [0, markLength];
    const skipOthers = (): void => {
      while (bytes[byte] > 0x7f) byte++;
    };
    return (offset, side) => {
      for (; character < offset; character++) {
        const code = text.charCodeAt(character);
        if (code > 0x7f) continue;
        skipOthers();
        if (bytes[byte++] !== code)
          throw this.fault(character, `values cannot be written into ${this.encoding} text. Save the file as UTF-8.`);
      }
      if (side === 'end' && text.charCodeAt(offset - 1) > 0x7f) skipOthers();
      if (side === 'start' && text.charCodeAt(offset) <= 0x7f) skipOthers();
      return byte;
    };
  }
}
