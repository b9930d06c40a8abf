import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { Game } from '../../../sim/core/game.ts';
import { harnessVersion } from '../../run/provenance.ts';
import {
  digestsSchema,
  firstDisagreement,
  NOT_DETERMINISTIC,
  playReferences,
  type ReferencePlay,
  referenceMatches,
} from '../../run/reference-matches.ts';
import { createJob, type JobRunner, jobSchema } from '../job.ts';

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

/** Some matches, and the digests that a worker must get from them before it plays for a run. */
export const referenceSchema = jobSchema.extend({ digests: digestsSchema });

export type Reference = z.infer<typeof referenceSchema>;

/** A run's reference matches, from the first of `runners` that can finish one. They are played twice, to be sure. */
export async function findReference(
  subject: Omit<ReferencePlay, 'runner'>,
  runners: readonly JobRunner[],
  onWarning?: (message: string) => void,
): Promise<Reference | undefined> {
  const { experiment, game } = subject;
  for (const runner of runners) {
    const digests = await playReferences({ ...subject, runner });
    const matches = referenceMatches(experiment, digests);
    if (matches.length === 0) continue;
    if (firstDisagreement(digests, await playReferences({ ...subject, runner }, digests)) === undefined) {
      // Parsing leaves the game out.
      return referenceSchema.parse({ ...createJob(experiment, game, matches), digests });
    }
    onWarning?.(`--queue: ${NOT_DETERMINISTIC} the workers have one build. Run autoplay check to find the cause.`);
    return undefined;
  }
  onWarning?.(
    "--queue: the first matches all fail, so only the hash of the game's files shows that the workers have one build.",
  );
  return undefined;
}
