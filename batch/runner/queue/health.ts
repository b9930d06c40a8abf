import { messageOf, RunError } from '../../run/run-error.ts';
import type { QueueAddress } from './address.ts';

const SILENCE_WORTH_TELLING_SECONDS = 3;
/** Longer than anything waits before it tries again. */
const REFUSAL_COUNTS_FOR_SECONDS = 3;

/** What a whole server says while it restarts, fails over or is full. Any other refusal would only be repeated. */
const TRANSIENT_REFUSAL =
  /\b(?:LOADING|BUSY|OOM|MISCONF|READONLY|MASTERDOWN|NOREPLICAS|UNBLOCKED|NOAUTH|WRONGPASS|max number of clients)\b/;

/** Whether Redis answered with this error, as opposed to not answering. */
export const isRefusal = (error: unknown): boolean => error instanceof Error && error.name === 'ReplyError';

export function explainRefusal({ shown }: Pick<QueueAddress, 'shown'>, error: unknown): RunError {
  const said = messageOf(error).replace(/ script: \w+, on .*|\.$/s, '');
  if (/^(?:CROSSSLOT|MOVED|CLUSTERDOWN)|cluster mode/.test(said)) {
    return new RunError(`--queue: ${shown} is a Redis Cluster, which autoplay cannot use. Name a single Redis server.`);
  }
  const fix = /NOPERM|ACL|can't (?:run|access)/.test(said)
    ? 'Give its user the permissions ~autoplay:* +@all -@dangerous.'
    : 'Fix that on the server, or name another.';
  return new RunError(`--queue: Redis at ${shown} refuses the queue's commands: "${said}". ${fix}`);
}

/** Whether Redis answers, and what it refuses. */
export class RedisHealth {
  private lastHeard = performance.now();
  private refusal?: { message: string; at: number };

  /** @param onFatal Told of a refusal that waiting will not end. */
  constructor(
    private readonly address: QueueAddress,
    private readonly onFatal: (error: RunError) => void,
  ) {}

  heard(): void {
    this.lastHeard = performance.now();
  }

  /** Takes any command's error. A lost connection needs no note, since it shows as silence. */
  readonly failed = (error: unknown): void => {
    if (!isRefusal(error)) return;
    // Cut to its first sentence, so that a script's refusal and a plain command's are one problem.
    const [message] = messageOf(error).split(/\.(?: |$)/);
    if (TRANSIENT_REFUSAL.test(messageOf(error))) this.refusal = { message, at: performance.now() };
    else this.onFatal(explainRefusal(this.address, error));
  };

  /** What is wrong now, if anything is. */
  get problem(): string | undefined {
    const { address, refusal, lastHeard } = this;
    const secondsSince = (time: number): number => (performance.now() - time) / 1000;
    if (refusal && secondsSince(refusal.at) < REFUSAL_COUNTS_FOR_SECONDS) {
      return `Redis at ${address.shown} fails with "${refusal.message}"`;
    }
    if (secondsSince(lastHeard) < SILENCE_WORTH_TELLING_SECONDS) return undefined;
    return `Redis at ${address.shown} does not answer`;
  }
}

/** Tells of each problem once, when it has lasted long enough to be real, and times how long there has been any. */
export class ProblemTimer {
  private since?: number;
  private told?: string;

  constructor(
    private readonly graceSeconds: number,
    private readonly tell: (problem: string) => void,
  ) {}

  /** Returns the seconds since there was last no problem. */
  note(problem: string | undefined): number {
    if (problem === undefined) {
      this.since = this.told = undefined;
      return 0;
    }
    this.since ??= performance.now();
    const seconds = (performance.now() - this.since) / 1000;
    if (seconds >= this.graceSeconds && problem !== this.told) {
      this.told = problem;
      this.tell(problem);
    }
    return seconds;
  }
}
