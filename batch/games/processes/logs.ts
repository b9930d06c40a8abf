// An engine that writes logs needs no driver: they are read as `import` reads them, and recorded as its match.
import { glob } from 'tinyglobby';
import type { Match, Outcome, Readings, RecordTurn } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { compareIds, quoted } from '../../import/cells.ts';
import type { ImportedMatch } from '../../import/games/assemble.ts';
import { readLogs } from '../../import/read-games.ts';
import { UNNAMED_RIVAL } from '../../import/shapes/seats-by-winners.ts';
import { type LogSettings, OUT_DIR } from './settings.ts';

/** By the log's seat, the match's. Names decide where the log has no order of play, and must agree where it has. */
function seatsOf({ players }: ImportedMatch, match: Match, hasSeatOrder: boolean): number[] {
  const names = players.map(({ ai }) => ai);
  if (names.length !== match.players.length) {
    throw new InputError(
      `its log has ${names.length} seats, but the match has ${match.players.length} players. List as many in the experiment, or name the log's seats under logs.seats.`,
    );
  }
  const isGuess = !hasSeatOrder && names[1] === UNNAMED_RIVAL;
  const seats = names.map((name) => match.players.indexOf(name));
  if (isGuess && seats[0] < 0)
    throw new InputError("its log names only the winner. List each seat's name under logs.seats.");
  if (isGuess) seats[1] = 1 - seats[0];
  if (seats.includes(-1) || new Set(seats).size < seats.length) return [...names.keys()];
  if (!hasSeatOrder || seats.every((seat, at) => seat === at)) return seats;
  throw new InputError(
    `its log seats ${names.map(quoted).join(', ')}, but this match seats ${match.players.map(quoted).join(', ')}. Have the engine take its players from the request.`,
  );
}

function replay(game: ImportedMatch, seats: readonly number[], match: Match, record: RecordTurn): Outcome {
  const { rows, labels, events, turns, capped, winners, reason, readings } = game.record;
  if (!capped && !game.isKnown) {
    throw new InputError(
      `its log stops on turn ${turns} and does not say who won. Name that column under logs.map, as in { winner: COLUMN }. If a blank or -1 means a draw, list it under logs.draws, as in [''].`,
    );
  }
  if (!capped && game.openEnded)
    throw new InputError('its log gives no turn or length. Name that column under logs.map, as in { turn: COLUMN }.');
  let turn: (Readings | null)[] = seats.map(() => null);
  for (const [row, seat] of rows.seat.entries()) {
    const metrics = [...rows.metrics]
      .map(([name, values]) => [name, values[row]])
      .filter(([, value]) => !Number.isNaN(value));
    const { ai } = game.players[seat];
    const name =
      ai === 'unknown' || ai === UNNAMED_RIVAL || ai === match.players[seats[seat]] ? {} : { logged_player: ai };
    turn[seats[seat]] = { ...name, ...Object.fromEntries([...labels[seat], ...metrics]) };
    if (rows.turn[row + 1] === rows.turn[row]) continue;
    record(rows.turn[row], turn);
    turn = seats.map(() => null);
  }
  for (const event of events) match.event({ ...event, seat: event.seat === undefined ? undefined : seats[event.seat] });
  const metrics = Object.fromEntries(readings);
  return capped && winners.length === 0
    ? { capped, metrics }
    : { winners: winners.map((seat) => seats[seat]), reason, metrics };
}

/** Records the match whose logs a process has left in a folder. */
export async function recordLogs(
  settings: LogSettings,
  folder: string,
  match: Match,
  record: RecordTurn,
): Promise<Outcome> {
  const { files, ...options } = settings;
  const patterns = files.map(
    (pattern) => pattern.slice(OUT_DIR.length + 1).replaceAll('{seed}', String(match.seed)) || '**',
  );
  const paths = await glob(patterns, { cwd: folder, absolute: true });
  if (paths.length === 0) {
    throw new InputError(
      `it wrote no file that matches ${files.join(' or ')}. Check logs.files, and that the engine writes to ${OUT_DIR}.`,
    );
  }
  const reading = { ...options, turnLimit: match.turnLimit, isOneGame: true };
  return readLogs(paths.sort(compareIds), reading, async ({ games, context }) => {
    const all: ImportedMatch[] = [];
    for await (const some of games) all.push(...some);
    if (all.length !== 1) throw new InputError(`its logs hold ${all.length} games. Have each run play one.`);
    return replay(all[0], seatsOf(all[0], match, context.numbering.hasSeatOrder), match, record);
  });
}
