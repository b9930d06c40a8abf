import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { LIMITS } from '../../experiment/limits.ts';
import type { RedisHealth } from './health.ts';
import { type Identity, identityMismatch, identitySchema } from './identity.ts';
import { KEY_PREFIX } from './messages.ts';

const HEARTBEAT_MS = 500;
const GONE_AFTER_MS = 10_000;
const INDEX_KEY = `${KEY_PREFIX}:members`;

const printable = z.string().regex(/^\P{Cc}*$/u);

const memberSchema = z.object({
  id: z.string(),
  /** Its host and process. */
  name: printable,
  /** How many jobs it plays at once. A run plays none. */
  workers: z.int().min(0).max(LIMITS.workers),
  identity: identitySchema,
  /** By run, how a worker failed that run's reference matches. */
  mismatches: z.record(z.string(), printable).default({}),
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
export class Presence {
  readonly self: Member;
  /** For a run, the workers that have its game. For a worker, the runs. */
  partners: Member[] = [];
  private timer?: NodeJS.Timeout;
  private hasLeft = false;
  private readonly mismatched = new Set<string>();

  /** @param onMismatch Told once of each member on the other side whose game differs. */
  constructor(
    private readonly redis: Redis,
    private readonly health: RedisHealth,
    identity: Identity,
    workers: number,
    private readonly onMismatch: (name: string, mismatch: string) => void,
  ) {
    this.self = { id: randomUUID(), name: `${hostname()}:${process.pid}`, workers, identity, mismatches: {} };
  }

  /** Resolves after the first heartbeat, and beats on until `leave`. */
  async join(): Promise<void> {
    await this.heartbeat().then(() => this.health.heard(), this.health.failed);
    if (!this.hasLeft) this.timer = setTimeout(() => this.join(), HEARTBEAT_MS);
  }

  async isPresent(id: string): Promise<boolean> {
    return this.partners.some((partner) => partner.id === id) || (await this.redis.exists(memberKey(id))) === 1;
  }

  leave(): Promise<unknown> {
    this.hasLeft = true;
    clearTimeout(this.timer);
    return this.redis.multi().del(memberKey(this.self.id)).srem(INDEX_KEY, this.self.id).exec();
  }

  private async heartbeat(): Promise<void> {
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

  private admits({ id, name, identity, mismatches }: Member): boolean {
    const mismatch = identityMismatch(this.self.identity, identity) ?? mismatches[this.self.id];
    if (mismatch && !this.mismatched.has(id)) {
      this.mismatched.add(id);
      this.onMismatch(name, mismatch);
    }
    return mismatch === undefined;
  }
}
