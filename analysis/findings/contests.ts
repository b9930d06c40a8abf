import { mctsSettings } from '../../ai/search/mcts-settings.ts';
import { sum } from '../statistics/intervals.ts';
import type { Trial } from './evidence.ts';
import { type Factor, fitWithinGames } from './least-squares.ts';
import type { PlayedGame } from './played-games.ts';
import { isDecided } from './teams.ts';

/** A decided game. Its lists go by team. */
export interface Contest {
  game: PlayedGame;
  /** 1 for a winner, and 0 for a loser. */
  won: number[];
  /** Each team's chance of being among the winners, if all were alike. */
  even: number;
}

export type Chances = (contest: Contest) => readonly number[];

/** Options are stored as labels, but these say how well a seat plays, and not what it plays. */
export const SEARCH_OPTIONS = [...Object.keys(mctsSettings({}, {})), 'rollout'];

export const SEAT: Factor = (_, seat) => String(seat);

export const PLAYER: Factor = ({ seats }, seat) => {
  let name = seats[seat].player;
  for (const option of SEARCH_OPTIONS) if (seats[seat][option]) name += `, ${option} ${seats[seat][option]}`;
  return name;
};

export const TEAM_SIZE: Factor = ({ teams }, seat) => String(teams.find((team) => team.includes(seat))?.length);

export function contestsOf(games: readonly PlayedGame[]): Contest[] {
  return games.filter(isDecided).map((game) => {
    const won = game.teams.map(([seat]) => Number(game.winners.includes(seat)));
    return { game, won, even: sum(won) / won.length };
  });
}

/** Each team's chance of being among the winners, given how these factors do over all the contests. */
export function chancesGiven(contests: readonly Contest[], factors: readonly Factor[]): Chances {
  const fitted = fitWithinGames(
    contests.map(({ game }) => game),
    factors,
    contests.map(({ won }) => won),
  );
  const byContest = new Map(contests.map((contest, index) => [contest, fitted[index]]));
  return (contest) => byContest.get(contest) as number[];
}

/** How some of a contest's teams did, against these chances. The variance is the hypergeometric's. */
export function trialOf({ game, won, even }: Contest, teams: readonly number[], chances: readonly number[]): Trial {
  return {
    seed: game.seed,
    wins: sum(teams.map((team) => won[team])),
    of: teams.length,
    expected: sum(teams.map((team) => chances[team])),
    variance: (teams.length * even * (1 - even) * (won.length - teams.length)) / (won.length - 1),
  };
}
