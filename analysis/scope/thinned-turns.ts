import type { Experiment, Measure, SeatMetric } from '../../batch/experiment/experiment.ts';
import { InputError } from '../../sim/core/input-error.ts';

/** Refuses a measure that looks at a turn which `record_every` skips. */
export function checkTurnIsStored({ atTurn }: Measure, experiment: Experiment, subject: string): void {
  const { recordEvery = 1, turnLimit } = experiment;
  if (atTurn === undefined || atTurn % recordEvery === 0 || atTurn >= (turnLimit ?? Infinity)) return;
  const below = atTurn - (atTurn % recordEvery);
  const stored = [below, Math.min(below + recordEvery, turnLimit ?? Infinity)].filter((turn) => turn > 0);
  throw new InputError(
    `${subject} looks at turn ${atTurn}, which "record_every: ${recordEvery}" skips. Use ${stored.join(' or ')}, or play with another record_every.`,
  );
}

/** Refuses a seat metric over turns, when some are skipped. Events never are. */
export function checkAllTurnsAreStored(
  { reducer }: SeatMetric,
  { recordEvery = 1 }: Experiment,
  subject: string,
): void {
  if (reducer === 'events' || recordEvery === 1) return;
  throw new InputError(
    `${subject} needs every turn, and "record_every: ${recordEvery}" skips some. Play without record_every, or have the game record this number itself.`,
  );
}
