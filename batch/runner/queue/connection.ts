import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { InputError } from '../../../sim/core/input-error.ts';
import { messageOf, RunError } from '../../run/run-error.ts';
import type { QueueAddress } from './address.ts';
import { explainRefusal, isRefusal } from './health.ts';
import { KEY_PREFIX } from './messages.ts';

const FIRST_ANSWER_SECONDS = 5;
const RECONNECT_AFTER_MS = 250;
const FAREWELL_MS = 1000;

/** BullMQ's check of the version needs INFO, which the common ACL -@dangerous forbids. */
export const bullOptions = (connection: Redis) => ({ connection, prefix: KEY_PREFIX, skipVersionCheck: true });

/** A script that writes, as all of BullMQ's do. Its keys lie in two hash slots, which a cluster refuses. */
function rehearse(redis: Redis): Promise<unknown> {
  return redis.eval("redis.call('set', KEYS[1], '', 'px', 1)", 2, `${KEY_PREFIX}:trial:1`, `${KEY_PREFIX}:trial:2`);
}

/** A connection that can hold a queue now. If it is lost later, it comes back by itself, and its commands wait until then. */
export async function connect({ shown, ...address }: QueueAddress): Promise<Redis> {
  const redis = new Redis({
    ...address,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_AFTER_MS,
    disconnectTimeout: 0,
    // It needs INFO too.
    enableReadyCheck: false,
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      // This listener stays, since an error without one would end the process.
      redis.on('error', reject);
      rehearse(redis).then(resolve, reject);
      timer = setTimeout(reject, FIRST_ANSWER_SECONDS * 1000, `no answer in ${FIRST_ANSWER_SECONDS} seconds`);
    });
    return redis;
  } catch (error) {
    redis.disconnect();
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    if (/NOAUTH|WRONGPASS|invalid password/i.test(cause ?? '')) {
      throw new InputError(
        `--queue: Redis at ${shown} wants another password. Put it in the URL, or in AUTOPLAY_QUEUE_PASSWORD.`,
      );
    }
    if (isRefusal(error)) throw explainRefusal({ shown }, error);
    throw new RunError(`--queue: cannot reach Redis at ${shown}: ${cause}. Start it, or check the address.`);
  } finally {
    clearTimeout(timer);
  }
}

/** Gives some last commands a moment, which is all that they get when Redis is down. */
export async function briefly(...commands: Promise<unknown>[]): Promise<void> {
  await Promise.race([Promise.allSettled(commands), sleep(FAREWELL_MS, undefined, { ref: false })]);
}
