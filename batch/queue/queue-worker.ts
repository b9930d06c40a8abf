import { type Job as Delivery, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Game } from '../../sim/core/game.ts';
import type { GameSource } from '../games/game-source.ts';
import type { JobRunner } from '../job.ts';
import type { QueueAddress } from './address.ts';
import { briefly, connect } from './connection.ts';
import { identityOf, queueNameOf } from './identity.ts';
import { KEY_PREFIX, orderSchema, repliesKey, writeReply } from './messages.ts';
import { Roster } from './roster.ts';
import { redisTrouble, TroubleWatch } from './trouble.ts';

/** A killed worker's jobs go back to the queue about this soon. One that goes back wrongly costs only time. */
const LOCK_MS = 5000;
const LOOK_FOR_STALLED_EVERY_MS = 1000;
const WATCH_EVERY_MS = 1000;
/** Long enough for a run to list itself again after Redis restarts. */
const RUN_GONE_AFTER_WATCHES = 5;
/** Only the replies to a run that was killed last this long. */
const REPLIES_KEPT_SECONDS = 600;

export interface WorkerSettings {
  game: Game;
  /** Where this machine has the game. Nothing from the queue can name another. */
  source: GameSource;
  runner: JobRunner;
  signal?: AbortSignal;
  onReady?(name: string): void;
  onWarning?(message: string): void;
}

/** A job that is being played. */
interface Shift {
  run: string;
  stop: AbortController;
  watchesWithoutRun: number;
}

class QueueWorker {
  private readonly roster: Roster;
  private readonly shifts = new Set<Shift>();
  private readonly ending = new AbortController();

  constructor(
    private readonly address: QueueAddress,
    private readonly redis: Redis,
    private readonly settings: WorkerSettings,
  ) {
    this.roster = new Roster(redis, identityOf(settings.game), settings.runner.concurrency, (name, mismatch) =>
      settings.onWarning?.(`The run at ${name} refuses this worker: ${mismatch}.`),
    );
  }

  async serve(): Promise<never> {
    const { signal, runner, onReady, onWarning } = this.settings;
    const worker = new Worker(queueNameOf(this.roster.self.identity), (delivery) => this.work(delivery), {
      connection: this.redis,
      prefix: KEY_PREFIX,
      concurrency: runner.concurrency,
      lockDuration: LOCK_MS,
      stalledInterval: LOOK_FOR_STALLED_EVERY_MS,
      runRetryDelay: WATCH_EVERY_MS,
    }).on('error', () => {});
    const trouble = new TroubleWatch(0, (text) => onWarning?.(`${text}. Waiting for it.`));
    const watching = setInterval(() => {
      if (trouble.note(redisTrouble(this.address, this.roster)) === 0) this.dropAbandonedJobs();
    }, WATCH_EVERY_MS);

    await briefly(this.roster.join());
    onReady?.(this.roster.self.name);
    const reason = await firstAbort([this.ending.signal, signal]);
    clearInterval(watching);
    for (const { stop } of this.shifts) stop.abort();
    await briefly(this.roster.leave(), worker.close(true));
    throw reason;
  }

  /** A job that ends without a reply is sent again by its run, if that still wants it. */
  private async work({ id = '', data }: Delivery): Promise<void> {
    const { game, source, runner, onWarning } = this.settings;
    const { data: order } = orderSchema.safeParse(data);
    if (!order) return onWarning?.('Dropped a job that is not a list of matches.');
    if (!(await this.roster.isPresent(order.run))) return;

    const shift: Shift = { run: order.run, stop: new AbortController(), watchesWithoutRun: 0 };
    const identity = { version: game.version, dataDigest: game.dataDigest };
    const job = { experiment: { ...order.experiment, game: source }, identity, matches: order.matches };
    this.shifts.add(shift);
    const result = await runner.play(job, shift.stop.signal).catch((error: unknown) => {
      if (!shift.stop.signal.aborted) this.ending.abort(error);
    });
    this.shifts.delete(shift);
    if (!result) return;
    const key = repliesKey(order.run);
    await Promise.all([this.redis.rpush(key, writeReply(id, result)), this.redis.expire(key, REPLIES_KEPT_SECONDS)]);
  }

  private dropAbandonedJobs(): void {
    for (const shift of this.shifts) {
      shift.watchesWithoutRun = this.roster.partners.some(({ id }) => id === shift.run)
        ? 0
        : shift.watchesWithoutRun + 1;
      if (shift.watchesWithoutRun >= RUN_GONE_AFTER_WATCHES) shift.stop.abort();
    }
  }
}

function firstAbort(signals: (AbortSignal | undefined)[]): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of signals) {
      if (signal?.aborted) resolve(signal.reason);
      signal?.addEventListener('abort', () => resolve(signal.reason), { once: true });
    }
  });
}

/** Plays a queue's jobs for any number of runs. It ends only by rejecting: when told to stop, or unable to play. */
export async function serveQueue(address: QueueAddress, settings: WorkerSettings): Promise<never> {
  const redis = await connect(address);
  try {
    return await new QueueWorker(address, redis, settings).serve();
  } finally {
    redis.disconnect();
  }
}
