import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Game } from '../../../sim/core/game.ts';
import { messageOf, RunError } from '../../run/run-error.ts';
import type { Job, JobResult, JobRunner } from '../job.ts';
import type { QueueAddress } from './address.ts';
import { briefly, bullOptions, connect } from './connection.ts';
import { ProblemTimer, RedisHealth } from './health.ts';
import { identityOf, queueNameOf, type Reference } from './identity.ts';
import { answers, type Order, orderOf, readReply, repliesKey } from './messages.ts';
import { Presence } from './presence.ts';

const DEFAULT_TIMEOUT_SECONDS = 600;
const TROUBLE_GRACE_SECONDS = 1;
const WATCH_EVERY_MS = 500;
const REPLY_WAIT_SECONDS = 5;

export interface QueueSettings {
  /** Seconds without Redis, or without any worker, after which the run stops. */
  timeout?: number;
  onWarning?(message: string): void;
}

interface Pending {
  order: Order;
  /** It was not in Redis at the last look, though its reply may have been on the way. */
  wasMissing: boolean;
  settle(outcome: JobResult | Error): void;
}

/**
 * Plays jobs on other machines. Redis may lose a job or deliver it twice: each is sent until it is answered, and only
 * its first answer counts.
 */
export class QueueRunner implements JobRunner {
  readonly jobMilliseconds = 500;
  /** Goes with each job. */
  reference?: Reference;
  private readonly queue: Queue<Order & { reference?: Reference }>;
  private readonly presence: Presence;
  private readonly health: RedisHealth;
  private readonly problem: ProblemTimer;
  private readonly pending = new Map<string, Pending>();
  private readonly watching = setInterval(() => this.watch(), WATCH_EVERY_MS);
  private readonly timeout: number;
  /** Why no job can be played any more. */
  private hopeless?: RunError;
  private jobsSent = 0;
  private isSweeping = false;
  private isClosed = false;

  private constructor(
    private readonly address: QueueAddress,
    private readonly redis: Redis,
    /** A connection of its own, because waiting for a reply blocks it. */
    private readonly listener: Redis,
    game: Game,
    { timeout = DEFAULT_TIMEOUT_SECONDS, onWarning }: QueueSettings,
  ) {
    const identity = identityOf(game);
    this.timeout = timeout;
    this.health = new RedisHealth(address, (error) => {
      this.hopeless ??= error;
    });
    this.queue = new Queue(queueNameOf(identity), {
      ...bullOptions(redis),
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    }).on('error', this.health.failed);
    this.presence = new Presence(redis, this.health, identity, 0, (name, mismatch) =>
      onWarning?.(`The worker ${name} is refused: ${mismatch}.`),
    );
    this.problem = new ProblemTimer(TROUBLE_GRACE_SECONDS, (problem) =>
      onWarning?.(`${problem}. Waiting for up to ${timeout} seconds.`),
    );
  }

  static async open(address: QueueAddress, game: Game, settings: QueueSettings = {}): Promise<QueueRunner> {
    const redis = await connect(address);
    const listener = redis.duplicate().on('error', () => {});
    const runner = new QueueRunner(address, redis, listener, game, settings);
    await briefly(runner.presence.join());
    runner.listen();
    return runner;
  }

  get concurrency(): number {
    return this.presence.partners.reduce((total, { workers }) => total + workers, 0);
  }

  play(job: Job, signal: AbortSignal): Promise<JobResult> {
    signal.throwIfAborted();
    const id = `${this.presence.self.id}-${this.jobsSent++}`;
    const order = orderOf(this.presence.self.id, job);
    return new Promise((resolve, reject) => {
      const cancel = (): void => settle(new RunError('the job was cancelled.'));
      const settle: Pending['settle'] = (outcome) => {
        this.pending.delete(id);
        signal.removeEventListener('abort', cancel);
        if (outcome instanceof Error) reject(signal.aborted ? signal.reason : outcome);
        else resolve(outcome);
      };
      signal.addEventListener('abort', cancel);
      this.pending.set(id, { order, wasMissing: false, settle });
      this.send(id, order);
    });
  }

  /** Jobs that are left in the queue need no removing: workers drop those of a run that has gone. */
  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.watching);
    this.listener.disconnect();
    await briefly(this.presence.leave(), this.redis.del(repliesKey(this.presence.self.id)), this.queue.close());
    this.redis.disconnect();
  }

  /** If this fails, the job is found missing and sent again. */
  private send(jobId: string, order: Order): void {
    this.queue.add('matches', { ...order, reference: this.reference }, { jobId }).catch(this.health.failed);
  }

  private async listen(): Promise<void> {
    while (!this.isClosed) {
      const popped = await this.listener
        .blpopBuffer(repliesKey(this.presence.self.id), REPLY_WAIT_SECONDS)
        .catch((error: unknown) => {
          this.health.failed(error);
          return sleep(WATCH_EVERY_MS, null, { ref: false });
        });
      if (popped) this.receive(popped[1]);
    }
  }

  private receive(reply: Buffer): void {
    try {
      const { job, result } = readReply(reply);
      const pending = this.pending.get(job);
      if (pending && !answers(result, pending.order.matches)) throw new Error('it holds other matches than were sent');
      pending?.settle(result);
    } catch (error) {
      this.fail(`${this.address.shown}: a reply was refused, because ${messageOf(error)}. Check who writes there.`);
    }
  }

  private fail(message: string): void {
    for (const { settle } of this.pending.values()) settle(new RunError(message));
  }

  private watch(): void {
    const { address, presence, health, hopeless } = this;
    if (hopeless) this.fail(hopeless.message);
    const noWorker = `No worker with this game is at ${address.shown}. Start one with: autoplay worker FILE --queue URL`;
    const problem = health.problem ?? (presence.partners.length === 0 ? noWorker : undefined);
    if (this.problem.note(this.pending.size > 0 ? problem : undefined) > this.timeout) {
      this.fail(
        `${problem}. Gave up after ${this.timeout} seconds. The finished matches are stored, and --resume continues.`,
      );
    }
    if (this.isSweeping) return;
    this.isSweeping = true;
    Promise.all([...this.pending].map(([id, pending]) => this.resendIfLost(id, pending).catch(health.failed))).then(
      () => {
        this.isSweeping = false;
      },
    );
  }

  private async resendIfLost(id: string, pending: Pending): Promise<void> {
    const [found, unread] = await Promise.all([
      this.redis.exists(this.queue.toKey(id)),
      this.redis.llen(repliesKey(this.presence.self.id)),
    ]);
    const isMissing = found === 0 && unread === 0 && this.pending.has(id);
    if (isMissing && pending.wasMissing) this.send(id, pending.order);
    pending.wasMissing = isMissing && !pending.wasMissing;
  }
}
