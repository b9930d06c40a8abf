import type { Experiment } from '../../batch/experiment/experiment.ts';
import { counted } from '../wording.ts';
import { counterpartOf, knobsOf, type Setup } from './differences.ts';
import type { BaselineResult, Blame, BlameTrial } from './results.ts';

/** The knobs that differ and that both sides have, which are those that can be put back. */
export function suspectsOf({ knobs }: BaselineResult): string[] {
  return [...new Set(knobs.filter(({ from, to }) => from !== null && to !== null).map(({ knob }) => knob))];
}

/** An experiment with some knobs at the baseline's values. */
export function withReverted(experiment: Experiment, baseline: Setup, knobs: readonly string[]): Experiment {
  const variants = experiment.variants.map((variant) => {
    const earlier = knobsOf(baseline, counterpartOf(variant.name, baseline));
    return { ...variant, set: { ...variant.set, ...Object.fromEntries(knobs.map((knob) => [knob, earlier[knob]])) } };
  });
  return { ...experiment, variants };
}

const mendedBy = ({ gates }: BlameTrial): string[] =>
  [...new Set(gates.map(({ name }) => name))].filter((name) =>
    gates.every((gate) => gate.name !== name || gate.verdict === 'pass'),
  );

function elsewhere({ settings }: BaselineResult): string {
  const changed = [...new Set(settings.map(({ setting }) => setting))];
  return `Look at ${changed.length > 0 ? `what else differs: ${changed.join(', ')}` : "the game's code, or at the seeds"}.`;
}

function explain(standing: BaselineResult, trials: readonly BlameTrial[], culprits: readonly BlameTrial[]): string {
  if (standing.turned.length === 0) return 'No gate has turned, so there is nothing to blame.';
  if (trials.length === 0) return `No knob can be put back. ${elsewhere(standing)}`;
  if (culprits.length > 0) {
    const quoted = (trial: BlameTrial): string =>
      mendedBy(trial)
        .map((name) => `"${name}"`)
        .join(' and ');
    return culprits.map((trial) => `Putting ${trial.reverted[0]} back mends ${quoted(trial)}.`).join(' ');
  }
  const all = trials[trials.length - 1];
  if (all.error) return 'No single knob is to blame, and the game could not be played with them all put back.';
  return mendedBy(all).length > 0
    ? `No single knob is to blame: it takes more than one of the ${counted(all.reverted.length, 'knob')} put back.`
    : `No knob is to blame: putting back all that differ does not mend it. ${elsewhere(standing)}`;
}

/** The trials in which one knob, put back alone, mended a gate. */
export function culpritsAmong(trials: readonly BlameTrial[]): BlameTrial[] {
  return trials.filter((trial) => trial.reverted.length === 1 && mendedBy(trial).length > 0);
}

export function blameOf(standing: BaselineResult, trials: BlameTrial[]): Blame {
  const culprits = culpritsAmong(trials);
  return { knobs: culprits.map(({ reverted }) => reverted[0]), message: explain(standing, trials, culprits), trials };
}
