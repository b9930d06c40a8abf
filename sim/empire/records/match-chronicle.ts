import type { Match } from '../../core/game.ts';
import type { Seat } from '../../core/rules.ts';
import { ANSWERS } from '../endgame/answers.ts';
import { EDICTS } from '../endgame/empire-tier.ts';
import { EVENTS } from '../endgame/events.ts';
import type { Tile } from '../map/hex-grid.ts';
import { MAP_SIZES } from '../schema/core-rules.ts';
import type { EmpireData } from '../schema/empire-data.ts';
import { type Chronicle, type EventKind, NONE, type World } from '../world.ts';
import { type Battle, drawFrame } from './frame.ts';

/** By event kind, every name that a player could pick or meet. */
export function contentOf(data: EmpireData): Partial<Record<EventKind, readonly string[]>> {
  const ids = (list: readonly { id: string }[]): string[] => list.map(({ id }) => id);
  return {
    researched: ids(data.techs),
    built: ids(data.buildings),
    levelled: ids(data.buildings.filter(({ category }) => category === 'resource')),
    trained: ids(data.units).filter((id) => id !== data.events.dragon_awakens.pact.unit),
    event: EVENTS,
    answered: ANSWERS,
    edict: EDICTS,
    trait: ids(data.traits),
  };
}

/** Passes what happens on to the harness, as events and frames. */
export class MatchChronicle implements Chronicle {
  // Taken out of the match, whose shape differs by caller and would throw the rules' optimised code away.
  private readonly report: Match['event'];
  private readonly frame: Match['frame'];
  private readonly seats: number;
  private readonly width: number;
  private battles: Battle[] = [];

  constructor(match: Match, { map }: EmpireData) {
    this.report = match.event.bind(match);
    this.frame = match.frame?.bind(match);
    this.seats = match.players.length;
    this.width = map.sizes[MAP_SIZES[map.size - 1]].width;
  }

  event(kind: EventKind, faction: Seat, name: string | undefined, tile: Tile): void {
    const isPlayer = faction < this.seats;
    // The hostile kingdom's own affairs would pass for the players' picks.
    if (!isPlayer && kind !== 'founded' && kind !== 'captured') return;
    const x = tile === NONE ? undefined : tile % this.width;
    const y = tile === NONE ? undefined : (tile / this.width) | 0;
    this.report({ kind, seat: isPlayer ? faction : undefined, name, x, y });
  }

  battle(seat: Seat, from: Tile, to: Tile): void {
    if (this.frame) this.battles.push({ seat, from, to });
  }

  closeTurn(world: World): void {
    if (!this.frame) return;
    this.frame(world.turn, drawFrame(world, this.battles));
    this.battles = [];
  }
}
