import type { Seat } from '../../../sim/core/rules.ts';
import type { Tile } from '../../../sim/empire/map/hex-grid.ts';
import { endOfUnits, firstUnit, mightOf } from '../../../sim/empire/military/units.ts';
import { NONE, type World } from '../../../sim/empire/world.ts';

const WATCH_RANGE = 2;

function besiegedCity(world: World, seat: Seat): Tile | undefined {
  for (let nth = 0, count = world.players.cities[seat]; nth < count; nth++) {
    const city = world.cityOf(seat, nth);
    if (world.cities.siegeTurns[city] > 0) return world.cities.tile[city];
  }
  return undefined;
}

/** The enemies that are at a seat's gates. */
export class Threat {
  might = 0;
  /** The tile of the city that an enemy is nearest to, and of that enemy. NONE while there is no threat. */
  city: Tile = NONE;
  intruder: Tile = NONE;

  /** Looks over a seat's land, and around its city under siege or else the one at its `front`. */
  survey(world: World, seat: Seat, front: Tile): void {
    const { grid } = world;
    const watched = besiegedCity(world, seat) ?? front;
    this.might = 0;
    this.city = NONE;
    let nearest = grid.size;
    for (let enemy = 0; enemy <= world.seats; enemy++) {
      if (enemy === seat) continue;
      for (let unit = firstUnit(enemy), end = endOfUnits(world, enemy); unit < end; unit++) {
        const tile = world.units.tile[unit];
        const trespassing = world.ownerOf(tile) === seat;
        if ((!trespassing && grid.distance(watched, tile) > WATCH_RANGE) || mightOf(world, unit) === 0) continue;
        this.might += mightOf(world, unit);
        const city = trespassing ? world.cities.tile[world.tiles.city[tile]] : watched;
        if (grid.distance(city, tile) >= nearest) continue;
        nearest = grid.distance(city, tile);
        this.city = city;
        this.intruder = tile;
      }
    }
  }
}
