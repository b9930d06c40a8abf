/** Larger values are not worth comparing, and one that holds itself has no end. */
const MOST_PARTS = 10_000;
const MOST_DEPTH = 64;

const number = new Float64Array(1);
const numberWords = new Int32Array(number.buffer);

/** A hash of a value's content, in two 32-bit lanes. It is the same on every thread and engine. */
class ContentHash {
  readonly lanes = new Int32Array(2);
  /** Cleared if some of the content could not be read. */
  isWhole = true;
  private readsInstances = false;
  private partsLeft = 0;

  of(value: unknown, readsInstances: boolean): this {
    this.lanes[0] = 0x811c9dc5;
    this.lanes[1] = 0x2545f491;
    this.isWhole = true;
    this.readsInstances = readsInstances;
    this.partsLeft = MOST_PARTS;
    this.add(value, 0);
    return this;
  }

  private mix(word: number): void {
    const { lanes } = this;
    const low = Math.imul(lanes[0] ^ word, 0x9e3779b1);
    const high = Math.imul(lanes[1] + word, 0x85ebca6b);
    lanes[0] = low ^ (low >>> 15);
    lanes[1] = high ^ (high >>> 13);
  }

  /** Each part begins with a tag for its type, or its size, so that different values never give the same words. */
  private add(value: unknown, depth: number): void {
    if (typeof value === 'number') this.addNumber(value);
    else if (typeof value === 'string') this.addText(value);
    else if (typeof value === 'object' && value !== null) this.addObject(value, depth);
    else if (typeof value === 'function' || typeof value === 'symbol') this.isWhole = false;
    else if (typeof value === 'bigint') this.addText(`${value}n`);
    else this.mix(value === true ? -1 : value === false ? -2 : value === null ? -3 : -4);
  }

  private addNumber(value: number): void {
    const isInteger = (value | 0) === value;
    if (!isInteger) number[0] = Number.isNaN(value) ? Infinity : value;
    this.mix(isInteger ? -5 : -6);
    this.mix(isInteger ? value : numberWords[0]);
    if (!isInteger) this.mix(numberWords[1]);
  }

  private addText(text: string): void {
    this.mix(2 * text.length);
    for (let index = 0; index < text.length; index++) this.mix(text.charCodeAt(index));
  }

  private addList(items: ArrayLike<unknown>, depth: number): void {
    this.partsLeft -= items.length;
    this.mix(2 * items.length + 1);
    for (let index = 0; index < items.length; index++) this.add(items[index], depth + 1);
  }

  private addObject(value: object, depth: number): void {
    if (this.partsLeft-- < 0 || depth > MOST_DEPTH) this.isWhole = false;
    else if (Array.isArray(value)) this.addList(value, depth);
    else if (Object.getPrototypeOf(value) === Object.prototype) this.addFields(value, depth);
    else if (ArrayBuffer.isView(value) && 'length' in value) this.addList(value as Int32Array, depth);
    else if (value instanceof Map || value instanceof Set) this.addList([...value], depth);
    else {
      // A Date or a buffer keeps its content outside its fields.
      const hasOnlyFields = Object.prototype.toString.call(value) === '[object Object]';
      this.isWhole &&= this.readsInstances && hasOnlyFields;
      this.addText(hasOnlyFields ? String(value.constructor?.name) : String(JSON.stringify(value)));
      this.addFields(value, depth);
    }
  }

  private addFields(value: object, depth: number): void {
    this.mix(-7);
    for (const key in value) {
      this.addText(key);
      this.add((value as Record<string, unknown>)[key], depth + 1);
    }
    this.mix(-8);
  }
}

const hash = new ContentHash();

/** An id that comes from an action's content, not its place in a list, so it is the same in every sample and thread. */
export function idOf(value: unknown): number {
  return typeof value === 'number' && (value | 0) === value ? value : hash.of(value, true).lanes[0];
}

/**
 * 52 bits that are equal for equal states. Undefined if a state is very large, or holds functions.
 * @param readsInstances Whether instances of classes are known to have no private fields.
 */
export function stateKey(state: unknown, readsInstances: boolean): number | undefined {
  const { lanes, isWhole } = hash.of(state, readsInstances);
  return isWhole ? (lanes[0] >>> 0) + (lanes[1] >>> 12) * 0x1_0000_0000 : undefined;
}
