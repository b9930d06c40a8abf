import type { VariantGames } from '../analysis/findings/find.ts';
import { followLead, type PlayedGame } from '../analysis/findings/played-games.ts';
import { inferTeams, sharesWins } from '../analysis/findings/teams.ts';
import type { Random } from '../sim/core/random.ts';

const FACTIONS = ['elves', 'dwarves', 'orcs', 'humans', 'giants', 'imps'];

/** How a fair game is played. By default, two equal players play each seed once, and every game ends. */
export interface FairTable {
  seats?: number;
  /** By seat, the team that it plays for. */
  teams?(dice: Random): number[];
  /** Whether seats record their team as a label. */
  labelsTeams?: boolean;
  /** How many of the best teams share the win. */
  winners?: number;
  /** By seat, what its player adds to each roll. Better players also prefer elves. */
  skills?(dice: Random): number[];
  /** Whether each seed is played with the players and factions in every rotation, on the same dice. */
  rotates?: boolean;
  /** Whether a game that this seat would have won is cut off by the limit. */
  stalls?(winner: number, dice: Random): boolean;
}

interface Race {
  game: PlayedGame;
  /** Gives the game its leads, once its teams are known. */
  follow(allowsTies: boolean): void;
}

const rotated = <Item>(items: readonly Item[], by: number): Item[] => items.map((_, at) => items.at(at - by) as Item);

/** Races of dice in which no seat or faction helps, and a lead earns nothing more. */
function racesOn(seed: number, table: FairTable, dice: Random): Race[] {
  const seats = Array.from({ length: table.seats ?? 2 }, (_, seat) => seat);
  const teams = table.teams?.(dice) ?? seats;
  const turns = 20 + dice.int(15) + dice.int(15) + dice.int(15);
  // By turn and seat, the sum of the rolls so far.
  const rolls = new Array<number>(turns * seats.length);
  for (let at = 0; at < rolls.length; at++)
    rolls[at] = dice.float() + (at < seats.length ? 0 : rolls[at - seats.length]);
  const listed = (table.skills?.(dice) ?? seats.map(() => 0)).map((skill) => ({
    skill,
    faction: FACTIONS[skill > 0 && dice.float() < 0.7 ? 0 : dice.int(FACTIONS.length)],
  }));
  return (table.rotates ? seats : [0]).map((rotation): Race => {
    const players = rotated(listed, rotation);
    const paces = teams.map((team) => Math.max(...seats.map((at) => (teams[at] === team ? players[at].skill : -1))));
    const scoreAt = (turn: number, seat: number): number =>
      rolls[(turn - 1) * seats.length + teams[seat]] + turn * paces[seat];
    const last = seats.map((seat) => scoreAt(turns, seat));
    const leastToWin = [...new Set(last)].sort((a, b) => b - a)[(table.winners ?? 1) - 1];
    const winners = seats.filter((seat) => last[seat] >= leastToWin);
    const capped = table.stalls?.(winners[0], dice) ?? false;
    const game: PlayedGame = {
      id: seed * seats.length + rotation,
      variant: 'base',
      seed,
      rotation,
      turns,
      capped,
      openEnded: capped,
      winners: capped ? [] : winners,
      isUnknown: capped,
      digest: String(seed),
      seats: players.map(({ skill, faction }, seat) => ({
        player: `bot ${skill}`,
        faction,
        ...(table.labelsTeams && { team: String(teams[seat]) }),
      })),
      teams: [],
    };
    const follow = (allowsTies: boolean): void => {
      const scores = [...last];
      for (let turn = 1; turn <= turns; turn++) {
        for (let seat = 0; seat < seats.length; seat++) scores[seat] = scoreAt(turn, seat);
        followLead(game, turn, scores, allowsTies);
      }
    };
    return { game, follow };
  });
}

/** A batch of a fair game, in which no finding about seats, factions, leads or lengths is true. */
export function fairGames(seeds: number, table: FairTable, dice: Random): VariantGames {
  const races = Array.from({ length: seeds }, (_, seed) => racesOn(seed, table, dice)).flat();
  const games = races.map(({ game }) => game);
  const teamsOf = inferTeams(games);
  for (const game of games) game.teams = teamsOf(game);
  const allowsTies = sharesWins(games);
  for (const { follow } of races) follow(allowsTies);
  return { variant: 'base', games, inDetail: games, total: games.length };
}
