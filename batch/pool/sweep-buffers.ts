import { getHeapStatistics } from 'node:v8';

const MOST_SPENT_BYTES = 8 * 2 ** 20;

const bufferBytes = (): number => getHeapStatistics().external_memory;

let bytesInUse = bufferBytes();

/**
 * Results pass through the host's main thread as buffers, which lie outside its heap, and V8 would let 64 MB of spent
 * ones pile up. That heap is tiny, so collecting it is quick. Never call this where games are played: a forced
 * collection throws their compiled code away.
 */
export function sweepBuffers(): void {
  const bytes = bufferBytes();
  bytesInUse = Math.min(bytesInUse, bytes);
  if (bytes - bytesInUse < MOST_SPENT_BYTES) return;
  globalThis.gc?.();
  bytesInUse = bytes;
}
