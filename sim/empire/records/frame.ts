import { fromFixed, ONE } from '../../core/fixed.ts';
import type { Frame, Mark, Piece } from '../../core/frame.ts';
import type { Seat } from '../../core/rules.ts';
import { outputOf, wallsOf } from '../cities/output.ts';
import { WALLS } from '../effects.ts';
import type { Tile } from '../map/hex-grid.ts';
import { lastStandMultiplier } from '../military/last-stand.ts';
import { endOfUnits, FULL_HEALTH, firstUnit, mightOf, typeOf } from '../military/units.ts';
import type { UnitType } from '../ruleset/unit-types.ts';
import { TERRAIN_NAMES } from '../schema/core-rules.ts';
import { type City, NONE, type Unit, type World } from '../world.ts';

const COLORS = { plains: '#d5dba8', forest: '#8fb583', hills: '#c9b48a', mountains: '#9a938c', water: '#9cc3de' };
const TERRAINS = TERRAIN_NAMES.map((name) => ({ name, color: COLORS[name] }));

export interface Battle {
  readonly seat: Seat;
  readonly from: Tile;
  readonly to: Tile;
}

/** A place and its owner, as a frame gives them. The hostile kingdom has no seat. */
function spot({ grid, seats }: World, tile: Tile, seat: Seat): Pick<Piece, 'x' | 'y' | 'seat' | 'side'> {
  return { x: grid.x(tile), y: grid.y(tile), ...(seat < seats ? { seat } : { side: 'enemy' }) };
}

const hundredths = (share: number): number => Math.round(100 * share) / 100;

function cityPiece(world: World, city: City): Piece {
  const { tile, owner, population } = world.cities;
  return {
    ...spot(world, tile[city], owner[city]),
    shape: 'square',
    name: owner[city] < world.seats ? 'city' : 'hostile kingdom',
    glyph: String(population[city]),
    size: 0.85,
    health: hundredths(wallsOf(world, city) / outputOf(world, city, WALLS)),
  };
}

function symbolOf(type: UnitType): Pick<Piece, 'shape' | 'name' | 'glyph'> {
  if (type.legendary) return { shape: 'star', name: 'legendary unit' };
  if (type.class.sails || type.class.flies) return { shape: 'diamond', name: type.class.sails ? 'ship' : 'flyer' };
  if (type.strength === 0) return { shape: 'circle', name: 'settler', glyph: 'S' };
  return type.range > 1 ? { shape: 'triangle', name: 'ranged unit' } : { shape: 'circle', name: 'melee unit' };
}

/** One piece for each tile that a seat's units hold: the mightiest there, with their number. */
function unitPieces(world: World, seat: Seat): Piece[] {
  const leaders = new Map<Tile, Unit>();
  for (let unit = firstUnit(seat); unit < endOfUnits(world, seat); unit++) {
    const leader = leaders.get(world.units.tile[unit]);
    if (leader === undefined || mightOf(world, unit) > mightOf(world, leader))
      leaders.set(world.units.tile[unit], unit);
  }
  return [...leaders].map(([tile, unit]) => ({
    ...spot(world, tile, seat),
    ...symbolOf(typeOf(world, unit)),
    ...(world.tiles.units[tile] > 1 && { glyph: String(world.tiles.units[tile]) }),
    size: 0.55,
    health: hundredths(world.units.health[unit] / FULL_HEALTH),
  }));
}

function battleMarks(world: World, { seat, from, to }: Battle): Mark[] {
  const { x, y } = spot(world, to, seat);
  const burst: Mark = { ...spot(world, to, seat), shape: 'burst', name: 'battle' };
  if (world.grid.distance(from, to) === 1) return [burst];
  return [{ ...spot(world, from, seat), shape: 'line', name: 'shot', to: { x, y } }, burst];
}

/** A picture of the world at the end of a turn, with that turn's battles. */
export function drawFrame(world: World, battles: readonly Battle[]): Frame {
  const { grid, seats } = world;
  const factions = Array.from({ length: seats + 1 }, (_, seat) => seat);
  const standing = factions.filter((seat) => seat < seats && lastStandMultiplier(world, seat) > ONE);
  const cities = Array.from({ length: world.match.cities[0] }, (_, city) => cityPiece(world, city));
  const rings = standing.map(
    (seat): Mark => ({
      ...spot(world, world.cities.tile[world.cityOf(seat, 0)], seat),
      shape: 'ring',
      name: 'last stand',
      radius: 1,
    }),
  );
  const captions = standing.map((seat) => `Seat ${seat}'s last stand: ×${fromFixed(lastStandMultiplier(world, seat))}`);
  return {
    grid: 'hex',
    width: grid.width,
    height: grid.height,
    terrains: TERRAINS,
    terrain: [...world.map.terrain],
    territory: Array.from({ length: grid.size }, (_, tile) =>
      world.ownerOf(tile) < seats ? world.ownerOf(tile) : NONE,
    ),
    // Cities come last, so that they are drawn over their garrisons.
    pieces: [...factions.flatMap((seat) => unitPieces(world, seat)), ...cities],
    marks: [...battles.flatMap((battle) => battleMarks(world, battle)), ...rings],
    ...(captions.length > 0 && { caption: captions.join('. ') }),
  };
}
