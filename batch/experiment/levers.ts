import type { JsonObject } from '../../sim/core/data-files.ts';
import type { Game } from '../../sim/core/game.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { LIMITS } from '../limits.ts';
import type { Player } from './experiment.ts';
import { resolveKnobSettings } from './knob-settings.ts';
import type { Source } from './source.ts';
import type { StudyPlan } from './study.ts';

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
export function planLevers(
  source: Source,
  given: Record<string, JsonObject>,
  players: Player[],
  game: Game,
): StudyPlan {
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
