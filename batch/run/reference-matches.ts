// A hash of files misses what a game finds for itself: an interpreter's packages, data that it reads, a variable. So
// machines and runs that add to one batch also play some matches in common, and compare their digests.
import { z } from 'zod';
import type { Experiment } from '../experiment/experiment.ts';
import { createJob, type Job, type JobResult, type JobRunner } from '../runner/job.ts';
import { cellsOf } from '../store/column-data.ts';
import type { Store } from '../store/store.ts';
import { tableOf } from '../store/tables.ts';
import { type PlannedMatch, plannedMatches } from './plan.ts';

const MOST_REFERENCES = 32;
/** One match is played however long it takes, and then more until this is spent. */
const REFERENCE_MILLISECONDS = 1000;
const MOST_ATTEMPTS = 3;

/** By match id, the digests of some matches that finished. */
export const digestsSchema = z.record(z.string(), z.string());
export type Digests = z.infer<typeof digestsSchema>;

export const NOT_DETERMINISTIC = 'the game is not deterministic, so a match cannot show whether';

export function digestsOf({ results }: JobResult): Digests {
  const entries = results.flatMap(({ matches }) => {
    const digests = cellsOf(matches, 'digest');
    return cellsOf(matches, 'match_id').map((id, row) => [id, digests[row]]);
  });
  return Object.fromEntries(entries);
}

/** The digests of a batch's first stored matches. */
export async function storedDigests(store: Store, batchId: number): Promise<Digests> {
  const rows = await store.all<{ id: number; digest: string }>(
    `SELECT match_id AS id, digest FROM ${tableOf(batchId, 'matches')} ORDER BY id LIMIT ${MOST_REFERENCES}`,
  );
  return Object.fromEntries(rows.map(({ id, digest }) => [id, digest]));
}

/** The matches that `digests` holds, or without it, an experiment's first. */
export function referenceMatches(experiment: Experiment, digests?: Digests): PlannedMatch[] {
  const wanted = digests ? Object.keys(digests).length : MOST_REFERENCES;
  const matches: PlannedMatch[] = [];
  for (const match of plannedMatches(experiment)) {
    if (matches.length === wanted) break;
    if (!digests || match.id in digests) matches.push(match);
  }
  return matches;
}

export interface ReferencePlay {
  experiment: Experiment;
  game: Job['identity'];
  runner: JobRunner;
  signal?: AbortSignal;
}

/** Plays the matches that `known` holds, or an experiment's first, for as long as is cheap. Nothing is stored. */
export async function playReferences(play: ReferencePlay, known?: Digests): Promise<Digests> {
  const { experiment, game, runner, signal = new AbortController().signal } = play;
  const waiting = referenceMatches(experiment, known);
  const digests: Digests = {};
  let [count, tried, spent] = [1, 0, 0];
  while (waiting.length > 0) {
    const result = await runner.play(createJob(experiment, game, waiting.splice(0, count)), signal);
    Object.assign(digests, digestsOf(result));
    const milliseconds = result.timings.reduce((total, timing) => total + timing.milliseconds, 0);
    [tried, spent] = [tried + count, spent + milliseconds];
    const hasEnough = Object.keys(digests).length > 0 ? spent >= REFERENCE_MILLISECONDS : tried >= MOST_ATTEMPTS;
    if (hasEnough) break;
    count = Math.max(1, Math.floor(((REFERENCE_MILLISECONDS - spent) * count) / milliseconds));
  }
  return digests;
}

/** The id of the first match that both hold, and that went differently. */
export function firstDisagreement(some: Digests, others: Digests): number | undefined {
  const id = Object.keys(some).find((key) => key in others && some[key] !== others[key]);
  return id === undefined ? undefined : Number(id);
}

export function describeMatch({ seed, variant }: PlannedMatch): string {
  return variant === 'base' ? `seed ${seed}` : `seed ${seed} of ${JSON.stringify(variant)}`;
}

/** How some matches, played anew, fail to bear out their `expected` digests. A crash may be luck, unless all crash. */
export function mismatchIn(matches: readonly PlannedMatch[], expected: Digests, played: Digests): string | undefined {
  if (matches.length > 0 && Object.keys(played).length === 0) return `${describeMatch(matches[0])} crashes or hangs`;
  const id = firstDisagreement(expected, played);
  const match = matches.find((other) => other.id === id);
  return match && `${describeMatch(match)} plays differently`;
}
