import seedrandom from 'seedrandom';

const TWO_TO_32 = 0x1_0000_0000;

/** A seeded stream of random numbers (sfc32). It allocates nothing, and gives the same numbers on every engine. */
export class Random {
  // A typed array, because V8 would box 32-bit words held in plain fields.
  private readonly words = new Int32Array(4);

  /** The stream of one seed and label. Streams with different labels are independent. */
  constructor(seed: number, label: string) {
    // Labelled and terminated, so that no key is a repetition or a prefix of another.
    const keyed = seedrandom.alea(`autoplay/${label}/${seed}\0`);
    for (let word = 0; word < 4; word++) this.words[word] = keyed.int32();
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    const words = this.words;
    const b = words[1];
    const c = words[2];
    const result = (words[0] + b + words[3]) | 0;
    words[0] = b ^ (b >>> 9);
    words[1] = c + (c << 3);
    words[2] = ((c << 21) | (c >>> 11)) + result;
    words[3]++;
    return result;
  }

  /** A number in [0, 1). */
  float(): number {
    return (this.bits() >>> 0) / TWO_TO_32;
  }

  /** A whole number from 0 to `count` - 1. */
  int(count: number): number {
    return Math.floor(this.float() * count);
  }

  /** Changes with each draw, so it shows whether some code drew chance. */
  get position(): number {
    return this.words[3];
  }

  /** Puts the items in a random order, in place (Fisher–Yates). */
  shuffle<Item>(items: Item[]): Item[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.int(last + 1);
      const item = items[other];
      items[other] = items[last];
      items[last] = item;
    }
    return items;
  }

  /** Restarts this stream from numbers drawn from `parent`, so that it can be used without moving `parent` further. */
  branchFrom(parent: Random): void {
    for (let word = 0; word < 4; word++) this.words[word] = parent.bits();
  }

  /** Puts this stream at the same point as `source`. */
  copyFrom(source: Random): void {
    this.words.set(source.words);
  }
}

/** The stream of a seat's AI. It is apart from the game's dice, so a change in one AI does not shift them. */
export function seatStream(seed: number, seat: number): Random {
  return new Random(seed, `ai-${seat}`);
}
