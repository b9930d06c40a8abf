import { groupBy, type Surplus, surplusOf, type Trial } from './evidence.ts';
import { exampleSeeds, type Finding, RISK } from './finding.ts';
import { listed, outOf, percent } from './phrases.ts';
import type { PlayedGame } from './played-games.ts';

/** An edge smaller than this is not worth a designer's time, however sure it is. */
const LEAST_EDGE = 0.02;
/** A label with more values than this is an id. */
const MOST_FACTIONS = 64;

interface Side extends Surplus {
  name: string;
  trials: Trial[];
}

/** Each side's trials, over the games in which it had some of the seats but not all. */
function sidesOf(games: readonly PlayedGame[], sideOf: (game: PlayedGame, seat: number) => string | null): Side[] {
  const trials: (Trial & { name: string })[] = [];
  for (const game of games) {
    const names = game.seats.map((_, seat) => sideOf(game, seat));
    names.forEach((name, seat) => {
      if (name === null || names.indexOf(name) < seat) return;
      const chance = names.reduce((count, other) => count + Number(other === name), 0) / names.length;
      if (chance < 1) trials.push({ name, seed: game.seed, won: names[game.winner] === name, chance });
    });
  }
  return [...groupBy(trials, ({ name }) => name)].map(([name, own]) => ({ name, trials: own, ...surplusOf(own) }));
}

const edgeOf = ({ wins, games, fair }: Surplus): number => wins / games - fair;

/** The side furthest ahead beyond doubt, or else the one furthest behind. */
function standout(sides: readonly Side[], risk: number): Side | undefined {
  // Two sides mirror each other, so they are one test.
  const tests = sides.length === 2 ? 1 : sides.length;
  const sure = sides
    .filter((side) => side.luck <= risk / tests && Math.abs(edgeOf(side)) >= LEAST_EDGE)
    .sort((a, b) => edgeOf(b) - edgeOf(a));
  return sure.find((side) => edgeOf(side) > 0) ?? sure.at(-1);
}

function describe(subject: string, side: Side): Pick<Finding, 'message' | 'seeds'> {
  const isAhead = edgeOf(side) > 0;
  const record = `${outOf(side.wins, side.games, 'decided game')} (${percent(side.wins / side.games)})`;
  return {
    message: `${subject} wins ${isAhead ? '' : 'only '}${record}, where ${percent(side.fair)} would be even.`,
    seeds: exampleSeeds(side.trials.filter(({ won }) => won === isAhead)),
  };
}

/** Labels that differ between seats but never move, so that they cannot be told from the seat. */
function labelsTiedToSeats(games: readonly PlayedGame[]): string[] {
  const [{ seats }] = games;
  return Object.keys(seats[0]).filter(
    (label) =>
      seats.some((seat) => seat[label] !== seats[0][label]) &&
      games.every((game) => game.seats.every((seat, index) => seat[label] === seats[index]?.[label])),
  );
}

/** A seat or a faction that wins more than luck explains. `share` is this group of games' part of the risk. */
export function findAdvantages(allGames: readonly PlayedGame[], share: number): Finding[] {
  const games = allGames.filter(({ winner, seats }) => winner >= 0 && seats.length > 1);
  if (games.length === 0) return [];
  const findings: Finding[] = [];
  const tied = labelsTiedToSeats(games);

  const seat = standout(
    sidesOf(games, (_, index) => String(index)),
    RISK.seat * share,
  );
  if (seat) {
    const { message, seeds } = describe(`Seat ${seat.name}`, seat);
    const doubt = ` Seats also differ in ${listed(tied, 3)}, which may be the cause: rotate the seats to tell.`;
    findings.push({ kind: 'seat_advantage', message: message + (tied.length > 0 ? doubt : ''), seeds });
  }

  // One AI beating another is what AIs are for, and says nothing about the game.
  const labels = Object.keys(games[0].seats[0]).filter((label) => label !== 'player' && !tied.includes(label));
  for (const label of labels) {
    const sides = sidesOf(games, (game, index) => game.seats[index]?.[label] ?? null);
    const faction = sides.length <= MOST_FACTIONS && standout(sides, (RISK.faction * share) / labels.length);
    if (faction) findings.push({ kind: 'faction_advantage', ...describe(`The ${label} "${faction.name}"`, faction) });
  }
  return findings;
}
