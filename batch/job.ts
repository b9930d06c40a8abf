import type { Game } from '../sim/core/game.ts';
import { effectiveKnobs, type KnobValues } from '../sim/core/knobs.ts';
import { DEFAULTS, type Experiment } from './experiment/experiment.ts';
import type { MatchSetup } from './match/play-match.ts';
import type { Results } from './match/results.ts';
import { type MatchKey, type PlannedMatch, seating } from './plan.ts';

/** Some matches, and all that another thread or machine needs to play them. It is plain JSON. */
export interface Job {
  experiment: Pick<Experiment, 'game' | 'set' | 'variants' | 'turnLimit' | 'matchTimeout' | 'recordEvery'>;
  /** The game that the batch began with, so that two builds are never mixed. */
  identity: Pick<Game, 'version' | 'dataDigest'>;
  matches: PlannedMatch[];
  /** Above 1, its one match is played by a crew of this many threads, which must all be free. */
  threads?: number;
}

/** The time that some matches of one variant took, without any spent waiting. */
export interface Timing {
  variant: string;
  matches: number;
  milliseconds: number;
}

export interface JobResult {
  results: Results[];
  timings: Timing[];
}

/** Something that plays jobs. A match that crashes or hangs comes back as an error row, and costs only itself. */
export interface JobRunner {
  /** How many jobs it plays at once, which may change as machines come and go. */
  readonly concurrency: number;
  /** How long a job must last to hide the cost of sending it, where that is more than usual. */
  readonly jobMilliseconds?: number;
  /** How many threads a job's one match could keep busy, where the runner can lend them. */
  usableThreads?(job: Job): number;
  /** Rejects when `signal` aborts, or when no match can be played at all. */
  play(job: Job, signal: AbortSignal): Promise<JobResult>;
  close(): Promise<void>;
}

export function createJob(experiment: Experiment, identity: Job['identity'], matches: PlannedMatch[]): Job {
  const { game, set, turnLimit, matchTimeout, recordEvery } = experiment;
  const used = new Set(matches.map(({ variant }) => variant));
  const variants = experiment.variants.filter(({ name }) => used.has(name));
  return {
    experiment: { game, set, variants, turnLimit, matchTimeout, recordEvery },
    identity: { version: identity.version, dataDigest: identity.dataDigest },
    matches,
  };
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
    known.set(key, effectiveKnobs(game.knobs, overrides));
  }
  return known.get(key) as KnobValues;
}

export function setupOf(experiment: Job['experiment'], game: Game, match: MatchKey): MatchSetup {
  const variant = experiment.variants.find(({ name }) => name === match.variant);
  if (!variant) throw new Error(`The experiment has no variant "${match.variant}".`);
  return {
    seed: match.seed,
    knobs: sharedKnobs(game, { ...experiment.set, ...variant.set }),
    players: seating(variant, match.rotation),
    turnLimit: experiment.turnLimit ?? DEFAULTS.turnLimit,
    timeout: experiment.matchTimeout,
  };
}
