import type { Crew } from '../../sim/core/crew.ts';
import type { Game, Match, Setup } from '../../sim/core/game.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { Random } from '../../sim/core/random.ts';
import type { Player } from '../experiment/experiment.ts';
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
  /** In seconds. It can make the match an error, but never changes a result. */
  timeout?: number;
  /** Other threads that play this same match. It never changes a result. */
  crew?: Crew;
}

/** The players as a game sees them. */
export function lineUp(players: readonly Player[]): Pick<Setup, 'players' | 'options'> {
  // Copies, so that a game which writes to its options cannot reach the next match.
  return { players: players.map(({ ai }) => ai), options: players.map(({ options }) => ({ ...options })) };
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
    crew,
    rng: new Random(seed, 'dice'),
    event: (event) => recorder.recordEvent(event),
    frame,
  };
  return recorder.finish(await game.play(match, (turn, seats) => recorder.recordTurn(turn, seats)));
}
