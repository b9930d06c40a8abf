import type { Game, Match } from '../../sim/core/game.ts';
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
}

/** Plays one match on this thread. */
export async function playMatch(game: Game, setup: MatchSetup, frame?: Match['frame']): Promise<MatchRecord> {
  const { seed, knobs, players, turnLimit, timeout } = setup;
  const recorder = new Recorder(players.length, turnLimit);
  const match: Match = {
    seed,
    knobs,
    turnLimit,
    timeout,
    players: players.map(({ ai }) => ai),
    // Copies, so that a game which writes to its options cannot reach the next match.
    options: players.map(({ options }) => ({ ...options })),
    rng: new Random(seed, 'dice'),
    event: (event) => recorder.recordEvent(event),
    frame,
  };
  return recorder.finish(await game.play(match, (turn, seats) => recorder.recordTurn(turn, seats)));
}
