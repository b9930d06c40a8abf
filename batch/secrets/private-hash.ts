import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where autoplay keeps what belongs to this user, and must not travel with a store. */
export const stateFolder = (): string =>
  join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'autoplay');

let key: Buffer | undefined;

function readKey(): Buffer {
  const path = join(stateFolder(), 'key');
  try {
    mkdirSync(stateFolder(), { recursive: true, mode: 0o700 });
    if (!existsSync(path)) writeFileSync(path, randomBytes(32), { flag: 'wx', mode: 0o600 });
    const stored = readFileSync(path);
    if (stored.length > 0) return stored;
  } catch {
    // Without a home to write to, no later run knows a value again.
  }
  return randomBytes(32);
}

/** An HMAC that tells this user whether a value has changed. Whoever has only the store cannot test a guess against it. */
export function privateHash(value: string): string {
  key ??= readKey();
  return createHmac('sha256', key).update(value).digest('hex').slice(0, 16);
}
