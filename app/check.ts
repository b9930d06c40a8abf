import { Checker } from '../batch/check/checker.ts';
import type { CheckResult } from '../batch/check/results.ts';
import type { Overrides } from '../batch/experiment/load.ts';
import { checkVariables } from '../batch/secrets/variables.ts';
import { InputError } from '../sim/core/input-error.ts';
import { loadNamedGame } from './named-game.ts';

const USUAL_SEEDS = 10;
const MOST_SEEDS = 1000;
const USUAL_TIMEOUT_SECONDS = 30;

export interface CheckOptions extends Pick<Overrides, 'data' | 'turnLimit' | 'players' | 'set'> {
  /** How many seeds each player is tried on. */
  seeds?: number;
  /** Seconds after which a match counts as hung. By default, the experiment's own `match_timeout`, or else 30. */
  timeout?: number;
  signal?: AbortSignal;
}

/**
 * Validates a game's data, and plays it in ways that bring out faults which would spoil a batch.
 * @param name A built-in game, a module, or an experiment file.
 */
export async function checkGame(name: string, options: CheckOptions = {}): Promise<CheckResult> {
  const { seeds = USUAL_SEEDS, timeout, signal, data, turnLimit, players, set } = options;
  if (!Number.isInteger(seeds) || seeds < 2 || seeds > MOST_SEEDS) {
    throw new InputError(`--seeds: it must be a whole number from 2 to ${MOST_SEEDS}, but is ${seeds}.`);
  }
  const { experiment, game, statedTimeout } = await loadNamedGame(name, { data, turnLimit, players, set });
  checkVariables(experiment.game.variables);
  return new Checker(experiment, game, {
    seeds,
    timeout: timeout ?? statedTimeout ?? USUAL_TIMEOUT_SECONDS,
    signal,
  }).run();
}
