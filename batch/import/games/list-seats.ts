// A turn's list of seats may drop those that are out, or change its order. A seat is then known by its id or its name.
import { compareIds } from '../cells.ts';
import type { Context } from './context.ts';
import type { Row } from './sorted-games.ts';

type Identity = 'side' | 'player';

/** Whether every row has it, and no two seats of a turn the same. */
function tellsApart(rows: readonly Row[], key: Identity): boolean {
  const seats = new Map(rows.map((row) => [`${row.turn} ${row[key]}`, row.seat]));
  return rows.every((row) => row[key] && seats.get(`${row.turn} ${row[key]}`) === row.seat);
}

function changesPlace(rows: readonly Row[], key: Identity): boolean {
  const seats = new Map(rows.map((row) => [row[key], row.seat]));
  return rows.some((row) => seats.get(row[key]) !== row.seat);
}

/** One game's rows, in which each seat keeps the place where it first appears. */
export function withSeatsFollowed(given: Row[], context: Context): Row[] {
  if (!context.stage.seating.isList) return given;
  const rows = given.filter(({ closing }) => !closing);
  const identities = (['side', 'player'] as const).filter((key) => tellsApart(rows, key));
  if (identities.length === 0) {
    const last = rows[rows.length - 1];
    if (rows.filter(({ turn }) => turn === last.turn).length < new Set(rows.map(({ seat }) => seat)).size) {
      context.warn(
        'Lists of seats get shorter, and no id or name says who left. The last seats are taken to have.',
        last,
      );
    }
    return given;
  }
  const key = identities.find((own) => changesPlace(rows, own));
  if (!key) return given;
  const seats = new Map([...new Set(rows.map((row) => row[key]))].map((id, seat) => [id, String(seat)]));
  const followed = rows
    .map((row) => ({ ...row, seat: seats.get(row[key]) as string }))
    .sort((a, b) => a.turn - b.turn || compareIds(a.seat, b.seat));
  return [...followed, ...given.filter(({ closing }) => closing)];
}
