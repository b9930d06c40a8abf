import type { Fixed } from '../../core/fixed.ts';
import { damageEnemy } from '../enemies/wounds.ts';
import { GONE, NOBODY } from '../layout.ts';
import type { World } from '../world.ts';

/** A turret that cannot fire looks again after this many ticks. */
const SCAN_TICKS = 6;

function nearestEnemy({ enemies }: World, x: Fixed, y: Fixed, range: Fixed): number {
  let nearest = NOBODY;
  let least = range * range + 1;
  for (let enemy = 0; enemy < enemies.end; enemy++) {
    const awayX = enemies.x[enemy] - x;
    const awayY = enemies.y[enemy] - y;
    if (awayX * awayX + awayY * awayY >= least || enemies.state[enemy] === GONE) continue;
    least = awayX * awayX + awayY * awayY;
    nearest = enemy;
  }
  return nearest;
}

/** Waits for room for a whole reload, unless it cannot fire, and takes what the ledger has. */
function reload({ sites, ledger, rules: { turret }, tick }: World, site: number): void {
  const room = turret.magazine - sites.charges[site];
  if (ledger.charges === 0 || (room < turret.reload && sites.charges[site] >= turret.shot_cost)) return;
  const taken = Math.min(turret.reload, room, ledger.charges);
  ledger.charges -= taken;
  sites.charges[site] += taken;
  sites.reloadAt[site] = tick + turret.reload_ticks;
  if (taken === turret.reload) sites.dry[site] = 0;
}

function runDry(world: World, site: number): void {
  if (world.sites.dry[site] === 1) return;
  world.sites.dry[site] = 1;
  world.tally.ranDry++;
  world.report('ran dry', 'turret', world.rules.sites[site].x, world.rules.sites[site].y);
}

export function runTurret(world: World, site: number): void {
  const { sites, enemies, rules, tick } = world;
  if (tick >= sites.reloadAt[site]) reload(world, site);
  if (tick < sites.readyAt[site]) return;
  const { x, y } = rules.sites[site];
  const enemy = nearestEnemy(world, x, y, rules.turret.range);
  sites.readyAt[site] = tick + SCAN_TICKS;
  if (enemy === NOBODY) return;
  if (sites.charges[site] < rules.turret.shot_cost) {
    runDry(world, site);
    return;
  }
  sites.charges[site] -= rules.turret.shot_cost;
  sites.readyAt[site] = tick + rules.turret.cooldown;
  world.tally.turretShots++;
  world.witness.flash?.({
    shape: 'line',
    name: 'turret fire',
    side: 'ally',
    x,
    y,
    to: { x: enemies.x[enemy], y: enemies.y[enemy] },
  });
  damageEnemy(world, enemy, rules.turret.damage, NOBODY);
}
