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

const fixedBy = ({ gates }: BlameTrial): string[] =>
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
      fixedBy(trial)
        .map((name) => `"${name}"`)
        .join(' and ');
    return culprits.map((trial) => `Putting ${trial.reverted[0]} back fixes ${quoted(trial)}.`).join(' ');
  }
  const bySize = trials.toSorted((a, b) => a.reverted.length - b.reverted.length);
  const all = bySize.find((trial) => fixedBy(trial).length > 0) ?? bySize[bySize.length - 1];
  if (all.error) return 'No single knob is to blame, and the game could not be played with them all put back.';
  return fixedBy(all).length > 0
    ? `No single knob is to blame: it takes more than one of the ${counted(all.reverted.length, 'knob')} put back.`
    : `No knob is to blame: putting back all that differ does not fix it. ${elsewhere(standing)}`;
}

/** The trials in which one knob, put back alone, fixed a gate. */
function culpritsAmong(trials: readonly BlameTrial[]): BlameTrial[] {
  return trials.filter((trial) => trial.reverted.length === 1 && fixedBy(trial).length > 0);
}

/** Up to this many knobs are each put back alone, which also finds every one that would do. */
const MOST_TRIED_ALONE = 6;

/** Puts knobs back, one by one if they are few, and else by bisection, so that a thousand take about 16 trials. */
export async function trySuspects(
  suspects: string[],
  play: (reverted: string[]) => Promise<BlameTrial>,
): Promise<BlameTrial[]> {
  const trials: BlameTrial[] = [];
  const attempt = async (knobs: string[]): Promise<BlameTrial> => trials[trials.push(await play(knobs)) - 1];
  const narrow = async (group: BlameTrial): Promise<void> => {
    const { reverted } = group;
    const middle = Math.ceil(reverted.length / 2);
    let unexplained = fixedBy(group);
    for (const half of [reverted.slice(0, middle), reverted.slice(middle)]) {
      if (reverted.length === 1 || unexplained.length === 0) return;
      const trial = await attempt(half);
      await narrow(trial);
      unexplained = unexplained.filter((name) => !fixedBy(trial).includes(name));
    }
  };
  if (suspects.length > MOST_TRIED_ALONE) await narrow(await attempt(suspects));
  else {
    for (const knob of suspects) await attempt([knob]);
    if (suspects.length > 1 && culpritsAmong(trials).length === 0) await attempt(suspects);
  }
  return trials;
}

export function blameOf(standing: BaselineResult, trials: BlameTrial[]): Blame {
  const culprits = culpritsAmong(trials);
  return { knobs: culprits.map(({ reverted }) => reverted[0]), message: explain(standing, trials, culprits), trials };
}
