import { types } from 'node:util';

/**
 * A deep copy of objects, arrays, typed arrays, Maps, Sets and class instances. What is one object in the original is
 * one in the copy. `copies` may name stand-ins for objects that must not be copied.
 * It is many times faster than structuredClone, which also drops prototypes.
 */
export function cloneState<Value>(value: Value, copies = new Map<unknown, unknown>()): Value {
  if (typeof value !== 'object' || value === null) return value;
  return (copies.get(value) ?? cloneObject(value, copies)) as Value;
}

function cloneObject(source: object, copies: Map<unknown, unknown>): object {
  const copy = shallowCopy(source);
  copies.set(source, copy);
  if (Array.isArray(copy)) {
    for (let index = 0; index < copy.length; index++) {
      if (typeof copy[index] === 'object') copy[index] = cloneState(copy[index], copies);
    }
  } else if (source instanceof Map) {
    for (const [key, item] of source) (copy as typeof source).set(cloneState(key, copies), cloneState(item, copies));
  } else if (source instanceof Set) {
    for (const item of source) (copy as typeof source).add(cloneState(item, copies));
  } else if (!ArrayBuffer.isView(copy)) {
    const fields = copy as Record<string, unknown>;
    for (const key of Object.keys(fields)) {
      if (typeof fields[key] === 'object') fields[key] = cloneState(fields[key], copies);
    }
  }
  return copy;
}

/** Maps and Sets come back empty, as their keys may need copying too. */
function shallowCopy(source: object): object {
  if (Array.isArray(source)) return source.slice();
  const prototype = Object.getPrototypeOf(source);
  if (prototype === Object.prototype) return { ...source };
  if (source instanceof Map) return Object.setPrototypeOf(new Map(), prototype);
  if (source instanceof Set) return Object.setPrototypeOf(new Set(), prototype);
  // Not source.slice(): a Buffer's shares its memory.
  if (ArrayBuffer.isView(source)) return Uint8Array.prototype.slice.call(source);
  // These keep their content outside their fields.
  if (types.isDate(source) || types.isRegExp(source) || types.isArrayBuffer(source)) return structuredClone(source);
  return Object.assign(Object.create(prototype), source);
}

/** Which parts of an object are objects too. */
export interface Layout {
  readonly keys: readonly (string | number)[];
  /** For each key. Undefined for a part that holds no objects. */
  readonly parts: readonly (Layout | undefined)[];
}

const FLAT: Layout = { keys: [], parts: [] };

/** The layout of a state in which no object is met twice, and none is a Map or a Set. Undefined for any other. */
export function layoutOf(state: object, seen = new Set<unknown>()): Layout | undefined {
  if (seen.has(state) || state instanceof Map || state instanceof Set) return undefined;
  seen.add(state);
  if (ArrayBuffer.isView(state)) return FLAT;
  const keys: (string | number)[] = [];
  const parts: (Layout | undefined)[] = [];
  for (const key of Array.isArray(state) ? state.keys() : Object.keys(state)) {
    const part = (state as Record<string, unknown>)[key];
    if (typeof part !== 'object' || part === null) continue;
    const layout = layoutOf(part, seen);
    if (!layout) return undefined;
    keys.push(key);
    parts.push(layout === FLAT ? undefined : layout);
  }
  return keys.length === 0 ? FLAT : { keys, parts };
}

/** The same copy as `cloneState`, several times faster, for a state that is copied again and again unchanged. */
export function cloneByLayout<State extends object>(state: State, { keys, parts }: Layout): State {
  if (Array.isArray(state)) {
    const items = state.slice();
    for (let at = 0; at < keys.length; at++)
      items[keys[at] as number] = clonePart(items[keys[at] as number], parts[at]);
    return items as State;
  }
  const fields = shallowCopy(state) as Record<string, object>;
  for (let at = 0; at < keys.length; at++) fields[keys[at]] = clonePart(fields[keys[at]], parts[at]);
  return fields as State;
}

const clonePart = (part: object, layout?: Layout): object => (layout ? cloneByLayout(part, layout) : shallowCopy(part));
