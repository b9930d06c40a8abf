import { ONE, toFixed } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { NONE, type World } from '../world.ts';

export const VICTORIES = ['domination', 'territory', 'gold', 'legendary_techs'] as const;
type Victory = (typeof VICTORIES)[number];

export function winnerOf(world: World): Seat {
  return world.match.winner[0];
}

export function holdsLandShare(world: World, seat: Seat, share: number): boolean {
  return world.players.territory[seat] * ONE >= world.map.land.length * toFixed(share);
}

function declareVictory(world: World, seat: Seat, victory: Victory): void {
  world.match.winner[0] = seat;
  world.match.victory[0] = VICTORIES.indexOf(victory);
  world.match.victoryTurn[0] = world.turn;
  world.chronicle?.event('victory', seat, victory, NONE);
}

/** The last player to hold a city wins. The hostile kingdom is no player. */
export function checkDomination(world: World): void {
  if (winnerOf(world) !== NONE) return;
  let survivor = NONE;
  for (let seat = 0; seat < world.seats; seat++) {
    if (!world.isAlive(seat)) continue;
    if (survivor !== NONE) return;
    survivor = seat;
  }
  declareVictory(world, survivor, 'domination');
}

function peacefulVictory(world: World, seat: Seat): Victory | undefined {
  const { players, rules } = world;
  const { territory, gold, legendary_techs } = rules.data.victories;
  if (territory.enabled && holdsLandShare(world, seat, territory.land_share)) return 'territory';
  if (gold.enabled && players.gold[seat] >= gold.amount) return 'gold';
  const knowsAll = rules.legendaryTechs > 0 && players.legendaryTechsKnown[seat] === rules.legendaryTechs;
  return legendary_techs.enabled && knowsAll ? 'legendary_techs' : undefined;
}

/** Judges the other victories, at the end of a player's own turn. */
export function checkPeacefulVictory(world: World, seat: Seat): void {
  if (winnerOf(world) !== NONE) return;
  const victory = peacefulVictory(world, seat);
  if (victory !== undefined) declareVictory(world, seat, victory);
}

/** Whether somebody has won, and the empire tier, if it is on, has run its course. */
export function isOver(world: World): boolean {
  if (winnerOf(world) === NONE) return false;
  const { enabled, turns } = world.rules.data.empire_tier;
  return !enabled || world.turn > world.match.victoryTurn[0] + turns;
}
