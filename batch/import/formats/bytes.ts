import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';

export interface Peeked<Piece> {
  /** The first pieces. */
  head: Piece[];
  /** All of the pieces, from the first. */
  all: AsyncIterable<Piece>;
}

/** Looks at the first `length` bytes or characters of a stream without using them up, so that a pipe can be read too. */
export async function peek<Piece extends { length: number }>(
  pieces: AsyncIterable<Piece>,
  length: number,
): Promise<Peeked<Piece>> {
  const rest = pieces[Symbol.asyncIterator]();
  const head: Piece[] = [];
  for (let seen = 0; seen < length; ) {
    const { done, value } = await rest.next();
    if (done) break;
    head.push(value);
    seen += value.length;
  }
  async function* all(): AsyncGenerator<Piece> {
    yield* head;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return { head, all: all() };
}

const SIGNATURE_BYTES = 8;

export interface Bytes {
  /** The first few, which tell the format. */
  signature: Buffer;
  all: AsyncIterable<Buffer>;
}

async function withSignature(bytes: AsyncIterable<Buffer>): Promise<Bytes> {
  const { head, all } = await peek(bytes, SIGNATURE_BYTES);
  return { signature: Buffer.concat(head).subarray(0, SIGNATURE_BYTES), all };
}

/** Runs `work` on a file's bytes, which are unpacked first if it is gzipped. */
export async function withBytes<Result>(path: string, work: (bytes: Bytes) => Promise<Result>): Promise<Result> {
  const file = createReadStream(path);
  try {
    const stored = await withSignature(file);
    const isGzipped = stored.signature[0] === 0x1f && stored.signature[1] === 0x8b;
    // A failure reaches us through the last stream, so the callback has nothing to do.
    return await work(isGzipped ? await withSignature(pipeline(stored.all, createGunzip(), () => {})) : stored);
  } finally {
    file.destroy();
  }
}
