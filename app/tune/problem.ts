import { type Allowance, shareBudget } from '../../analysis/tune/allowance.ts';
import { axisOf, Space } from '../../analysis/tune/space.ts';
import type { Experiment, Gate, Tuning } from '../../batch/experiment/experiment.ts';
import { acceptsKnobs, type LoadedExperiment, lastTurnOnly } from '../../batch/experiment/load.ts';
import { narrowedTo } from '../../batch/experiment/strata.ts';
import { drawsSettings, explores, isBlocking } from '../../batch/experiment/study.ts';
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
  const strata = experiment.strata ?? [{ name: BASE_VARIANT, set: {} }];
  const namesVariant = [...experiment.gates, ...experiment.summary].some(
    ({ variant }) => variant !== undefined && !experiment.strata?.some(({ name }) => name === variant),
  );
  if (!explores(experiment) || (namesVariant && !drawsSettings(experiment))) return experiment;
  const variants = strata.map((stratum) => ({
    ...stratum,
    players: (experiment.strata ? narrowedTo(experiment, stratum) : experiment).variants[0].players,
  }));
  return { ...experiment, study: undefined, strata: undefined, variants };
}

export function withKnobValues(experiment: Experiment, set: KnobValues): Experiment {
  return { ...experiment, set: { ...experiment.set, ...set } };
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
  return new Space(axes, (set) => acceptsKnobs(experiment, game, set));
}

export function poseProblem(loaded: LoadedExperiment, fileName: string, maxGames?: number): Problem {
  const { tune } = loaded.experiment;
  if (!tune) throw new InputError(`${fileName}: there is nothing to tune. Add tune: { knobs: { knob.a: [0, 1] } }.`);
  const tuning = { ...tune, maxGames: maxGames ?? tune.maxGames };
  const experiment = asTuned(loaded.experiment);
  const blocking = experiment.gates.filter((gate) => isBlocking(gate, experiment));
  // A share of the equilibrium leaps from even to all, so it gives a search no slope. The confirmation judges it.
  const gates = blocking.filter(({ metaShare }) => metaShare === undefined);
  if (gates.length === 0 && blocking.length > 0) {
    throw new InputError(
      `${tune.place}: tune confirms a meta_share, but cannot steer by one. Add a gate to aim for, such as { mean: points, by: ${blocking[0].metaShare}, at_most: 0.53 }.`,
    );
  }
  if (gates.length === 0) throw new InputError(`${tune.place}: tune needs a blocking gate to aim for. Add one.`);
  if (tune.method === 'roster' && !gates.some(({ by, content }) => content || by.length === 1)) {
    throw new InputError(
      `${tune.place}: {name} stands for each group of a gate, and no gate has groups. Add one with by, lift or win_rate.`,
    );
  }
  if (tune.method === 'screened' && gates.every(({ content, statistic }) => content || statistic.kind === 'distinct')) {
    throw new InputError(
      `${tune.place}: a gate on content or distinct cannot be screened for. Name up to five knobs, or give each name one with {name}.`,
    );
  }
  // Thousands of games are played only for their ends.
  if (tune.method && !gates.some(({ content }) => content)) experiment.recordEvery ??= lastTurnOnly(experiment);
  return {
    ...loaded,
    experiment,
    tuning,
    gates,
    space: spaceOf(experiment, tuning, loaded.game),
    allowance: shareBudget(experiment, gates, tuning),
  };
}

/** What is left of a problem once a screen has chosen some of its knobs, and spent some of its games and seeds. */
export function narrowed(
  problem: Problem,
  chosen: readonly number[],
  spent: { games: number; nextSeed: number },
): Problem {
  const { experiment, game, gates, tuning: all } = problem;
  const tuning = {
    knobs: chosen.map((knob) => all.knobs[knob]),
    maxGames: all.maxGames - spent.games,
    place: all.place,
  };
  const allowance = { ...shareBudget(experiment, gates, tuning), firstSeed: spent.nextSeed };
  return { ...problem, tuning, space: spaceOf(experiment, tuning, game), allowance };
}
