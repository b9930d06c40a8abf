import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { messageOf } from '../run-error.ts';
import { type Identity, identityMismatch, identitySchema } from './identity.ts';
import { KEY_PREFIX } from './messages.ts';

const BEAT_EVERY_MS = 500;
const GONE_AFTER_MS = 10_000;
const INDEX_KEY = `${KEY_PREFIX}:members`;

const memberSchema = z.object({
  id: z.string(),
  /** Its host and process. */
  name: z.string().regex(/^\P{Cc}*$/u),
  /** How many jobs it plays at once. A run plays none. */
  workers: z.int().min(0).max(LIMITS.workers),
  identity: identitySchema,
});

export type Member = z.infer<typeof memberSchema>;

const memberKey = (id: string): string => `${KEY_PREFIX}:member:${id}`;

function parseMember(text: string): Member[] {
  try {
    return [memberSchema.parse(JSON.parse(text))];
  } catch {
    return [];
  }
}

/** Keeps a run or a worker listed in Redis while it lives, and knows who on the other side is. */
export class Roster {
  readonly self: Member;
  /** For a run, the workers that have its game. For a worker, the runs. */
  partners: Member[] = [];
  /** Why Redis refused the last beat, if it did. */
  refusal?: string;
  private lastHeard = performance.now();
  private timer?: NodeJS.Timeout;
  private hasLeft = false;
  private readonly strangers = new Set<string>();

  /** @param onStranger Told once of each member on the other side whose game differs. */
  constructor(
    private readonly redis: Redis,
    identity: Identity,
    workers: number,
    private readonly onStranger: (name: string, mismatch: string) => void,
  ) {
    this.self = { id: randomUUID(), name: `${hostname()}:${process.pid}`, workers, identity };
  }

  /** How long Redis has gone without answering. */
  get silentSeconds(): number {
    return (performance.now() - this.lastHeard) / 1000;
  }

  /** Resolves after the first beat, and beats on until `leave`. */
  async join(): Promise<void> {
    try {
      await this.beat();
      [this.lastHeard, this.refusal] = [performance.now(), undefined];
    } catch (error) {
      this.refusal = messageOf(error);
    }
    if (!this.hasLeft) this.timer = setTimeout(() => this.join(), BEAT_EVERY_MS);
  }

  async isPresent(id: string): Promise<boolean> {
    return this.partners.some((partner) => partner.id === id) || (await this.redis.exists(memberKey(id))) === 1;
  }

  leave(): Promise<unknown> {
    this.hasLeft = true;
    clearTimeout(this.timer);
    return this.redis.multi().del(memberKey(this.self.id)).srem(INDEX_KEY, this.self.id).exec();
  }

  private async beat(): Promise<void> {
    const { redis, self } = this;
    const [ids] = await Promise.all([
      redis.smembers(INDEX_KEY),
      redis.set(memberKey(self.id), JSON.stringify(self), 'PX', GONE_AFTER_MS),
      redis.sadd(INDEX_KEY, self.id),
    ]);
    const entries = ids.length > 0 ? await redis.mget(ids.map(memberKey)) : [];
    const gone = ids.filter((id, index) => entries[index] === null && id !== self.id);
    if (gone.length > 0) await redis.srem(INDEX_KEY, gone);

    const others = entries.flatMap((entry) => (entry === null ? [] : parseMember(entry)));
    this.partners = others.filter((other) => other.workers > 0 !== self.workers > 0 && this.admits(other));
  }

  private admits({ id, name, identity }: Member): boolean {
    const mismatch = identityMismatch(this.self.identity, identity);
    if (mismatch && !this.strangers.has(id)) {
      this.strangers.add(id);
      this.onStranger(name, mismatch);
    }
    return mismatch === undefined;
  }
}
