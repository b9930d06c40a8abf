import type { QueueAddress } from './address.ts';
import type { Roster } from './roster.ts';

const SILENCE_WORTH_TELLING_SECONDS = 3;

/** What is wrong with Redis, if it has stopped answering. */
export function redisTrouble({ shown }: QueueAddress, { silentSeconds, refusal }: Roster): string | undefined {
  if (silentSeconds < SILENCE_WORTH_TELLING_SECONDS) return undefined;
  return refusal ? `Redis at ${shown} fails with "${refusal}"` : `Redis at ${shown} does not answer`;
}

/** Tells of each trouble once, when it has lasted long enough to be real, and times how long there has been any. */
export class TroubleWatch {
  private since?: number;
  private told?: string;

  constructor(
    private readonly graceSeconds: number,
    private readonly tell: (trouble: string) => void,
  ) {}

  /** Returns the seconds since there was last no trouble. */
  note(trouble: string | undefined): number {
    if (trouble === undefined) {
      this.since = this.told = undefined;
      return 0;
    }
    this.since ??= performance.now();
    const seconds = (performance.now() - this.since) / 1000;
    if (seconds >= this.graceSeconds && trouble !== this.told) {
      this.told = trouble;
      this.tell(trouble);
    }
    return seconds;
  }
}
