import type { PlayedGame } from '../analysis/findings/played-games.ts';
import type { Random } from '../sim/core/random.ts';

const FACTIONS = ['elves', 'dwarves', 'orcs', 'humans', 'giants', 'imps'];
const CONTENT = ['forge', 'mill', 'temple', 'tower', 'market', 'harbour', 'stable', 'library'];

/** A race of dice in which no seat, faction or pick helps, and a lead earns nothing more. */
function fairGame(seed: number, seats: number, dice: Random): PlayedGame {
  const scores = new Array<number>(seats).fill(0);
  const leads: NonNullable<PlayedGame['leads']> = [];
  const turns = 20 + dice.int(15) + dice.int(15) + dice.int(15);
  let leader = -1;
  for (let turn = 1; turn <= turns; turn++) {
    for (let seat = 0; seat < seats; seat++) scores[seat] += dice.float();
    const best = scores.indexOf(Math.max(...scores));
    if (best !== leader) leads.push({ turn, seat: best });
    leader = best;
  }
  return {
    id: seed,
    variant: 'base',
    seed,
    rotation: 0,
    turns,
    capped: false,
    openEnded: false,
    winner: leader,
    digest: scores.join(),
    seats: scores.map(() => ({ player: 'bot', faction: FACTIONS[dice.int(FACTIONS.length)] })),
    leads,
    picks: new Map(CONTENT.map((name) => [`built ${name}`, [dice.int(seats)]])),
  };
}

/** A batch of a fair game, about which any finding is false. */
export function fairGames(seeds: number, seats: number, dice: Random): PlayedGame[] {
  return Array.from({ length: seeds }, (_, seed) => fairGame(seed, seats, dice));
}
