import { RulesFault } from '../../ai/search/turn-rules.ts';
import type { Game, Readings } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { ProcessFault } from '../games/processes/exchange.ts';
import { matchDigest } from '../match/digest.ts';
import { faultOf } from '../match/fault.ts';
import { playMatch } from '../match/play-match.ts';
import type { MatchRecord } from '../match/record.ts';
import type { Fault, FindingKind } from './results.ts';
import type { Trial } from './trials.ts';

/** What came of a trial. One that failed has no record, and its last fault says why. */
export interface Trace {
  record?: MatchRecord;
  digest?: string;
  faults: Fault[];
}

function kindOf(error: unknown): FindingKind {
  if (error instanceof RulesFault) return error.kind === 'broken-rules' ? 'crash' : error.kind;
  return error instanceof ProcessFault && error.kind === 'hang' ? 'never-ends' : 'crash';
}

export function crashFault(error: unknown, printed?: string): Fault {
  const { message, log } = faultOf(error, printed);
  // The last sentence of our own messages is the mend.
  const parts = error instanceof InputError ? /^(.*\.) ([A-Z].*)$/s.exec(message) : null;
  const mend = parts?.[2] ?? 'Mend the error in the game; the seed and players shown here repeat it.';
  return { kind: kindOf(error), message: parts?.[1] ?? message, mend, log };
}

/** Looks at what a game reports before the recorder does, which stores NaN as missing. */
class ReadingsWatch {
  readonly faults = new Map<FindingKind, Fault>();

  look(readings: Readings | null | undefined, declared: readonly string[] | undefined, at: Partial<Fault>): void {
    if (typeof readings !== 'object' || readings === null) return;
    const where = at.turn === undefined ? 'in the outcome' : `for seat ${at.seat} on turn ${at.turn}`;
    for (const [metric, value] of Object.entries(readings)) {
      if (typeof value === 'number' && !Number.isFinite(value)) {
        const message = `the metric "${metric}" is NaN or infinite ${where}, so gates count it as missing.`;
        const mend = 'Look for a division by zero or an unset value. Record null where there is truly no value.';
        this.note({ ...at, kind: 'nan-metric', message, mend, metric });
      }
      if (declared && !declared.includes(metric)) {
        const message = `"${metric}" is recorded ${where} but not declared, so no gate can use it.`;
        this.note({ ...at, kind: 'undeclared-metric', message, mend: "Add it to the game's records.", metric });
      }
    }
  }

  private note(fault: Fault): void {
    if (!this.faults.has(fault.kind)) this.faults.set(fault.kind, fault);
  }
}

/** Plays one trial on this thread. `printed` gives what the game has printed meanwhile. */
export async function traceTrial(game: Game, trial: Trial, printed: () => string): Promise<Trace> {
  const watch = new ReadingsWatch();
  const { records } = game;
  const seatNames = records && [...records.metrics, ...(records.labels ?? [])];
  let isPastLimit = false;
  const play: Game['play'] = async (match, record) => {
    const outcome = await game.play(match, (turn, seats) => {
      isPastLimit = turn > trial.turnLimit;
      record(turn, seats);
      for (const [seat, readings] of seats.entries()) watch.look(readings, seatNames, { turn, seat });
    });
    watch.look(outcome?.metrics, records && (records.matchMetrics ?? []), {});
    return outcome;
  };
  try {
    const record = await playMatch({ ...game, play }, trial, trial.watched ? () => {} : undefined);
    return { record, digest: matchDigest(record), faults: [...watch.faults.values()] };
  } catch (error) {
    const fault = crashFault(error, printed());
    return { faults: [...watch.faults.values(), isPastLimit ? { ...fault, kind: 'never-ends' } : fault] };
  }
}
