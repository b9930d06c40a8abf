import { isDeepStrictEqual } from 'node:util';
import { cloneState } from './clone-state.ts';
import { type OwnPlayer, RulesFault } from './turn-rules.ts';

/** The path to the first difference between two values that differ, such as ".hands[0]". */
function pathToChange(before: unknown, after: unknown, passed = new Set<unknown>()): string {
  if (typeof before !== 'object' || typeof after !== 'object' || !before || !after) return '';
  passed.add(before);
  for (const [key, value] of Object.entries(before)) {
    const now = (after as Record<string, unknown>)[key];
    if (passed.has(value) || isDeepStrictEqual(value, now)) continue;
    return (/^\d+$/.test(key) ? `[${key}]` : `.${key}`) + pathToChange(value, now, passed);
  }
  return '';
}

function refuseChange(before: unknown, after: unknown): void {
  if (isDeepStrictEqual(before, after)) return;
  throw new RulesFault(
    'shallow-copy',
    `search changed the real game's state${pathToChange(before, after)}, so its copy is shallow. Copy every object and array that an action can change, and keep caches outside the state.`,
  );
}

/**
 * Refuses a search that changes the real state, which would spoil a batch without a sign.
 * It looks at decisions 1, 2, 4, 8 and so on, so that it costs next to nothing.
 */
export function guardedAgainstShallowCopy<State, Move>(player: OwnPlayer<State, Move>): OwnPlayer<State, Move> {
  let decisions = 0;
  return (state, actions, context) => {
    if (actions.length === 1) return actions[0];
    decisions++;
    if ((decisions & (decisions - 1)) !== 0) return player(state, actions, context);
    const before = cloneState(state);
    try {
      return player(state, actions, context);
    } finally {
      // Also when search throws, since a shared state is then the likely cause.
      refuseChange(before, state);
    }
  };
}
