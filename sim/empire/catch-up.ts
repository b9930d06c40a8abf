import { type Fixed, ONE, ratio, scale, toFixed } from '../core/fixed.ts';
import type { Seat } from '../core/rules.ts';
import type { World } from './world.ts';

/** How far a seat's tier is behind its best living rival's. It is negative for a sole leader. */
export function tiersBehind(world: World, seat: Seat): number {
  const { tier } = world.players;
  let best = 0;
  for (let rival = 0; rival < world.seats; rival++) {
    if (rival !== seat && world.isAlive(rival)) best = Math.max(best, tier[rival]);
  }
  return best === 0 ? 0 : best - tier[seat];
}

export function hasSoleCityResearch(world: World, seat: Seat): boolean {
  const floor = world.rules.data.ai_modifiers.sole_city_science_floor;
  return floor > 0 && world.players.cities[seat] === 1 && tiersBehind(world, seat) > 0;
}

/** A seat's science once the floor, the catch-up and the brake have had their say. */
export function leveredScience(world: World, seat: Seat, science: number): number {
  const levers = world.rules.data.ai_modifiers;
  const behind = tiersBehind(world, seat);
  if (behind <= 0) return ratio(science, ONE - behind * toFixed(levers.leader_research_brake));
  const floor = hasSoleCityResearch(world, seat) ? levers.sole_city_science_floor : 0;
  return scale(Math.max(science, floor), ONE + behind * toFixed(levers.catch_up_research_per_tier));
}

/** Multiplies an AI's liking for a tech that would raise its tier. */
export function techPickFactor(world: World, seat: Seat): Fixed {
  return tiersBehind(world, seat) > 0 ? toFixed(world.rules.data.ai_modifiers.catch_up_tech_pick) : ONE;
}

/** Multiplies the losses that an AI accepts in a fight on its own land. */
export function lossTolerance(world: World, seat: Seat): Fixed {
  return tiersBehind(world, seat) > 0 ? toFixed(world.rules.data.ai_modifiers.catch_up_loss_tolerance) : ONE;
}
