import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playRandomly } from '../../../ai/empire/random-player.ts';
import { playScript } from '../../../ai/empire/scripted/script.ts';
import { playTurns } from '../../../ai/empire/turns.ts';
import { Random } from '../../../sim/core/random.ts';
import { topOf } from '../../../sim/empire/cities/stacking.ts';
import { isOver } from '../../../sim/empire/endgame/victory.ts';
import { endOfUnits, firstUnit, typeOf } from '../../../sim/empire/military/units.ts';
import { canResearch } from '../../../sim/empire/research.ts';
import { createWorld } from '../../../sim/empire/setup.ts';
import { nextRound } from '../../../sim/empire/turn.ts';
import { NONE } from '../../../sim/empire/world.ts';
import { empireData, rulesWith } from '../../sim/empire/board.ts';
import { campaignOn } from './table.ts';

const STOCKS = ['gold', 'stone', 'mana', 'prestige', 'morale', 'researchProgress', 'upkeep', 'science', 'production'];
const range = (count) => Array.from({ length: count }, (_, index) => index);

/** The first list that a world keeps for speed and that differs from what a fresh look finds. */
function staleList(world) {
  const { players, cities, rules } = world;
  const listed = (list, row, width, length) => list.subarray(row * width, row * width + length).join();
  for (const seat of range(world.capacity.factions)) {
    const open = range(rules.techs.length).filter((tech) => canResearch(world, seat, rules.techs[tech]));
    if (listed(players.openTechList, seat, rules.techs.length, players.openTechs[seat]) !== open.join())
      return 'open techs are stale';
  }
  for (const city of range(world.match.cities[0])) {
    const training = range(rules.stacks.length).filter((stack) => topOf(world, city, stack)?.bestSoldiers.length);
    if (listed(cities.barracksList, city, rules.stacks.length, cities.barracks[city]) !== training.join())
      return 'barracks are stale';
  }
  return undefined;
}

/** The first invariant that a world breaks, given the cities lost a turn earlier. */
function brokenInvariant(world, lostBefore) {
  const { players, cities, tiles, units } = world;
  const factions = range(world.capacity.factions);
  const stock = STOCKS.find((name) => players[name].some((amount) => amount < 0));
  if (stock) return `negative ${stock}`;
  if ([cities.food, cities.culture, cities.progress].some((column) => column.some((amount) => amount < 0)))
    return 'negative city stock';
  if (factions.some((seat) => players.citiesLost[seat] < lostBefore[seat])) return 'cities lost fell';

  const held = factions.flatMap((seat) => range(players.cities[seat]).map((nth) => [world.cityOf(seat, nth), seat]));
  if (new Set(held.map(([city]) => city)).size !== world.match.cities[0]) return 'a city has no owner';
  if (held.length !== world.match.cities[0] || held.some(([city, seat]) => cities.owner[city] !== seat))
    return 'a city has two owners';

  const holders = new Int32Array(world.grid.size).fill(NONE);
  const counts = new Int32Array(world.grid.size);
  for (const [city, seat] of held) holders[cities.tile[city]] = seat;
  for (const seat of factions) {
    for (let unit = firstUnit(seat); unit < endOfUnits(world, seat); unit++) {
      const tile = units.tile[unit];
      if (holders[tile] !== NONE && holders[tile] !== seat) return 'enemies share a tile';
      if (units.health[unit] <= 0 || typeOf(world, unit).class.moveCosts[world.map.terrain[tile]] === 0)
        return 'a unit is dead or stranded';
      holders[tile] = seat;
      counts[tile]++;
    }
    if (world.map.land.filter((tile) => world.ownerOf(tile) === seat).length !== players.territory[seat])
      return 'territory is miscounted';
  }
  return holders.some((seat, tile) => tiles.holder[tile] !== seat || tiles.units[tile] !== counts[tile])
    ? 'tiles are miscounted'
    : staleList(world);
}

/** Seats whose bit is set in `scripted` follow the script, so that there are wars to win. The rest play at random. */
function playRounds(campaign, rounds, scripted, stream) {
  const { world } = campaign;
  const command = (_, seat) =>
    scripted & (1 << seat) ? playScript(campaign, seat) : playRandomly(world, seat, stream);
  for (let round = 0; round < rounds && !isOver(world); round++) {
    const lostBefore = world.players.citiesLost.slice();
    playTurns(campaign, command, 0, world.capacity.factions);
    nextRound(world);
    const broken = brokenInvariant(world, lostBefore);
    if (broken) throw new Error(`Turn ${world.turn - 1}: ${broken}.`);
  }
}

const seatCounts = fc.integer({ min: 2, max: 8 });

test.each([1, 2, 3])('random play on map size %i holds the invariants, and a copy plays on identically', (size) => {
  const rules = rulesWith({ 'map.size': size, 'empire_tier.enabled': true, 'events.rival_dynasty.cities': 3 });
  const holds = (seed, seats, scripted) => {
    const original = campaignOn(createWorld(rules, seats, seed));
    playRounds(original, 120, scripted, new Random(seed, 'before'));
    const copy = original.blank();
    copy.copyFrom(original);
    for (const campaign of [original, copy]) {
      Object.assign(campaign.world.dice, { combat: new Random(seed, 'c'), events: new Random(seed, 'e') });
      playRounds(campaign, 40, scripted, new Random(seed, 'after'));
    }
    expect(Buffer.compare(Buffer.from(copy.world.cells.buffer), Buffer.from(original.world.cells.buffer))).toBe(0);
  };
  const examples = [2, 8].map((seats) => [size, seats, 0]);
  fc.assert(fc.property(fc.nat(), seatCounts, fc.oneof(fc.constant(0), fc.nat(511)), holds), { numRuns: 12, examples });
});

test('any mix of knobs at the ends of their ranges plays, and holds the invariants', () => {
  const holds = (seed, seats, percent) => {
    const dice = new Random(seed, 'knobs');
    const extreme = ({ default: usual, min, max }) => (typeof usual === 'boolean' ? !usual : [min, max][dice.int(2)]);
    const knobs = empireData.knobs.filter(() => dice.int(100) < percent).map((knob) => [knob.name, extreme(knob)]);
    const campaign = campaignOn(createWorld(rulesWith(Object.fromEntries(knobs)), seats, seed));
    playRounds(campaign, 80, dice.int(512), dice);
  };
  fc.assert(fc.property(fc.nat(), seatCounts, fc.constantFrom(10, 40, 100), holds), { numRuns: 40 });
});
