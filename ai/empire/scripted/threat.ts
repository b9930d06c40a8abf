import type { Seat } from '../../../sim/core/rules.ts';
import type { Tile } from '../../../sim/empire/map/hex-grid.ts';
import { endOfUnits, firstUnit, mightOf } from '../../../sim/empire/military/units.ts';
import { NONE, type World } from '../../../sim/empire/world.ts';

/** The enemies on a seat's land. */
export class Threat {
  might = 0;
  /** The tile of the city that an enemy is nearest to, and of that enemy. NONE while there is no threat. */
  city: Tile = NONE;
  intruder: Tile = NONE;

  survey(world: World, seat: Seat): void {
    this.might = 0;
    this.city = NONE;
    let nearest = world.grid.size;
    for (let enemy = 0; enemy <= world.seats; enemy++) {
      if (enemy === seat) continue;
      for (let unit = firstUnit(enemy), end = endOfUnits(world, enemy); unit < end; unit++) {
        const tile = world.units.tile[unit];
        if (world.ownerOf(tile) !== seat || mightOf(world, unit) === 0) continue;
        this.might += mightOf(world, unit);
        const city = world.cities.tile[world.tiles.city[tile]];
        if (world.grid.distance(tile, city) >= nearest) continue;
        nearest = world.grid.distance(tile, city);
        this.city = city;
        this.intruder = tile;
      }
    }
  }
}
