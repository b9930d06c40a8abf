import { Random } from '../../sim/core/random.ts';
import { climb } from './explore.ts';
import type { Search } from './search.ts';

/**
 * Why nothing passes, by the model: each gate that no setting meets even alone, then one smallest group of the others
 * that no setting meets together.
 */
export function findConflicts(search: Search): string[][] {
  const { model, leader } = search.best;
  const played = search.candidates.map(({ point }) => point);
  const canHold = (gates: readonly string[]): boolean => {
    if (leader.observations.every((observation) => observation.holds || !gates.includes(observation.target.gate)))
      return true;
    const narrowed = model.only(gates);
    const best = climb(model.space, played, (point) => narrowed.objective(point, 0), new Random(0, 'conflicts'));
    return best !== undefined && narrowed.isMet(best);
  };

  const outOfReach = model.gates.filter((gate) => !canHold([gate]));
  const conflicts = outOfReach.map((gate) => [gate]);
  let group = model.gates.filter((gate) => !outOfReach.includes(gate));
  if (canHold(group)) return conflicts;
  // Guards are tried first, so that one is named only where the gates alone could hold.
  const isGuard = (gate: string): boolean =>
    leader.observations.some(({ target }) => target.gate === gate && target.kind === 'guard');
  for (const gate of group.toSorted((a, b) => Number(isGuard(b)) - Number(isGuard(a)))) {
    const others = group.filter((other) => other !== gate);
    if (!canHold(others)) group = others;
  }
  return [...conflicts, group];
}
