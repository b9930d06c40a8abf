import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { sweepBuffers } from '../../../batch/pool/sweep-buffers.ts';

test('a sweep frees spent buffers, keeps those in use, and leaves no collector exposed', async () => {
  const kept = new Uint8Array(2 ** 20).fill(7);
  const spent = new WeakRef(new ArrayBuffer(20 * 2 ** 20));
  // A WeakRef holds its target until the current task ends.
  await new Promise(setImmediate);
  sweepBuffers();
  expect(spent.deref()).toBeUndefined();
  expect(kept.at(-1)).toBe(7);
  expect(runInNewContext('typeof gc')).toBe('undefined');
});
