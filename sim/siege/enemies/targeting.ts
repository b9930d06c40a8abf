import { type Fixed, ONE, scale } from '../../core/fixed.ts';
import { isWithin, length } from '../geometry.ts';
import { AT_CORE, AT_PLAYER, AT_SITE, NOBODY, UP } from '../layout.ts';
import type { World } from '../world.ts';

function nearestStructure({ rules, sites }: World, x: Fixed, y: Fixed, sight: Fixed): number {
  let nearest = NOBODY;
  let least = Math.min(sight * sight, x * x + y * y) + 1;
  for (let site = 0; site < rules.sites.length; site++) {
    if (sites.health[site] === 0) continue;
    const awayX = rules.sites[site].x - x;
    const awayY = rules.sites[site].y - y;
    if (awayX * awayX + awayY * awayY >= least) continue;
    least = awayX * awayX + awayY * awayY;
    nearest = site;
  }
  return nearest;
}

function nearestPlayer({ players, seats }: World, x: Fixed, y: Fixed, sight: Fixed): number {
  let nearest = NOBODY;
  let least = sight * sight + 1;
  for (let seat = 0; seat < seats; seat++) {
    const awayX = players.x[seat] - x;
    const awayY = players.y[seat] - y;
    if (players.state[seat] !== UP || awayX * awayX + awayY * awayY >= least) continue;
    least = awayX * awayX + awayY * awayY;
    nearest = seat;
  }
  return nearest;
}

/** The nearest structure in sight, of which the core is one; then the nearest player in sight; then the core. */
export function chooseTarget(world: World, enemy: number): void {
  const { enemies, rules } = world;
  const x = enemies.x[enemy];
  const y = enemies.y[enemy];
  const sight = rules.isSparring ? Infinity : rules.enemies[enemies.kind[enemy]].sight;
  const site = nearestStructure(world, x, y, sight);
  const seesStructure = site !== NOBODY || (!rules.isSparring && isWithin(x, y, sight));
  const seat = seesStructure ? NOBODY : nearestPlayer(world, x, y, sight);
  if (site !== NOBODY) enemies.targetKind[enemy] = AT_SITE;
  else enemies.targetKind[enemy] = seat === NOBODY ? AT_CORE : AT_PLAYER;
  enemies.target[enemy] = site === NOBODY ? seat : site;
}

/** From an enemy to its target, as `towardY` is. */
export function towardX({ enemies, players, rules }: World, enemy: number): Fixed {
  const kind = enemies.targetKind[enemy];
  if (kind === AT_CORE) return -enemies.x[enemy] | 0;
  const target = enemies.target[enemy];
  return (kind === AT_SITE ? rules.sites[target].x : players.x[target]) - enemies.x[enemy];
}

export function towardY({ enemies, players, rules }: World, enemy: number): Fixed {
  const kind = enemies.targetKind[enemy];
  if (kind === AT_CORE) return -enemies.y[enemy] | 0;
  const target = enemies.target[enemy];
  return (kind === AT_SITE ? rules.sites[target].y : players.y[target]) - enemies.y[enemy];
}

/** The space between an enemy's body and its target's. */
export function gapToTarget(world: World, enemy: number): Fixed {
  const { enemies, rules } = world;
  const kind = enemies.targetKind[enemy];
  const mover = kind === AT_PLAYER ? rules.player.radius : rules.core.radius;
  const body = kind === AT_SITE ? rules.sites[enemies.target[enemy]].radius : mover;
  return length(towardX(world, enemy), towardY(world, enemy)) - body - enemies.radius[enemy];
}

/** The seat that an enemy goes for, or NOBODY. */
export function preyOf({ enemies }: World, enemy: number): number {
  return enemies.targetKind[enemy] === AT_PLAYER ? enemies.target[enemy] : NOBODY;
}

/** An enemy's speed or damage, raised while it is in the aura of its pack's elite. */
export function withAura({ enemies, rules }: World, enemy: number, amount: Fixed): Fixed {
  const { leader, x, y } = enemies;
  const elite = leader[enemy];
  const isInAura = elite !== NOBODY && isWithin(x[elite] - x[enemy], y[elite] - y[enemy], rules.aura.radius);
  return isInAura ? scale(amount, ONE + rules.aura.bonus) : amount;
}
