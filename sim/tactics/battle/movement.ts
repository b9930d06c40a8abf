import { DIRECTIONS, NO_WAY } from '../map/battle-map.ts';
import type { Cell } from '../map/cells.ts';
import { SNARE } from '../ruleset/ruleset.ts';
import { ORDERS } from '../schema/battle.ts';
import { MAX_SIDE } from '../schema/fields.ts';
import { isUnder } from './effects.ts';
import { type Battle, NOBODY, type Unit } from './state.ts';

export const [CHARGE, GUARD, HOLD] = ORDERS.keys();

const MAX_CELLS = MAX_SIDE * MAX_SIDE;
/** A cell is queued again only for a cheaper way into it, and it has one way in from each direction. */
const QUEUE_LENGTH = MAX_CELLS * DIRECTIONS * DIRECTIONS;

export function movementLeft(battle: Battle, unit: Unit): number {
  if (battle.orders[unit] === HOLD || isUnder(battle, unit, SNARE)) return 0;
  return Math.min(battle.movement[unit], NO_WAY - 1);
}

/** The cells on which a unit can end its move. It passes through friends, but not through foes. */
export class Reach {
  /** The unit's own cell comes first. */
  readonly cells = new Int16Array(MAX_CELLS);
  count = 0;
  private readonly spent = new Uint8Array(MAX_CELLS + 1);
  private readonly queue = new Int16Array(QUEUE_LENGTH);

  find(battle: Battle, unit: Unit): void {
    const { cells, spent, queue } = this;
    const { map, occupant } = battle;
    const { neighbours } = map;
    const costs = map.costs[battle.classOf(unit).movement];
    const budget = movementLeft(battle, unit);
    const side = battle.sideOf(unit);
    spent.fill(NO_WAY, 0, map.size + 1);
    cells[0] = queue[0] = battle.cell[unit];
    spent[cells[0]] = 0;
    let count = 1;
    for (let head = 0, tail = 1; head < tail; head++) {
      const from = queue[head];
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const to = neighbours[from * DIRECTIONS + direction];
        const cost = spent[from] + costs[to];
        if (cost > budget || cost >= spent[to]) continue;
        const standing = occupant[to];
        if (standing !== NOBODY && battle.sideOf(standing) !== side) continue;
        if (standing === NOBODY && spent[to] === NO_WAY) cells[count++] = to;
        spent[to] = cost;
        if (cost < budget) queue[tail++] = to;
      }
    }
    this.count = count;
  }
}

export function moveTo(battle: Battle, unit: Unit, cell: Cell): void {
  if (battle.isOnField(unit)) battle.occupant[battle.cell[unit]] = NOBODY;
  battle.cell[unit] = cell;
  if (cell >= 0) battle.occupant[cell] = unit;
}

/** Puts a unit on the free cell that is nearest to its post by its own way of moving. With none, it stays away. */
export function takePost(battle: Battle, unit: Unit): void {
  const { map, occupant } = battle;
  const { post } = battle.cast[unit];
  const { movement } = battle.classOf(unit);
  if (occupant[post] === NOBODY) {
    moveTo(battle, unit, post);
    return;
  }
  const ways = map.waysInto(movement, 0, 0);
  let least = NO_WAY;
  let nearest = battle.cell[unit];
  for (let cell = 0; cell < map.size; cell++) {
    if (occupant[cell] !== NOBODY || ways[post * map.size + cell] >= least) continue;
    least = ways[post * map.size + cell];
    nearest = cell;
  }
  moveTo(battle, unit, nearest);
}

/** Sets a guard and all its group charging. */
export function alertGroup(battle: Battle, unit: Unit): void {
  if (battle.orders[unit] !== GUARD) return;
  const { cast, orders } = battle;
  for (let other = battle.firstEnemy; other < cast.length; other++) {
    if (cast[other].name === cast[unit].name && orders[other] === GUARD) orders[other] = CHARGE;
  }
}
