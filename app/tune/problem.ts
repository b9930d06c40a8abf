import { type Allowance, shareBudget } from '../../analysis/tune/allowance.ts';
import { axisOf, Space } from '../../analysis/tune/space.ts';
import type { Experiment, Gate } from '../../batch/experiment/experiment.ts';
import { type LoadedExperiment, setupOfVariant } from '../../batch/experiment/load.ts';
import { explores, isBlocking } from '../../batch/experiment/study.ts';
import type { Tuning } from '../../batch/experiment/tuning.ts';
import { BASE_VARIANT } from '../../batch/experiment/variants.ts';
import type { Game } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import type { Knob, KnobValues } from '../../sim/core/knobs.ts';

/** What is to be tuned, and against what. */
export interface Problem extends LoadedExperiment {
  tuning: Tuning;
  /** The gates that must hold. */
  gates: Gate[];
  space: Space;
  allowance: Allowance;
}

/** The experiment as `tune` plays it: on seeds of its choosing, and without a study that no gate needs. */
function asTuned(given: Experiment): Experiment {
  const experiment = { ...given, tune: undefined, untilDecided: undefined };
  const namesVariant = [...experiment.gates, ...experiment.summary].some(({ variant }) => variant !== undefined);
  if (!explores(experiment) || namesVariant) return experiment;
  const { players } = experiment.variants[0];
  return { ...experiment, study: undefined, variants: [{ name: BASE_VARIANT, players, set: {} }] };
}

export function withKnobValues(experiment: Experiment, set: KnobValues): Experiment {
  return { ...experiment, set: { ...experiment.set, ...set } };
}

function isAccepted(experiment: Experiment, game: Game): boolean {
  try {
    for (const variant of experiment.variants) game.checkSetup?.(setupOfVariant(experiment, variant, game));
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function spaceOf(experiment: Experiment, { knobs, place }: Tuning, game: Game): Space {
  const axes = knobs.map((range) => {
    if (experiment.variants.every(({ set }) => Object.hasOwn(set, range.name))) {
      throw new InputError(
        `${place}: every variant sets ${range.name}, so tuning it would change nothing. Remove one.`,
      );
    }
    const knob = game.knobs.find(({ name }) => name === range.name) as Knob;
    return axisOf(range, knob, experiment.set[range.name] ?? knob.default);
  });
  return new Space(axes, (set) => isAccepted(withKnobValues(experiment, set), game));
}

export function poseProblem(loaded: LoadedExperiment, fileName: string, maxGames?: number): Problem {
  const { tune } = loaded.experiment;
  if (!tune) throw new InputError(`${fileName}: there is nothing to tune. Add tune: { knobs: { knob.a: [0, 1] } }.`);
  const tuning = { ...tune, maxGames: maxGames ?? tune.maxGames };
  const experiment = asTuned(loaded.experiment);
  const gates = experiment.gates.filter((gate) => isBlocking(gate, experiment));
  if (gates.length === 0) throw new InputError(`${tune.place}: tune needs a blocking gate to aim for. Add one.`);
  return {
    ...loaded,
    experiment,
    tuning,
    gates,
    space: spaceOf(experiment, tuning, loaded.game),
    allowance: shareBudget(experiment, gates, tuning),
  };
}
