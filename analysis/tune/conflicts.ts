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
    if (leader.readings.every((reading) => reading.holds || !gates.includes(reading.target.gate))) return true;
    const narrowed = model.only(gates);
    const best = climb(model.space, played, (point) => narrowed.merit(point, 0), new Random(0, 'conflicts'));
    return best !== undefined && narrowed.isMet(best);
  };

  const outOfReach = model.gates.filter((gate) => !canHold([gate]));
  const conflicts = outOfReach.map((gate) => [gate]);
  let group = model.gates.filter((gate) => !outOfReach.includes(gate));
  if (canHold(group)) return conflicts;
  for (const gate of group) {
    const others = group.filter((other) => other !== gate);
    if (!canHold(others)) group = others;
  }
  return [...conflicts, group];
}
