import type { Seat } from '../../../sim/core/rules.ts';
import { foundCity, isCitySite } from '../../../sim/empire/cities/ownership.ts';
import type { Tile } from '../../../sim/empire/map/hex-grid.ts';
import { removeUnit } from '../../../sim/empire/military/units.ts';
import { NONE, type Unit } from '../../../sim/empire/world.ts';
import { type Campaign, EXPAND, SCRIPT } from '../campaign.ts';
import { march } from './marching.ts';

/** What a tile of travel costs, against the worth of a site's land. */
const TRAVEL_COST = 25;
const MOST_SETTLERS = 2;

function bestSite({ world, siteWorth }: Campaign, seat: Seat, from: Tile): Tile {
  const { land } = world.map;
  const capital = world.cities.tile[world.cityOf(seat, 0)];
  let site = NONE;
  let best = 0;
  for (let at = 0; at < land.length; at++) {
    const tile = land[at];
    if (!isCitySite(world, seat, tile)) continue;
    const worth =
      siteWorth[tile] - TRAVEL_COST * (world.grid.distance(from, tile) + world.grid.distance(capital, tile));
    if (site !== NONE && worth <= best) continue;
    site = tile;
    best = worth;
  }
  return site;
}

/** The site that a seat's settlers head for, chosen again once it is taken. NONE when the land is full. */
function currentSite(campaign: Campaign, seat: Seat, from: Tile): Tile {
  const { site, landFull, world } = campaign;
  if (landFull[seat] === 1 || (site[seat] !== NONE && isCitySite(world, seat, site[seat]))) return site[seat];
  site[seat] = bestSite(campaign, seat, from);
  if (site[seat] === NONE) landFull[seat] = 1;
  return site[seat];
}

export function wantsSettler(campaign: Campaign, seat: Seat): boolean {
  if (campaign.landFull[seat] === 1) return false;
  const { world } = campaign;
  const { players, rules } = world;
  const settlers = players.classCounts[seat * rules.classes.length + rules.settler.class.index];
  if (settlers >= MOST_SETTLERS) return false;
  const order = campaign.orderOf(seat, EXPAND);
  const wanted =
    order === SCRIPT
      ? players.cities[seat] + settlers < campaign.profiles[seat].outlook.personality.cities
      : order === 1;
  return wanted && currentSite(campaign, seat, world.cities.tile[world.cityOf(seat, 0)]) !== NONE;
}

export function leadSettler(campaign: Campaign, seat: Seat, settler: Unit): void {
  const { world } = campaign;
  const site = currentSite(campaign, seat, world.units.tile[settler]);
  if (site === NONE) {
    removeUnit(world, settler);
    return;
  }
  march(world, settler, site, 0);
  if (world.units.tile[settler] === site) foundCity(world, settler);
}
