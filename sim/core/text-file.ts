import { chmodSync, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { InputError } from './input-error.ts';

const FILE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  ENOTDIR: 'a part of this path is a file, not a folder. Check the path.',
  EISDIR: 'this is a folder. Name a file.',
  EEXIST: 'a file stands where a folder is needed. Choose another path.',
  EACCES: 'permission is denied. Change its permissions, or choose another path.',
  EPERM: 'permission is denied. Change its permissions, or choose another path.',
  EROFS: 'the file system is read-only. Choose another path.',
  ENOSPC: 'the disk is full. Free some space, or choose another path.',
  ENAMETOOLONG: 'the name is too long. Choose a shorter one.',
};

/** Turns a file system's refusal into an InputError. Any other error comes back as it is. */
export function explainFileFault(path: string, error: unknown): unknown {
  const fault = FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''];
  return fault ? new InputError(`${path}: ${fault}`) : error;
}

/** The encoding that a file's byte-order mark names. Without one, it is UTF-8. */
export function encodingOf(firstBytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (firstBytes[0] === 0xff && firstBytes[1] === 0xfe) return 'utf-16le';
  if (firstBytes[0] === 0xfe && firstBytes[1] === 0xff) return 'utf-16be';
  return 'utf-8';
}

/** Whether a U+FFFD in the text stands for bytes that could not be read. It may also have been saved as such. */
export function isGarbled(text: string, bytes: Uint8Array, encoding: string): boolean {
  if (!text.includes('\uFFFD')) return false;
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return false;
  } catch {
    return true;
  }
}

export function readBytes(path: string, maxBytes: number): Buffer {
  try {
    const { size } = statSync(path);
    if (size > maxBytes) throw new InputError(`${path}: it holds ${size} bytes, and the limit is ${maxBytes}.`);
    return readFileSync(path);
  } catch (error) {
    throw explainFileFault(path, error);
  }
}

/** Reads a text file of at most `maxBytes`, without its byte-order mark, and with every line ending in LF. */
export function readTextFile(path: string, maxBytes: number): string {
  const bytes = readBytes(path, maxBytes);
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
  const unreadable = text.search(isGarbled(text, bytes, encoding) ? /[\0\uFFFD]/ : /\0/);
  if (unreadable >= 0) {
    throw new InputError(`${path}:${lineAt(text, unreadable)}: this is not UTF-8 text. Save the file as UTF-8.`);
  }
  return text;
}

/** Writes a file whole or not at all, and keeps its permissions. The path must not be a link. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, content);
    if (existsSync(path)) chmodSync(draft, statSync(path).mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The line, from 1, that holds an offset. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
