import type { PlannedEvent } from '../ruleset/battle-plan.ts';
import { takePost } from './movement.ts';
import { judgeAfresh } from './objective.ts';
import type { Battle, Unit } from './state.ts';

export function isPending(battle: Battle, event: PlannedEvent): boolean {
  return (battle.pendingEvents & (1 << event.index)) !== 0;
}

function fire(battle: Battle, event: PlannedEvent): void {
  battle.pendingEvents &= ~(1 << event.index);
  battle.witness?.fired(event.data.id);
  for (let unit = 0; unit < battle.cast.length; unit++) {
    if (battle.cast[unit].arrival === event.index) takePost(battle, unit);
  }
  if (!event.objective) return;
  battle.objective = event.objective;
  judgeAfresh(battle);
}

/** Before the party's phase, so that it sees reinforcements before they move. */
export function fireTurnEvents(battle: Battle): void {
  if (battle.pendingEvents === 0) return;
  for (const event of battle.plan.events) {
    if (event.turn === battle.turn && isPending(battle, event)) fire(battle, event);
  }
}

/** Fires the events of the cell on which one of the party has ended its move. Returns whether it was ambushed. */
export function fireCellEvents(battle: Battle, unit: Unit): boolean {
  const sprung = battle.plan.triggers[battle.cell[unit]] & battle.pendingEvents;
  if (sprung === 0) return false;
  const events = battle.plan.events.filter(({ index }) => sprung & (1 << index));
  for (const event of events) fire(battle, event);
  return events.some(({ data }) => data.enemies.length > 0);
}
