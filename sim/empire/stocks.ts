import type { Seat } from '../core/rules.ts';
import type { World } from './world.ts';

const MAX_STOCK = 1_000_000_000;
export const NEUTRAL_MORALE = 50;
const MAX_MORALE = 100;
const MAX_UNREST = 100;

/** Adds to one cell of a stock such as gold, which stays between 0 and what the state can hold. */
export function addStock(stock: Int32Array, at: number, amount: number): void {
  stock[at] = Math.max(0, Math.min(MAX_STOCK, stock[at] + amount));
}

export function addMorale({ players }: World, seat: Seat, amount: number): void {
  players.morale[seat] = Math.max(0, Math.min(MAX_MORALE, players.morale[seat] + amount));
}

export function addUnrestEverywhere(world: World, seat: Seat, amount: number): void {
  const { unrest } = world.cities;
  for (let nth = 0; nth < world.players.cities[seat]; nth++) {
    const city = world.cityOf(seat, nth);
    unrest[city] = Math.max(0, Math.min(MAX_UNREST, unrest[city] + amount));
  }
}
