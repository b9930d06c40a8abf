import type { Seat } from '../core/rules.ts';
import { meetNovelty } from './novelty.ts';
import { RuleError } from './rule-error.ts';
import type { Tech } from './ruleset/techs.ts';
import { addSorted, removeSorted } from './sorted-list.ts';
import { addStock } from './stocks.ts';
import { NONE, type World } from './world.ts';

export function canResearch(world: World, seat: Seat, { index, requires, legendary }: Tech): boolean {
  const { known } = world.players;
  const row = world.knownRow(seat);
  if (known[row + index] === 1 || world.bans[seat].deadEnds[index] === 1) return false;
  for (let at = 0; at < requires.length; at++) if (known[row + requires[at]] === 0) return false;
  return !legendary || world.rules.data.legends.enabled;
}

export function startResearch(world: World, seat: Seat, tech: Tech): void {
  if (!canResearch(world, seat, tech)) throw new RuleError('tech_unavailable', tech.id);
  world.players.researching[seat] = tech.index;
}

/** Lists a tech among a seat's open ones, if the seat can research it. */
export function offerTech(world: World, seat: Seat, tech: Tech): void {
  if (!canResearch(world, seat, tech)) return;
  const { openTechs, openTechList } = world.players;
  openTechs[seat] = addSorted(openTechList, seat * world.rules.techs.length, openTechs[seat], tech.index);
}

/** A banned tech opens the way to those behind it, and gives nothing else. */
export function learn(world: World, seat: Seat, tech: Tech): void {
  const { players } = world;
  const { techs } = world.rules;
  players.known[world.knownRow(seat) + tech.index] = 1;
  players.openTechs[seat] = removeSorted(
    players.openTechList,
    seat * techs.length,
    players.openTechs[seat],
    tech.index,
  );
  for (const next of tech.leadsTo) offerTech(world, seat, techs[next]);
  if (world.bans[seat].techs[tech.index] === 1) return;
  players.techsKnown[seat]++;
  if (tech.legendary) players.legendaryTechsKnown[seat]++;
  players.tier[seat] = Math.max(players.tier[seat], tech.tier);
  meetNovelty(world, seat);
}

/** Adds a turn's science. What is left over counts toward the next tech. */
export function advanceResearch(world: World, seat: Seat, science: number): void {
  const { researching, researchProgress } = world.players;
  addStock(researchProgress, seat, science);
  if (researching[seat] === NONE) return;
  const tech = world.rules.techs[researching[seat]];
  if (researchProgress[seat] < tech.cost) return;
  researchProgress[seat] -= tech.cost;
  researching[seat] = NONE;
  learn(world, seat, tech);
  if (world.bans[seat].techs[tech.index] === 0) world.chronicle?.event('researched', seat, tech.id, NONE);
}
