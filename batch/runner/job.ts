import { z } from 'zod';
import type { Game } from '../../sim/core/game.ts';
import { effectiveKnobs, type KnobValues } from '../../sim/core/knobs.ts';
import { DEFAULTS, type Experiment } from '../experiment/experiment.ts';
import { LIMITS } from '../experiment/limits.ts';
import { optionValueSchema } from '../experiment/players.ts';
import type { Drawn } from '../experiment/studies/kind.ts';
import { drawnFor, drawsSettings } from '../experiment/study.ts';
import type { GameSource } from '../games/game-source.ts';
import type { MatchSetup } from '../match/play-match.ts';
import type { Results } from '../match/results.ts';
import type { Trace } from '../match/trace.ts';
import { type MatchKey, type PlannedMatch, seating } from '../run/plan.ts';
import { RunError } from '../run/run-error.ts';

const count = z.int().min(0);
const knobValues = z.record(z.string(), z.union([z.number(), z.boolean()]));
const players = z
  .array(z.object({ ai: z.string(), options: z.record(z.string(), optionValueSchema) }))
  .max(LIMITS.seats);

/** What to play. It names no game, so that a job from a queue cannot choose what a machine runs. */
export const jobSchema = z.object({
  /**
   * `record` gives rows for the store, and the others add each match's trace.
   * `frames` also asks the game to draw, and `audit` to test its secrets.
   */
  mode: z.enum(['record', 'trace', 'frames', 'audit']),
  /** In the mode `frames`, gives up on a match that has drawn nothing in its first few turns. */
  onlyIfDrawn: z.boolean().optional(),
  experiment: z.object({
    set: knobValues,
    variants: z.array(z.object({ name: z.string(), players, set: knobValues })),
    turnLimit: z.int().min(1).max(LIMITS.turns).nullable(),
    matchTimeout: z.number().positive(),
    recordEvery: z.int().min(1).optional(),
    shuffleSeats: z.literal(true).optional(),
    shuffledField: z.object({ option: z.string(), values: z.array(optionValueSchema) }).optional(),
  }),
  matches: z.array(
    z.object({
      id: count,
      variant: z.string(),
      seed: count,
      rotation: count,
      banned: z.array(z.array(z.string())).max(LIMITS.seats).optional(),
      bannedKind: z.string().optional(),
      set: knobValues.optional(),
      players: players.optional(),
    }),
  ),
});

/** Some matches, and all that another thread needs to play them. It is plain JSON. */
export type Job = z.infer<typeof jobSchema> & {
  experiment: { game: GameSource };
  /** The game that the batch began with, so that two builds are never mixed. */
  identity: Pick<Game, 'version' | 'dataDigest'>;
  /** Above 1, its one match is played by a crew of this many threads, which must all be free. */
  threads?: number;
};

/** The time that some matches of one variant took, without any spent waiting. */
export interface Timing {
  variant: string;
  matches: number;
  milliseconds: number;
}

export interface JobResult {
  results: Results[];
  timings: Timing[];
  /** One for each of the job's matches, in order. The mode `record` has none. */
  traces?: Trace[];
}

/** Something that plays jobs. A match that crashes or hangs comes back as an error row, and costs only itself. */
export interface JobRunner {
  /** How many jobs it plays at once, which may change as machines come and go. */
  readonly concurrency: number;
  /** How long a job must last to hide the cost of sending it, where that is more than usual. */
  readonly jobMilliseconds?: number;
  /** How many threads a job's one match could keep busy, where the runner can lend them. */
  usableThreads?(job: Job): number;
  /**
   * Rejects when `signal` aborts, or when no match can be played at all.
   * @param onHeld Told when the job's worker is free, but its results wait for callbacks that could still throw.
   */
  play(job: Job, signal: AbortSignal, onHeld?: (timings: Timing[]) => void): Promise<JobResult>;
  close(): Promise<void>;
}

export function createJob(
  experiment: Job['experiment'] & Pick<Experiment, 'study'>,
  identity: Job['identity'],
  matches: PlannedMatch[],
  mode: Job['mode'] = 'record',
): Job {
  const { game, set, turnLimit, matchTimeout, recordEvery, shuffleSeats, shuffledField } = experiment;
  const used = new Set(matches.map(({ variant }) => variant));
  const variants = experiment.variants.filter(({ name }) => used.has(name));
  return {
    mode,
    experiment: { game, set, variants, turnLimit, matchTimeout, recordEvery, shuffleSeats, shuffledField },
    identity: { version: identity.version, dataDigest: identity.dataDigest },
    matches: drawsSettings(experiment)
      ? matches.map((match) => ({ ...match, ...drawnFor(experiment, match.seed, match.variant) }))
      : matches,
  };
}

/** Plays a job of one match, in the mode `trace` or `frames`. */
export async function traceOf(runner: JobRunner, job: Job, signal?: AbortSignal, onHeld?: () => void): Promise<Trace> {
  const { traces = [] } = await runner.play(job, signal ?? new AbortController().signal, onHeld);
  if (traces.length === 0) throw new RunError('a worker gave no trace of the match. Check who writes to the queue.');
  return traces[0];
}

const MOST_KNOB_SETS_KEPT = 256;
const knobSets = new WeakMap<Game, Map<string, KnobValues>>();

/** The same object for the same settings, so that a game can cache what it derives from them. */
function sharedKnobs(game: Game, overrides: KnobValues): KnobValues {
  const known = knobSets.get(game) ?? new Map<string, KnobValues>();
  knobSets.set(game, known);
  const key = JSON.stringify(overrides);
  if (!known.has(key)) {
    if (known.size === MOST_KNOB_SETS_KEPT) known.clear();
    known.set(key, effectiveKnobs(game.givenKnobs ?? game.knobs, overrides));
  }
  return known.get(key) as KnobValues;
}

export function setupOf(
  experiment: Job['experiment'],
  game: Game,
  match: MatchKey & Drawn & Pick<PlannedMatch, 'players'>,
): MatchSetup {
  const variant = experiment.variants.find(({ name }) => name === match.variant);
  if (!variant) throw new Error(`The experiment has no variant "${match.variant}".`);
  const set = { ...experiment.set, ...variant.set };
  return {
    seed: match.seed,
    knobs: match.set ? effectiveKnobs(game.givenKnobs ?? game.knobs, set, match.set) : sharedKnobs(game, set),
    banned: match.banned,
    bannedKind: match.bannedKind,
    players: seating(experiment, { ...variant, players: match.players ?? variant.players }, match),
    turnLimit: experiment.turnLimit ?? DEFAULTS.turnLimit,
    timeout: experiment.matchTimeout,
  };
}
