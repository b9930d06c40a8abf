import { setTimeout as sleep } from 'node:timers/promises';
import { type Job as Delivery, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Game } from '../../../sim/core/game.ts';
import type { GameSource } from '../../games/game-source.ts';
import { digestsOf, mismatchIn } from '../../run/reference-matches.ts';
import type { Job, JobResult, JobRunner } from '../job.ts';
import type { QueueAddress } from './address.ts';
import { briefly, bullOptions, connect } from './connection.ts';
import { ProblemTimer, RedisHealth } from './health.ts';
import { identityOf, queueNameOf, type Reference, referenceSchema } from './identity.ts';
import { type Order, orderSchema, repliesKey, writeReply } from './messages.ts';
import { Presence } from './presence.ts';

/** A killed worker's jobs go back to the queue about this soon. One that goes back wrongly costs only time. */
const LOCK_MS = 5000;
const LOOK_FOR_STALLED_EVERY_MS = 1000;
const WATCH_EVERY_MS = 1000;
/** Long enough for a run to list itself again after Redis restarts. */
const RUN_GONE_AFTER_WATCHES = 5;
/** Only the replies to a run that was killed last this long. */
const REPLIES_KEPT_SECONDS = 600;

const deliverySchema = orderSchema.extend({ reference: referenceSchema.optional() });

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

class PatientWorker extends Worker {
  /** While this holds, it leaves the jobs to other workers. */
  standsAside = (): boolean => false;

  protected override async moveToActive(token: string, name?: string): Promise<Delivery> {
    while (this.standsAside() && !this.closing) await sleep(WATCH_EVERY_MS, undefined, { ref: false });
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      // BullMQ would ask again at once, and spin, for as long as Redis refuses.
      await sleep(WATCH_EVERY_MS, undefined, { ref: false });
      throw error;
    }
  }
}

class QueueWorker {
  private readonly health: RedisHealth;
  private readonly presence: Presence;
  private readonly shifts = new Set<Shift>();
  /** By run, whether this machine's game gave that run's reference digests. */
  private readonly verdicts = new Map<string, Promise<boolean>>();
  private readonly ending = new AbortController();

  constructor(
    address: QueueAddress,
    private readonly redis: Redis,
    private readonly settings: WorkerSettings,
  ) {
    this.health = new RedisHealth(address, (error) => this.ending.abort(error));
    this.presence = new Presence(
      redis,
      this.health,
      identityOf(settings.game),
      settings.runner.concurrency,
      (name, mismatch) => settings.onWarning?.(`The run at ${name} refuses this worker: ${mismatch}.`),
    );
  }

  async serve(): Promise<never> {
    const { signal, runner, onReady, onWarning } = this.settings;
    const worker = new PatientWorker(queueNameOf(this.presence.self.identity), (delivery) => this.work(delivery), {
      ...bullOptions(this.redis),
      concurrency: runner.concurrency,
      lockDuration: LOCK_MS,
      stalledInterval: LOOK_FOR_STALLED_EVERY_MS,
      runRetryDelay: WATCH_EVERY_MS,
    })
      .on('error', this.health.failed)
      .on('failed', (_, error) => this.health.failed(error));
    worker.standsAside = () => this.presence.partners.some(({ id }) => id in this.presence.self.mismatches);
    const problem = new ProblemTimer(0, (text) => onWarning?.(`${text}. Waiting for it.`));
    const watching = setInterval(() => {
      if (problem.note(this.health.problem) === 0) this.dropAbandonedJobs();
    }, WATCH_EVERY_MS);

    await briefly(this.presence.join());
    onReady?.(this.presence.self.name);
    const reason = await firstAbort([this.ending.signal, signal]);
    clearInterval(watching);
    for (const { stop } of this.shifts) stop.abort();
    await briefly(this.presence.leave(), worker.close(true));
    throw reason;
  }

  /** A job that ends without a reply is sent again by its run, if that still wants it. */
  private async work({ id = '', data }: Delivery): Promise<void> {
    const { data: delivered } = deliverySchema.safeParse(data);
    if (!delivered) return this.settings.onWarning?.('Dropped a job that is not a list of matches.');
    const { run, reference, ...order } = delivered;
    if (!(await this.presence.isPresent(run))) return;
    if (reference && !this.verdicts.has(run)) this.verdicts.set(run, this.passes(run, reference));
    if (reference && !(await this.verdicts.get(run))) return;
    const result = await this.play(run, order);
    if (!result) return;
    const key = repliesKey(run);
    await Promise.all([this.redis.rpush(key, writeReply(id, result)), this.redis.expire(key, REPLIES_KEPT_SECONDS)]);
  }

  private async passes(run: string, { digests, ...order }: Reference): Promise<boolean> {
    const result = await this.play(run, order);
    if (!result) {
      this.verdicts.delete(run);
      return false;
    }
    const mismatch = mismatchIn(order.matches, digests, digestsOf(result));
    if (!mismatch) return true;
    const reason = `${mismatch} on the worker, so its game uses another data file, package or variable`;
    this.presence.self.mismatches[run] = reason;
    const name = this.presence.partners.find(({ id }) => id === run)?.name;
    this.settings.onWarning?.(`${name ? `The run at ${name}` : 'A run'} refuses this worker: ${reason}.`);
    return false;
  }

  /** Gives nothing if the run or this worker ends first. */
  private async play(run: string, order: Omit<Order, 'run'>): Promise<JobResult | undefined> {
    const { game, source, runner } = this.settings;
    const shift: Shift = { run, stop: new AbortController(), watchesWithoutRun: 0 };
    const identity = { version: game.version, dataDigest: game.dataDigest };
    const job: Job = { ...order, experiment: { ...order.experiment, game: source }, identity };
    this.shifts.add(shift);
    const result = await runner.play(job, shift.stop.signal).catch((error: unknown) => {
      if (!shift.stop.signal.aborted) this.ending.abort(error);
      return undefined;
    });
    this.shifts.delete(shift);
    return result;
  }

  private dropAbandonedJobs(): void {
    for (const shift of this.shifts) {
      shift.watchesWithoutRun = this.presence.partners.some(({ id }) => id === shift.run)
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
