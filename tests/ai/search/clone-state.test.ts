import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cloneState } from '../../../ai/search/clone-state.ts';

function objectsIn(value, found = new Set()) {
  if (typeof value !== 'object' || value === null || found.has(value)) return found;
  found.add(value);
  const parts = value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  for (const part of parts) objectsIn(part, found);
  return found;
}

test('a copy equals its original and shares no object with it', () => {
  const anything = fc.anything({
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withNullPrototype: true,
    withDate: true,
    withBigInt: true,
  });
  fc.assert(
    fc.property(anything, (state) => {
      const copy = cloneState(state);
      expect(copy).toEqual(state);
      const originals = objectsIn(state);
      expect([...objectsIn(copy)].filter((part) => originals.has(part))).toEqual([]);
    }),
  );
});

test('classes, cycles and two references to one object are kept', () => {
  class Unit {
    hit() {
      this.health--;
    }
  }
  const unit = Object.assign(new Unit(), { health: 3 });
  const state = { units: [unit], selected: unit, bytes: Buffer.from([1]) };
  unit.world = state;
  const copy = cloneState(state);
  copy.selected.hit();
  copy.bytes[0] = 9;
  expect([copy.units[0].health, unit.health, state.bytes[0]]).toEqual([2, 3, 1]);
  expect(copy.selected.world).toBe(copy);
});
