import type { RecordedEvent } from './record.ts';

/** A value's JSON and a comma, as UTF-8 in words of four bytes, which are quicker to copy. */
interface Piece {
  words: Int32Array;
  bytes: number;
}

const [OPEN, CLOSE, COMMA] = Buffer.from('[],');
/** Brackets, a comma, and five numbers with theirs. The longest that JavaScript prints has 25 characters. */
const MOST_BYTES_BESIDE_TEXTS = 8 + 5 * 28;
const MOST_TEXTS_KEPT = 10_000;
const LONGEST_TEXT_KEPT = 200;

function pieceOf(value: string | number | null): Piece {
  const text = Buffer.from(`${JSON.stringify(value)},`);
  const words = new Int32Array(Math.ceil(text.length / 4));
  new Uint8Array(words.buffer).set(text);
  return { words, bytes: text.length };
}

const NULL = pieceOf(null);
const smallNumbers: (Piece | undefined)[] = new Array(10_000).fill(undefined);
const texts = new Map<string, Piece>();
let output = new DataView(new ArrayBuffer(2 ** 16));

function textPiece(text: string | undefined): Piece {
  if (text === undefined) return NULL;
  let piece = texts.get(text);
  if (!piece) {
    piece = pieceOf(text);
    if (texts.size === MOST_TEXTS_KEPT) texts.clear();
    if (text.length <= LONGEST_TEXT_KEPT) texts.set(text, piece);
  }
  return piece;
}

/** This and `putNumber` give the position after what they wrote. */
function put(view: DataView, at: number, { words, bytes }: Piece): number {
  for (let word = 0; word < words.length; word++) view.setInt32(at + 4 * word, words[word], true);
  return at + bytes;
}

function putNumber(view: DataView, at: number, value: number | undefined): number {
  if (value === undefined) return put(view, at, NULL);
  const whole = value | 0;
  if (whole === value && whole >= 0 && whole < smallNumbers.length) {
    smallNumbers[whole] ??= pieceOf(whole);
    return put(view, at, smallNumbers[whole]);
  }
  const digits = JSON.stringify(value);
  for (let index = 0; index < digits.length; index++) view.setUint8(at + index, digits.charCodeAt(index));
  view.setUint8(at + digits.length, COMMA);
  return at + digits.length + 1;
}

function enlarge(bytes: number): DataView<ArrayBuffer> {
  const larger = new Uint8Array(bytes);
  larger.set(new Uint8Array(output.buffer));
  output = new DataView(larger.buffer);
  return output;
}

/**
 * The UTF-8 that `JSON.stringify` gives for the events as lists of their fields, several times sooner, since their
 * values repeat. The next call overwrites it.
 */
export function eventsJson(events: readonly RecordedEvent[]): Uint8Array {
  let view = output;
  let room = view.byteLength;
  let at = 1;
  view.setUint8(0, OPEN);
  for (let index = 0; index < events.length; index++) {
    const event = events[index];
    const kind = textPiece(event.kind);
    const name = textPiece(event.name);
    const place = textPiece(event.place);
    const needed = at + kind.bytes + name.bytes + place.bytes + MOST_BYTES_BESIDE_TEXTS;
    if (needed > room) {
      room = 2 * needed;
      view = enlarge(room);
    }
    view.setUint8(at, OPEN);
    at = putNumber(view, at + 1, event.turn);
    at = putNumber(view, at, event.seat);
    at = put(view, at, kind);
    at = put(view, at, name);
    at = putNumber(view, at, event.value);
    at = putNumber(view, at, event.x);
    at = putNumber(view, at, event.y);
    at = put(view, at, place);
    view.setUint8(at - 1, CLOSE);
    view.setUint8(at++, COMMA);
  }
  if (events.length === 0) at++;
  view.setUint8(at - 1, CLOSE);
  return new Uint8Array(view.buffer, 0, at);
}
