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
    const places = world.units.tile;
    const watched = besiegedCity(world, seat) ?? front;
    const fromWatched = grid.distancesTo(watched);
    this.might = 0;
    this.city = NONE;
    let nearest = grid.size;
    for (let enemy = 0; enemy <= world.seats; enemy++) {
      if (enemy === seat) continue;
      for (let unit = firstUnit(enemy), end = endOfUnits(world, enemy); unit < end; unit++) {
        const tile = places[unit];
        const trespassing = world.ownerOf(tile) === seat;
        if (!trespassing && fromWatched[tile] > WATCH_RANGE) continue;
        const might = mightOf(world, unit);
        if (might === 0) continue;
        this.might += might;
        const city = trespassing ? world.cities.tile[world.tiles.city[tile]] : watched;
        const distance = grid.distance(city, tile);
        if (distance >= nearest) continue;
        nearest = distance;
        this.city = city;
        this.intruder = tile;
      }
    }
  }
}
