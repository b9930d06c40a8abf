import { z } from 'zod';
import type { JsonObject } from '../../../sim/core/data-files.ts';
import type { KnobValues } from '../../../sim/core/knobs.ts';
import { knobSettingsSchema, resolveKnobSettings } from '../knob-settings.ts';
import { LIMITS } from '../limits.ts';
import type { Source } from '../source.ts';
import { defineStudy, type StudyContext, type StudyPlan } from './kind.ts';

export interface LeverStudy {
  kind: 'levers';
  /** The variant at position N has the levers on whose bits are set in N. */
  levers: string[];
}

declare module '../experiment.ts' {
  interface Studies {
    levers: LeverStudy;
  }
}

const NO_LEVER = 'none';
const MOST_LEVERS = Math.floor(Math.log2(LIMITS.variants));

interface Lever {
  name: string;
  set: KnobValues;
}

function checkLever(source: Source, { name, set }: Lever, earlier: readonly Lever[]): void {
  const refuse = (problem: string): never => {
    throw source.fault(['levers', name], `lever "${name}" ${problem}`);
  };
  if (name === NO_LEVER || /[+*]|^\s*$/.test(name)) {
    refuse(`needs another name: "${NO_LEVER}", "+" and "*" are used to name mixes and interactions.`);
  }
  if (Object.keys(set).length === 0) refuse('sets no knob. Give it one, as in { knob.a: 0.5 }.');
  for (const other of earlier) {
    const shared = Object.keys(set).find((knob) => Object.hasOwn(other.set, knob) && other.set[knob] !== set[knob]);
    if (shared) refuse(`and lever "${other.name}" both set ${shared}, so they cannot be on together. Use sweep.`);
  }
}

/** Every on/off mix of the levers. */
function plan(given: Record<string, JsonObject>, { source, players, game }: StudyContext): StudyPlan {
  const entries = source.entries(['levers'], given);
  if (entries.length === 0 || entries.length > MOST_LEVERS) {
    throw source.fault(['levers'], `there must be 1 to ${MOST_LEVERS} levers, not ${entries.length}.`);
  }
  const levers = entries.map(([name, set]) => ({
    name,
    set: resolveKnobSettings(source, ['levers', name], set, game),
  }));
  for (const [index, lever] of levers.entries()) checkLever(source, lever, levers.slice(0, index));

  const variants = Array.from({ length: 1 << levers.length }, (_, mix) => {
    const on = levers.filter((_, index) => mix & (1 << index));
    return {
      name: on.map(({ name }) => name).join('+') || NO_LEVER,
      players,
      set: Object.fromEntries(on.flatMap(({ set }) => Object.entries(set))),
    };
  });
  return { variants, study: { kind: 'levers', levers: levers.map(({ name }) => name) } };
}

export const levers = defineStudy({
  schema: z.record(z.string(), knobSettingsSchema).describe('Knob settings to play in every on/off mix.'),
  plan,
  explores: true,
});
