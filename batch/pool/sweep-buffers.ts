import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const MEGABYTE = 2 ** 20;
/** This holds each kind of sweep to a small share of a thread's time, however large its heap is. */
const WAITING_PER_SWEEPING = 50;

const bufferBytes = (): number => getHeapStatistics().external_memory;

let collector = globalThis.gc;

/** The host is started with one. Any other process has to borrow it from a new context. */
function borrowCollector(): NodeJS.GCFunction {
  setFlagsFromString('--expose-gc');
  const borrowed = runInNewContext('gc');
  setFlagsFromString('--no-expose-gc');
  return borrowed;
}

/** A collection that falls due once buffers have grown by so many bytes. */
class Sweep {
  private leastBytes = bufferBytes();
  private notBefore = 0;

  constructor(
    private readonly growth: number,
    private readonly collect: (collector: NodeJS.GCFunction) => void,
  ) {}

  runIfDue(): void {
    const bytes = bufferBytes();
    const start = performance.now();
    this.leastBytes = Math.min(this.leastBytes, bytes);
    if (bytes - this.leastBytes < this.growth || start < this.notBefore) return;
    collector ??= borrowCollector();
    this.collect(collector);
    this.leastBytes = bufferBytes();
    this.notBefore = start + WAITING_PER_SWEEPING * (performance.now() - start);
  }
}

const SWEEPS = [
  new Sweep(2 * MEGABYTE, (collect) => collect({ type: 'minor' })),
  // Node 20 takes any options to mean a minor collection.
  new Sweep(8 * MEGABYTE, (collect) => collect()),
];

/**
 * Results pass through a thread as buffers, which lie outside its heap. V8 lets 64 MB of spent ones pile up in each
 * thread, and the allocator then keeps that memory. Called between jobs, this has them collected sooner. Never call it
 * where games are played: a forced full collection throws their compiled code away, and halves their speed.
 */
export function sweepBuffers(): void {
  for (const sweep of SWEEPS) sweep.runIfDue();
}
