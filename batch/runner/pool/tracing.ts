import type { Game, Match, Readings } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { showValue } from '../../../sim/core/schema-issues.ts';
import { type MatchSetup, playMatch } from '../../match/play-match.ts';
import type { MatchRecord } from '../../match/record.ts';
import { DRAWS_NOTHING, type Flaw, type TraceMessage } from '../../match/trace.ts';
import type { Job } from '../job.ts';

/** A game that draws at all has drawn by then. */
const TURNS_TO_AWAIT_A_FRAME = 3;

/** A game's objects may hold functions, which cannot cross threads. */
const plain = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

/** An action is any value, even one that holds itself. */
function asJson(action: unknown): unknown {
  try {
    return plain(action);
  } catch {
    return showValue(action);
  }
}

/** Plays a match and tells of its flaws. In the mode `frames`, it also tells each turn, event, action and frame as it comes. */
export async function traceMatch(
  game: Game,
  setup: MatchSetup,
  { mode, onlyIfDrawn }: Job,
  tell: (note: TraceMessage) => void,
): Promise<MatchRecord> {
  const withFrames = mode === 'frames';
  const { records } = game;
  const seatNames = records && [...records.metrics, ...(records.labels ?? [])];
  const told = new Set<Flaw['kind']>();
  const tellOnce = (flaw: Flaw): unknown =>
    told.has(flaw.kind) || (told.add(flaw.kind) && tell({ type: 'flaw', flaw }));
  // The recorder stores NaN as missing, so only this can tell the two apart.
  const inspect = (readings: Readings | null | undefined, declared?: readonly string[], at?: Partial<Flaw>): void => {
    for (const [metric, value] of Object.entries(readings ?? {})) {
      if (typeof value === 'number' && !Number.isFinite(value)) tellOnce({ ...at, kind: 'nan-metric', metric });
      if (declared && !declared.includes(metric)) tellOnce({ ...at, kind: 'undeclared-metric', metric });
    }
  };

  let isPastLimit = false;
  let turnsToDraw = onlyIfDrawn ? TURNS_TO_AWAIT_A_FRAME : Infinity;
  const play: Game['play'] = async (match, record) => {
    const event: Match['event'] = (happened) => {
      match.event(happened);
      if (withFrames) tell({ type: 'event', event: plain(happened) });
    };
    const action: Match['action'] = (turn, seat, taken) =>
      tell({ type: 'action', action: { turn, seat, action: asJson(taken) } });
    const audit: Match['audit'] = mode === 'audit' ? (note) => tell({ type: 'audit', note }) : undefined;
    const outcome = await game.play(
      { ...match, event, audit, action: withFrames ? action : undefined },
      (turn, seats) => {
        if (turnsToDraw-- <= 0) throw new InputError(DRAWS_NOTHING);
        isPastLimit = turn > setup.turnLimit;
        record(turn, seats);
        for (const [seat, readings] of seats.entries()) inspect(readings, seatNames, { turn, seat });
        if (withFrames) tell({ type: 'turn', turn, seats: plain(seats.map((readings) => readings ?? null)) });
      },
    );
    inspect(outcome?.metrics, records && (records.matchMetrics ?? []));
    return outcome;
  };
  const draw: Match['frame'] = (turn, frame) => {
    turnsToDraw = Infinity;
    tell({ type: 'frame', json: JSON.stringify({ turn, frame }) });
  };

  tell({ type: 'start', seats: setup.players.length });
  const record = await playMatch({ ...game, play }, setup, withFrames ? draw : undefined).catch((error: unknown) => {
    throw isPastLimit && error instanceof InputError ? Object.assign(error, { kind: 'never-ends' }) : error;
  });
  tell({ type: 'finished', record });
  return record;
}
