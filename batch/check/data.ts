// Whether a game reads the data that it is given, and not its own folder, which would make every setting alike.
import type { Game } from '../../sim/core/game.ts';
import { isInRange, type Knob, type KnobValue } from '../../sim/core/knobs.ts';
import { Random } from '../../sim/core/random.ts';
import type { Fault } from './results.ts';
import { isAccepted, perturbed, type TestMatch } from './trials.ts';

/** With more files than this, they are only tried all together. */
export const MOST_FILES_TRIED = 10;

export function knobsByFile({ knobs, data }: Game): Map<string, Knob[]> {
  const files = new Map<string, Knob[]>();
  for (const knob of knobs) {
    const file = data?.fileOf(knob.name);
    if (file !== undefined && !files.get(file)?.push(knob)) files.set(file, [knob]);
  }
  return files;
}

function farFrom(knob: Knob, value: KnobValue, factor: number): KnobValue {
  const far = typeof value === 'number' ? [factor * value + 1, knob.max, knob.min] : [];
  return far.find((other) => other !== value && isInRange(knob, other)) ?? perturbed(knob, value);
}

/**
 * Some matches again, with knobs moved far: all in the first, and a random half in each other, since a game may depend
 * only on their ratios. Undefined where the game refuses those values.
 */
export function withMoved(
  game: Game,
  trials: readonly TestMatch[],
  knobs: readonly Knob[],
  factor = 2,
): (TestMatch | undefined)[] {
  return trials.map((trial, round) => {
    const lots = new Random(trial.seed, 'moved data');
    const moved = knobs.filter(() => round === 0 || knobs.length === 1 || lots.float() < 0.5);
    const values = moved.map((knob) => [knob.name, farFrom(knob, trial.knobs[knob.name] ?? knob.default, factor)]);
    const probe = { ...trial, knobs: { ...trial.knobs, ...Object.fromEntries(values) }, probing: true };
    return isAccepted(game, probe) ? probe : undefined;
  });
}

export function ignoredData(isProcess: boolean, seeds: number): Fault {
  return {
    kind: 'ignored-data',
    message: `${seeds} matches were just the same with the numbers in the data files made up to ten times as large, so no knob there has an effect.`,
    mend: isProcess
      ? "Have the engine load its data from the request's data_dir, or from a path that command passes as '{data_dir}', and not from its own folder."
      : 'Read them from context.data, and not from the files.',
  };
}
