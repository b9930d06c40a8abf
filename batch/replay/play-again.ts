import type { Game } from '../../sim/core/game.ts';
import { effectiveKnobs, type KnobValue } from '../../sim/core/knobs.ts';
import { digestsAgree } from '../games/input-files.ts';
import type { Trace } from '../match/trace.ts';
import type { PlannedMatch } from '../run/plan.ts';
import { FIRST_PLAYERS_VERSION, playersVersionOf } from '../run/players-version.ts';
import { createJob, type JobRunner, traceOf } from '../runner/job.ts';
import type { Batch } from '../store/batches.ts';

/** Something about the game that is not as it was when the batch was played. */
export interface Change {
  what: 'version' | 'players' | 'data' | 'knob';
  knob?: string;
  /** Null for a knob that one of the two does not have. */
  stored: KnobValue | string | null;
  now: KnobValue | string | null;
}

export function changesSince({ game, knobs, experiment, provenance }: Batch, now: Game): Change[] {
  const players = playersVersionOf(now, experiment.variants);
  const defaults = { ...effectiveKnobs(now.knobs), ...experiment.set };
  const all: Change[] = [
    { what: 'version', stored: game.version, now: now.version },
    ...(players
      ? [{ what: 'players' as const, stored: provenance.playersVersion ?? FIRST_PLAYERS_VERSION, now: players }]
      : []),
    ...(digestsAgree(game.dataDigest, now.dataDigest)
      ? []
      : [{ what: 'data' as const, stored: game.dataDigest, now: now.dataDigest }]),
    ...Object.keys({ ...knobs, ...defaults }).map(
      (knob): Change => ({ what: 'knob', knob, stored: knobs[knob] ?? null, now: defaults[knob] ?? null }),
    ),
  ];
  return all.filter((change) => change.stored !== change.now);
}

/** Plays one of a batch's matches with its frames, and with every knob as the batch had it. */
export function playAgain(
  runner: JobRunner,
  batch: Batch,
  { id, variant, seed, rotation }: PlannedMatch,
  { signal, onlyIfDrawn }: { signal?: AbortSignal; onlyIfDrawn?: boolean },
): Promise<Trace> {
  const experiment = { ...batch.experiment, set: batch.knobs };
  const job = createJob(experiment, batch.game, [{ id, variant, seed, rotation }], 'frames');
  return traceOf(runner, { ...job, onlyIfDrawn }, signal);
}
