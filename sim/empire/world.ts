import type { Random } from '../core/random.ts';
import type { Seat } from '../core/rules.ts';
import { type Capacity, type Columns, layOut } from './layout.ts';
import type { GameMap } from './map/game-map.ts';
import type { HexGrid, Tile } from './map/hex-grid.ts';
import type { Bans } from './ruleset/bans.ts';
import type { Ruleset } from './ruleset/ruleset.ts';

export type City = number;
/** A place in the unit columns. When a unit dies, its owner's last unit takes its place. */
export type Unit = number;

export const NONE = -1;

const TILES_PER_CITY = 12;

export type EventKind =
  | 'founded'
  | 'captured'
  | 'eliminated'
  | 'researched'
  | 'built'
  | 'levelled'
  | 'trained'
  | 'last_stand_began'
  | 'event'
  | 'answered'
  | 'neglected'
  | 'victory'
  | 'vassal_returned'
  | 'edict'
  | 'trait';

/** Hears what happens in the real game. The copies that search plays on have none. */
export interface Chronicle {
  event(kind: EventKind, seat: Seat, name: string | undefined, tile: Tile): void;
  battle(seat: Seat, from: Tile, to: Tile): void;
}

export interface Dice {
  combat: Random;
  events: Random;
}

/** A game in progress. All that changes is in `cells`, of which the columns are named views. */
export class World {
  // Fields on the hot path are `declare`d: one that starts as undefined has its type checked by V8 at every read.
  declare readonly rules: Ruleset;
  declare readonly map: GameMap;
  declare readonly grid: HexGrid;
  /** The number of players, which is also the seat of the hostile kingdom. */
  declare readonly seats: number;
  declare readonly capacity: Capacity;
  declare readonly dice: Dice;
  /** By faction. */
  declare readonly bans: readonly Bans[];
  chronicle: Chronicle | undefined = undefined;

  declare readonly cells: Int32Array;
  declare readonly match: Columns['match'];
  declare readonly tiles: Columns['tiles'];
  declare readonly players: Columns['players'];
  declare readonly cities: Columns['cities'];
  declare readonly stacks: Columns['stacks'];
  declare readonly units: Columns['units'];
  declare readonly jobs: Columns['jobs'];

  constructor(rules: Ruleset, map: GameMap, seats: number, dice: Dice, bans: readonly Bans[]) {
    this.rules = rules;
    this.map = map;
    this.grid = map.grid;
    this.seats = seats;
    this.dice = dice;
    this.bans = bans;
    const tiles = map.grid.size;
    this.capacity = { tiles, factions: seats + 1, cities: Math.ceil(tiles / TILES_PER_CITY) + seats };

    let cells = new Int32Array(0);
    let used = 0;
    const take = (length: number): Int32Array => {
      used += length;
      return cells.length === 0 ? cells : cells.subarray(used - length, used);
    };
    // The first pass only measures.
    layOut(take, this.capacity, rules);
    cells = new Int32Array(used);
    used = 0;
    const columns = layOut(take, this.capacity, rules);
    this.cells = cells;
    this.match = columns.match;
    this.tiles = columns.tiles;
    this.players = columns.players;
    this.cities = columns.cities;
    this.stacks = columns.stacks;
    this.units = columns.units;
    this.jobs = columns.jobs;
  }

  get turn(): number {
    return this.match.turn[0];
  }

  copyFrom(source: World): void {
    this.cells.set(source.cells);
  }

  /** A seat's `nth` city, counting from 0 up to `players.cities[seat]`. */
  cityOf(seat: Seat, nth: number): City {
    return this.players.cityList[seat * this.capacity.cities + nth];
  }

  /** The city that stands on a tile, or NONE. */
  cityAt(tile: Tile): City {
    const city = this.tiles.city[tile];
    return city !== NONE && this.cities.tile[city] === tile ? city : NONE;
  }

  /** The faction whose borders hold a tile, or NONE. */
  ownerOf(tile: Tile): Seat {
    const city = this.tiles.city[tile];
    return city === NONE ? NONE : this.cities.owner[city];
  }

  isAlive(seat: Seat): boolean {
    return this.players.cities[seat] > 0;
  }

  knownRow(seat: Seat): number {
    return 1 + seat * (1 + this.rules.techs.length);
  }

  /** Whether a seat has a tech, or has passed through it under a ban. Everybody has NONE. */
  knows(seat: Seat, tech: number): boolean {
    return this.players.known[this.knownRow(seat) + tech] === 1;
  }
}
