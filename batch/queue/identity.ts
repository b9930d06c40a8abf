import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Game } from '../../sim/core/game.ts';
import { harnessVersion } from '../harness-version.ts';

export const identitySchema = z.object({
  game: z.string(),
  version: z.string(),
  dataDigest: z.string(),
  harnessVersion: z.string(),
});

/** What two machines must share to play the same matches. */
export type Identity = z.infer<typeof identitySchema>;

const PARTS: readonly [keyof Identity, string][] = [
  ['game', 'the game'],
  ['version', "the game's version"],
  ['dataDigest', "the hash of the game's code and data"],
  ['harnessVersion', "autoplay's version"],
];

export function identityOf({ name, version, dataDigest }: Game): Identity {
  return { game: name, version, dataDigest, harnessVersion };
}

/** Each identity has a queue of its own, so a worker can never take a match of another build. */
export function queueNameOf(identity: Identity): string {
  const parts = JSON.stringify(PARTS.map(([key]) => identity[key]));
  return `matches-${createHash('sha256').update(parts).digest('hex').slice(0, 32)}`;
}

/** The first way in which another machine's identity is not ours, if there is one. */
export function identityMismatch(ours: Identity, theirs: Identity): string | undefined {
  const [key, what] = PARTS.find(([part]) => ours[part] !== theirs[part]) ?? [];
  return key && `${what} is ${JSON.stringify(theirs[key])} there, and ${JSON.stringify(ours[key])} here`;
}
