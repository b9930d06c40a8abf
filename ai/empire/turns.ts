import type { Seat } from '../../sim/core/rules.ts';
import { isOver } from '../../sim/empire/endgame/victory.ts';
import { beginTurn, endTurn } from '../../sim/empire/turn.ts';
import type { Campaign } from './campaign.ts';

/** Gives a faction's commands for one turn. */
export type Commander = (campaign: Campaign, seat: Seat) => void;

/** Plays the turns of the living factions from `first` up to `end`, unless the game ends before. */
export function playTurns(campaign: Campaign, command: Commander, first: Seat, end: Seat): void {
  const { world } = campaign;
  for (let seat = first; seat < end && !isOver(world); seat++) {
    if (!world.isAlive(seat)) continue;
    beginTurn(world, seat);
    command(campaign, seat);
    endTurn(world, seat);
  }
}
