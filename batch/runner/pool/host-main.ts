// The process that holds the worker threads. A match can take it down without harming the run.
import { setMaxListeners } from 'node:events';
import { writeSync } from 'node:fs';
import { totalmem } from 'node:os';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { messageOf } from '../../run/run-error.ts';
import { hideValues, redact } from '../../secrets/redact.ts';
import { LateFailure } from '../late-failure.ts';
import type { HostReply, HostRequest } from './host.ts';
import type { HostSettings, JobUpdate } from './task.ts';
import { Threads } from './threads.ts';

const WATCH_MEMORY_EVERY_MS = 50;
/** Code, stacks and the young generation lie outside a heap's limit. */
const SPARE_MEGABYTES_PER_THREAD = 256;
const MOST_OF_THE_MACHINE = 0.8;
const MOST_SPENT_BYTES = 8 * 2 ** 20;

// V8 would take a match's records for long-lived, and let each heap grow to several times what it holds. These are set
// here because an unknown flag on the command line is fatal, and V8 may retire them.
setFlagsFromString('--no-allocation-site-pretenuring');
setFlagsFromString('--heap-growing-percent=50');

const settings: HostSettings = JSON.parse(process.argv[2]);
const threads = new Threads(settings);
const running = new Map<number, AbortController>();

/** A plain exit would wait for a thread that is stuck in native code. */
function die(): void {
  process.kill(process.pid, 'SIGKILL');
}

function reply(message: HostReply): void {
  process.send?.(message, (error: Error | null) => error && die());
}

/** Typed arrays ignore the heap's limit, and would grow until the machine swaps. */
function watchMemory(): void {
  const allowed = settings.threads * (settings.megabytes + SPARE_MEGABYTES_PER_THREAD) * 2 ** 20;
  const most = Math.min(allowed, MOST_OF_THE_MACHINE * Math.min(totalmem(), process.constrainedMemory() || Infinity));
  setInterval(() => {
    if (process.memoryUsage.rss() <= most) return;
    writeSync(2, `out of memory: the workers used more than ${Math.round(most / 2 ** 20)} MB\n`);
    die();
  }, WATCH_MEMORY_EVERY_MS);
}

const bufferBytes = (): number => getHeapStatistics().external_memory;

let bytesInUse = bufferBytes();

/**
 * Results pass through the host's main thread as buffers, which lie outside its heap, and V8 would let 64 MB of spent
 * ones pile up. That heap is tiny, so collecting it is quick. Never call this where games are played: a forced
 * collection throws their compiled code away.
 */
function sweepBuffers(): void {
  const bytes = bufferBytes();
  bytesInUse = Math.min(bytesInUse, bytes);
  if (bytes - bytesInUse < MOST_SPENT_BYTES) return;
  globalThis.gc?.();
  bytesInUse = bytes;
}

async function serve({ id, job }: HostRequest): Promise<void> {
  if (!job) return running.get(id)?.abort();
  const { variables } = job.experiment.game;
  if (variables) hideValues(variables);
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  running.set(id, stop);
  try {
    const tell = (update: JobUpdate): unknown =>
      (job.mode !== 'record' || update.type === 'held') && reply({ id, update });
    reply({ id, result: await threads.play(job, stop.signal, tell) });
  } catch (error) {
    reply({ id, failure: redact(messageOf(error)), late: error instanceof LateFailure ? error.late : undefined });
  } finally {
    running.delete(id);
    sweepBuffers();
  }
}

// A terminal signals the whole group, but the run decides when this process ends.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
process.on('disconnect', die).on('message', serve);
watchMemory();
reply('ready');
