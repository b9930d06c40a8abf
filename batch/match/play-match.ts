import type { Crew } from '../../sim/core/crew.ts';
import type { Game, Match, Setup } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { Random } from '../../sim/core/random.ts';
import type { Player } from '../experiment/experiment.ts';
import { checkFrame } from './frames.ts';
import type { MatchRecord } from './record.ts';
import { Recorder } from './recorder.ts';

/** With the game's version, all that a match's result depends on. */
export interface MatchSetup {
  seed: number;
  /** Every effective knob. */
  knobs: KnobValues;
  /** By seat. */
  players: readonly Player[];
  turnLimit: number;
  /** By seat, the names of the content that it may not use. */
  banned?: readonly (readonly string[])[];
  /** The kind of event that those names belong to. */
  bannedKind?: string;
  /** In seconds. It can make the match an error, but never changes a result. */
  timeout?: number;
  /** Other threads that play this same match. It never changes a result. */
  crew?: Crew;
}

/** The players as a game sees them. */
export function lineUp(players: readonly Player[]): Pick<Setup, 'players' | 'options'> {
  // Copies, so that a game which writes to its options cannot reach the next match.
  const copies = players.map(({ options }) => {
    const copy = { ...options };
    for (const name in copy) if (typeof copy[name] === 'object') copy[name] = [...copy[name]];
    return copy;
  });
  return { players: players.map(({ ai }) => ai), options: copies };
}

/** An ablation of a game that ignored its bans would find that nothing matters. */
function checkBans({ banned = [], bannedKind }: MatchSetup, { events }: MatchRecord): void {
  const lists = banned.map((names) => new Set(names));
  const isBanned = (name: string, seat?: number): boolean =>
    seat === undefined ? lists.every((list) => list.has(name)) : lists[seat].has(name);
  const used = events.find(({ kind, name, seat }) => kind === bannedKind && name !== undefined && isBanned(name, seat));
  if (!used) return;
  throw new InputError(
    `${used.seat === undefined ? 'the game' : `seat ${used.seat}`} used the banned ${bannedKind} "${used.name}" on turn ${used.turn}. Have the game keep each seat from the names in "banned".`,
  );
}

/** Plays one match on this thread. */
export async function playMatch(game: Game, setup: MatchSetup, frame?: Match['frame']): Promise<MatchRecord> {
  const { seed, knobs, players, turnLimit, timeout, crew } = setup;
  const recorder = new Recorder(players.length, turnLimit);
  const match: Match = {
    seed,
    knobs,
    turnLimit,
    timeout,
    ...lineUp(players),
    banned: players.map((_, seat) => [...(setup.banned?.[seat] ?? [])]),
    crew,
    rng: new Random(seed, 'dice'),
    event: (event) => recorder.recordEvent(event),
    noteBlindSearch: () => recorder.noteBlindSearch(),
    frame: frame && ((turn, picture) => frame(turn, checkFrame(turn, picture))),
  };
  const record = recorder.finish(await game.play(match, (turn, seats) => recorder.recordTurn(turn, seats)));
  if (setup.bannedKind !== undefined) checkBans(setup, record);
  return record;
}
