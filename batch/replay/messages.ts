import type { Game, GameEvent, Readings } from '../../sim/core/game.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Experiment } from '../experiment/experiment.ts';
import type { MatchRecord } from '../match/record.ts';
import type { MatchFault } from '../match/results.ts';
import type { MatchKey } from '../plan.ts';

export interface ReplayTask {
  experiment: Experiment;
  /** Every knob's value when the batch was played. */
  knobs: KnobValues;
  match: MatchKey;
}

/** The game as it is today. */
export interface LoadedGame extends Pick<Game, 'version' | 'dataDigest'> {
  defaults: KnobValues;
}

/** What the worker tells while it plays, so that a match which crashes or hangs can be shown up to that point. */
export type ReplayMessage =
  | { type: 'loaded'; game: LoadedGame }
  | { type: 'unloadable'; message: string }
  | { type: 'turn'; turn: number; seats: (Readings | null)[] }
  | { type: 'event'; event: GameEvent }
  | { type: 'frame'; turn: number; json: string }
  | { type: 'output'; text: string }
  | { type: 'finished'; record: MatchRecord }
  | { type: 'failed'; fault: MatchFault };
