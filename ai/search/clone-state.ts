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
