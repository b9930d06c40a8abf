import type { Seat } from '../../sim/core/rules.ts';
import { groupBy } from '../group-by.ts';
import type { PlayedGame } from './played-games.ts';

const OFTEN = 0.1;

type Game = Pick<PlayedGame, 'seats' | 'winners'>;
type TeamName = (game: Game, seat: Seat) => string | null;

/** Some seats won and some did not. A win that all share is a draw. */
export const isDecided = ({ winners, seats }: Game): boolean => winners.length > 0 && winners.length < seats.length;

const teamsBy = (game: Game, nameOf: TeamName): Seat[][] => [
  ...groupBy([...game.seats.keys()], (seat) => nameOf(game, seat) ?? seat).values(),
];

/** Seats that win the very same games. */
function bySeat(decided: readonly Game[]): TeamName {
  const records: string[] = [];
  return (_, seat) => {
    records[seat] ??= decided.map(({ winners }) => Number(winners.includes(seat))).join('');
    return String(records.indexOf(records[seat]));
  };
}

/** The labels that might name teams. One whose winning value is always the same may only say who won. */
function byLabels(decided: readonly Game[]): TeamName[] {
  return Object.keys(decided[0].seats[0])
    .filter((label) => new Set(decided.map(({ seats, winners }) => seats[winners[0]][label])).size > 1)
    .map((label) => (game, seat) => game.seats[seat][label]);
}

/**
 * Finds what divides seats into teams, of which exactly one wins each decided game: their places, or else a label.
 * Where nothing does, each seat is a team of its own, and several teams may share a win.
 */
export function inferTeams(games: readonly Game[]): (game: Game) => Seat[][] {
  const decided = games.filter(isDecided);
  const isWonByOneTeam = (game: Game, nameOf: TeamName): boolean =>
    teamsBy(game, nameOf).some((team) => team.join() === game.winners.join());
  const candidates = decided.some(({ winners }) => winners.length > 1) ? [bySeat(decided), ...byLabels(decided)] : [];
  const found = candidates.find((nameOf) => decided.every((game) => isWonByOneTeam(game, nameOf)));
  if (found) return (game) => teamsBy(game, found);
  const alone: Seat[][][] = [];
  return ({ seats }) => {
    alone[seats.length] ??= seats.map((_, seat) => [seat]);
    return alone[seats.length];
  };
}

/** Whether wins are often shared by teams, which may then be allies that also share their standing. */
export function sharesWins(games: readonly PlayedGame[]): boolean {
  const decided = games.filter(isDecided);
  const shared = decided.filter(({ teams, winners }) => teams.filter(([seat]) => winners.includes(seat)).length > 1);
  return shared.length > OFTEN * decided.length;
}
