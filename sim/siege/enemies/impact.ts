import type { Fixed } from '../../core/fixed.ts';
import { drainCore } from '../base/core.ts';
import { damageStructure } from '../base/structures.ts';
import { MISS, sweep } from '../geometry.ts';
import { AT_CORE, AT_PLAYER, AT_SITE, NOBODY } from '../layout.ts';
import { hitPlayer, isVulnerable } from '../players/health.ts';
import type { World } from '../world.ts';

/** The first thing in the way of a lunge or a bolt. One object serves every search, so that none allocates. */
class Impact {
  kind = NOBODY;
  target = NOBODY;
  distance: Fixed = 0;

  consider(kind: number, target: number, entry: Fixed): void {
    if (entry === MISS || (this.kind !== NOBODY && entry >= this.distance)) return;
    this.kind = kind;
    this.target = target;
    this.distance = entry;
  }
}

const impact = new Impact();

/** What a moving body meets first, good until the next call. It passes through a player who is dashing. */
export function firstImpact(world: World, x: Fixed, y: Fixed, stepX: Fixed, stepY: Fixed, radius: Fixed): Impact {
  const { players, rules, sites } = world;
  impact.kind = NOBODY;
  for (let seat = 0; seat < world.seats; seat++) {
    if (!isVulnerable(world, seat)) continue;
    const reach = radius + rules.player.radius;
    impact.consider(AT_PLAYER, seat, sweep(stepX, stepY, players.x[seat] - x, players.y[seat] - y, reach));
  }
  if (rules.isSparring) return impact;
  for (let index = 0; index < rules.sites.length; index++) {
    if (sites.health[index] === 0) continue;
    const site = rules.sites[index];
    impact.consider(AT_SITE, index, sweep(stepX, stepY, site.x - x, site.y - y, radius + site.radius));
  }
  impact.consider(AT_CORE, NOBODY, sweep(stepX, stepY, -x, -y, radius + rules.core.radius));
  return impact;
}

export function harm(world: World, kind: number, target: number, damage: Fixed, cause: string): void {
  if (kind === AT_CORE) drainCore(world, damage);
  else if (kind === AT_SITE) damageStructure(world, target, damage);
  else if (isVulnerable(world, target)) hitPlayer(world, target, damage, cause);
}
