// Chooses, from a screen of many knobs, the few that a search should move.
import type { Gate } from '../../batch/experiment/experiment.ts';
import type { ScreenedKnob } from '../../batch/experiment/studies/screen.ts';
import { isAbove, isBelow } from '../gates/verdict.ts';
import type { Response } from '../studies/screen.ts';
import type { Observation } from './candidate.ts';
import type { Axis } from './space.ts';

export const MOST_SEARCHED = 4;
/** After the first, a knob joins the search only if its effect is this many errors from 0. */
const LEAST_ERRORS = 3;

/** A knob is screened halfway to each end of its range. */
export function screenedKnob({ name, values, current }: Axis): ScreenedKnob {
  const last = values.length - 1;
  const above = values.findIndex((value) => value >= current);
  const start = above < 0 ? last : above;
  return { name, present: current, low: values[Math.floor(start / 2)], high: values[Math.ceil((start + last) / 2)] };
}

/** The way in which a missed target must move: 1, -1, or 0 if that cannot be told. */
function wayOf({ target, value }: Observation, gate: Gate): number {
  if (value === null || gate.change || gate.content || target.kind !== 'gate') return 0;
  return Number(isBelow(value, target)) - Number(isAbove(value, target));
}

/**
 * The positions of the knobs to search: the missed gates take turns to choose the knob that most surely helps them.
 * @param present How the present values stand.
 */
export function chooseKnobs(
  axes: readonly Axis[],
  responses: readonly (Response & { variant: string })[],
  present: readonly Observation[],
): number[] {
  const rankings = responses.map(({ measure, variant, group, effects }) => {
    const missed = present.find(
      ({ target, holds }) =>
        !holds && target.gate === measure.name && target.variant === variant && target.group === group,
    );
    const way = missed ? wayOf(missed, measure as Gate) : 0;
    const ranked = axes.flatMap(({ values, current }, knob) => {
      const errors = effects[knob] ? effects[knob].value / effects[knob].error : 0;
      const canHelp = way === 0 || (way * errors > 0 ? current < values[values.length - 1] : current > values[0]);
      return canHelp ? { knob, errors: Math.abs(errors) } : [];
    });
    return { isMissed: missed !== undefined, ranked: ranked.sort((a, b) => b.errors - a.errors) };
  });
  const missed = rankings.filter(({ isMissed }) => isMissed);
  const choosers = missed.length > 0 ? missed : rankings;
  const chosen = new Set<number>();
  for (let rank = 0; rank < MOST_SEARCHED; rank++) {
    for (const { knob, errors } of choosers
      .flatMap(({ ranked }) => ranked[rank] ?? [])
      .sort((a, b) => b.errors - a.errors)) {
      if (chosen.size === 0 || (chosen.size < MOST_SEARCHED && errors >= LEAST_ERRORS)) chosen.add(knob);
    }
  }
  return chosen.size > 0 ? [...chosen] : [0];
}
