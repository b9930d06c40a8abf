import { z } from 'zod';
import { InputError } from '../../../sim/core/input-error.ts';
import { LIMITS } from '../../experiment/limits.ts';
import type { RecordedEvent } from '../../match/record.ts';
import type { Context } from './context.ts';
import type { Row } from './sorted-games.ts';

const optional = <Type extends z.ZodType>(type: Type) => type.nullish().transform((value) => value ?? undefined);

const eventLog = z.array(
  z.object({
    kind: z.string(),
    position: optional(z.int()),
    turn: optional(z.int().min(0).max(LIMITS.turns)),
    seat: z.int().min(0).max(LIMITS.seats).nullish(),
    name: optional(z.string()),
    value: optional(z.number()),
    x: optional(z.number()),
    y: optional(z.number()),
    place: optional(z.string()),
  }),
);

function parseLog(json: string, row: Row, context: Context): z.output<typeof eventLog> {
  try {
    return eventLog.parse(JSON.parse(json));
  } catch {
    throw new InputError(
      `${context.place(row)}: event_log is not a JSON list of events, such as [{"kind":"built","name":"wall"}]. Fix it, or rename the column.`,
    );
  }
}

/** A game's events. One that names no turn or seat has its row's. */
export function eventsOf(rows: readonly Row[], seatOf: (row: Row) => number, context: Context): RecordedEvent[] {
  return rows
    .filter((row) => row.event_log || row.content)
    .flatMap((row) =>
      [row.event_log, row.content]
        .flatMap((json) => (json ? parseLog(json, row, context) : []))
        .map((event) => ({
          ...event,
          turn: event.turn ?? Math.max(0, row.turn),
          seat: event.seat === undefined ? seatOf(row) : (event.seat ?? undefined),
        })),
    )
    .sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
}
