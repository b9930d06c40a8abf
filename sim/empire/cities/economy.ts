import { ONE, scale, toFixed } from '../../core/fixed.ts';
import type { Seat } from '../../core/rules.ts';
import { leveredScience } from '../catch-up.ts';
import { EFFECTS, GOLD, MANA, ORDER, SCIENCE, STONE, WALLS } from '../effects.ts';
import { disbandDearest } from '../military/units.ts';
import { advanceResearch } from '../research.ts';
import { addStock } from '../stocks.ts';
import type { City, World } from '../world.ts';
import { advanceConstruction } from './construction.ts';
import { feed, spreadBorders } from './growth.ts';
import { afterUnrest, outputOf, refreshCity } from './output.ts';
import { advanceTraining, productionOf } from './training.ts';

function recover(world: World, city: City): void {
  const { wallDamage, siegeTurns, unrest, stoppedTurns } = world.cities;
  if (siegeTurns[city] > 0) siegeTurns[city]--;
  else if (wallDamage[city] > 0) {
    const mended = scale(outputOf(world, city, WALLS), toFixed(world.rules.data.cities.wall_repair));
    wallDamage[city] = Math.max(0, wallDamage[city] - mended);
  }
  if (unrest[city] > 0) unrest[city] = Math.max(0, unrest[city] - 1 - outputOf(world, city, ORDER));
  if (stoppedTurns[city] > 0 && --stoppedTurns[city] === 0) refreshCity(world, city);
}

/** Pays in a turn's gold, less upkeep. A treasury that cannot pay loses a unit. */
function settleAccounts(world: World, seat: Seat, gold: number): void {
  const { players } = world;
  const prosperous = world.turn < players.prosperityUntil[seat];
  const earned = prosperous ? scale(gold, ONE + toFixed(world.rules.data.edicts.prosperity.bonus)) : gold;
  players.income[seat] = earned - players.upkeep[seat];
  if (players.gold[seat] + players.income[seat] < 0) disbandDearest(world, seat);
  addStock(players.gold, seat, players.income[seat]);
}

/** A turn of work in each of a seat's cities. */
export function runEconomy(world: World, seat: Seat): void {
  const { players } = world;
  players.unspentGold[seat] = players.gold[seat];
  advanceTraining(world, seat);
  let production = 0;
  let gold = 0;
  let science = 0;
  let stone = 0;
  let mana = 0;
  const { output, unrest } = world.cities;
  for (let nth = 0, count = players.cities[seat]; nth < count; nth++) {
    const city = world.cityOf(seat, nth);
    const row = city * EFFECTS;
    const calm = unrest[city] === 0;
    const work = productionOf(world, city);
    production += work;
    gold += calm ? output[row + GOLD] : afterUnrest(world, city, output[row + GOLD]);
    science += calm ? output[row + SCIENCE] : afterUnrest(world, city, output[row + SCIENCE]);
    stone += output[row + STONE];
    mana += output[row + MANA];
    advanceConstruction(world, city, work);
    feed(world, city);
    spreadBorders(world, city);
    recover(world, city);
  }
  players.production[seat] = production;
  players.science[seat] = leveredScience(world, seat, science);
  addStock(players.stone, seat, stone);
  addStock(players.mana, seat, mana);
  settleAccounts(world, seat, gold);
  advanceResearch(world, seat, players.science[seat]);
}
