import type { Fixed } from '../../core/fixed.ts';
import { EXTRACTOR, FABRICATOR, TURRET } from '../ruleset/ruleset.ts';
import type { World } from '../world.ts';
import { runTurret } from './turrets.ts';

/** A new turret is empty. */
export function raiseStructure({ sites, rules }: World, site: number): void {
  sites.clear(site);
  sites.health[site] = rules.sites[site].health;
}

/** The first sites of each kind stand at the start, with their turrets full. */
export function raiseStartingBase(world: World): void {
  const { sites, data } = world.rules;
  sites.forEach(({ kind, name }, site) => {
    const earlier = sites.slice(0, site).filter((other) => other.kind === kind).length;
    if (earlier >= data.structures[name].at_start) return;
    raiseStructure(world, site);
    if (kind === TURRET) world.sites.charges[site] = data.turret.magazine;
  });
}

export function damageStructure(world: World, site: number, damage: Fixed): void {
  const { sites, rules } = world;
  if (sites.health[site] === 0) return;
  sites.health[site] = Math.max(0, sites.health[site] - damage);
  if (sites.health[site] > 0) return;
  sites.clear(site);
  world.tally.structuresLost++;
  world.report('destroyed', rules.sites[site].name, rules.sites[site].x, rules.sites[site].y);
}

function runFabricator({ ledger, sites, rules, tick }: World, site: number): void {
  const { aether, charges, ticks } = rules.data.fabricator;
  if (ledger.aether < aether) return;
  ledger.aether -= aether;
  ledger.charges += charges;
  sites.readyAt[site] = tick + ticks;
}

function runExtractor({ ledger, sites, rules, tick }: World, site: number): void {
  ledger.aether += rules.data.extractor.aether;
  sites.readyAt[site] = tick + rules.data.extractor.ticks;
}

export function runStructures(world: World): void {
  const { sites, rules, tick } = world;
  for (let site = 0; site < rules.sites.length; site++) {
    if (sites.health[site] === 0) continue;
    const { kind } = rules.sites[site];
    if (kind === TURRET) runTurret(world, site);
    else if (kind === FABRICATOR && tick >= sites.readyAt[site]) runFabricator(world, site);
    else if (kind === EXTRACTOR && tick >= sites.readyAt[site]) runExtractor(world, site);
  }
}
