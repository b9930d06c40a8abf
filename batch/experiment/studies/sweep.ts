import { z } from 'zod';
import type { KnobValue } from '../../../sim/core/knobs.ts';
import { checkKnobValue, findKnob } from '../knob-settings.ts';
import { LIMITS } from '../limits.ts';
import { defineStudy, type StudyContext, type StudyPlan } from './kind.ts';

export interface SweepStudy {
  kind: 'sweep';
  knobs: { name: string; values: KnobValue[] }[];
}

declare module '../experiment.ts' {
  interface Studies {
    sweep: SweepStudy;
  }
}

/** Every point of the grid, with the last knob changing fastest. */
function plan(given: Record<string, unknown[]>, { source, players, game }: StudyContext): StudyPlan {
  const entries = source.entries(['sweep'], given);
  if (entries.length === 0) throw source.fault(['sweep'], 'sweep names no knob. Write knob.a: [0.3, 0.5, 0.7].');
  const size = entries.reduce((points, [, values]) => points * values.length, 1);
  if (size > LIMITS.variants) {
    throw source.fault(['sweep'], `this grid has ${size} points, and the limit is ${LIMITS.variants}. Use tune.`);
  }

  const knobs = entries.map(([name, listed]) => {
    const knob = findKnob(source, ['sweep', name], name, game);
    const values = listed.map((value, index) => checkKnobValue(source, ['sweep', name, index], knob, value));
    const repeated = values.find((value, index) => values.indexOf(value) < index);
    if (repeated !== undefined) throw source.fault(['sweep', name], `${name} lists ${repeated} twice. Remove one.`);
    return { name, values };
  });
  const points = knobs.reduce<[string, KnobValue][][]>(
    (grid, { name, values }) => grid.flatMap((point) => values.map((value) => point.concat([[name, value]]))),
    [[]],
  );
  const variants = points.map((point) => ({
    name: point.map(([knob, value]) => `${knob}=${value}`).join(','),
    players,
    set: Object.fromEntries(point),
  }));
  return { variants, study: { kind: 'sweep', knobs } };
}

export const sweep = defineStudy({
  schema: z.record(z.string(), z.array(z.unknown()).min(1)).describe('Knob values to play as a grid.'),
  plan,
  explores: true,
});
