import { foldCase } from './names.ts';
import type { MatchRecord, RecordedEvent, Timeline, TurnRows } from './record.ts';

type Value = number | string | null;

/** The first thing in which two plays of one match differ. */
export interface Difference {
  turn: number;
  seat?: number;
  /** A metric's name; or `event`, `turns`, `reason` or `winners`. */
  metric: string;
  stored: Value;
  replayed: Value;
}

/** A match as it was played, or as the store gives it back. */
export type Played = Omit<MatchRecord, 'capped' | 'readings' | 'labels'> & Partial<MatchRecord>;

const known = (value: Value | undefined): Value => (Number.isNaN(value) ? null : (value ?? null));

/** Among the rows that both have, since `record_every` stores only some. */
function rowDifference({ rows: stored }: Timeline, { rows: replayed }: Timeline): Difference | undefined {
  const names = new Map([...stored.metrics.keys(), ...replayed.metrics.keys()].map((name) => [foldCase(name), name]));
  const folded = (rows: TurnRows) => new Map([...rows.metrics].map(([name, values]) => [foldCase(name), values]));
  const [before, after] = [folded(stored), folded(replayed)];
  const positions = new Map(replayed.turn.map((turn, row) => [`${turn} ${replayed.seat[row]}`, row]));
  for (const [row, turn] of stored.turn.entries()) {
    const seat = stored.seat[row];
    const twin = positions.get(`${turn} ${seat}`);
    if (twin === undefined) continue;
    for (const [key, metric] of names) {
      const [was, is] = [known(before.get(key)?.[row]), known(after.get(key)?.[twin])];
      if (was !== is) return { turn, seat, metric, stored: was, replayed: is };
    }
  }
  return undefined;
}

function eventDifference({ events: stored }: Timeline, { events: replayed }: Timeline): Difference | undefined {
  const describe = (event?: RecordedEvent): string | null => {
    if (!event) return null;
    const { turn, seat, kind, name, value, x, y, place } = event;
    const parts = {
      'turn ': turn,
      'seat ': seat,
      '': name ? `${kind} ${name}` : kind,
      'value ': value,
      'x ': x,
      'y ': y,
      'in ': place,
    };
    return Object.entries(parts)
      .flatMap(([label, part]) => (part === undefined ? [] : [`${label}${part}`]))
      .join(', ');
  };
  for (let at = 0; at < Math.max(stored.length, replayed.length); at++) {
    const [was, is] = [describe(stored[at]), describe(replayed[at])];
    const turn = Math.min(stored[at]?.turn ?? Infinity, replayed[at]?.turn ?? Infinity);
    if (was !== is) return { turn, metric: 'event', stored: was, replayed: is };
  }
  return undefined;
}

function outcomeDifference(stored: Played, replayed: Played): Difference | undefined {
  const turn = Math.min(stored.turns, replayed.turns);
  return [
    { turn, metric: 'turns', stored: stored.turns, replayed: replayed.turns },
    { turn, metric: 'winners', stored: `[${stored.winners}]`, replayed: `[${replayed.winners}]` },
    { turn, metric: 'reason', stored: stored.reason, replayed: replayed.reason },
  ].find((pair) => pair.stored !== pair.replayed);
}

function readingDifference(stored: Played, replayed: Played): Difference | undefined {
  const pairs = [stored.readings, ...(stored.labels ?? [])].flatMap((before, at) => {
    const after = at === 0 ? replayed.readings : replayed.labels?.[at - 1];
    if (!before || !after) return [];
    const place = { turn: Math.max(stored.turns, replayed.turns), seat: at === 0 ? undefined : at - 1 };
    const names = [...before.keys(), ...after.keys()];
    return names.map((metric) => ({
      ...place,
      metric,
      stored: known(before.get(metric)),
      replayed: known(after.get(metric)),
    }));
  });
  return pairs.find((pair) => pair.stored !== pair.replayed);
}

/** The earliest difference in what both hold, if there is one. */
export function firstDifference(stored: Played, replayed: Played): Difference | undefined {
  return [rowDifference, eventDifference, outcomeDifference, readingDifference]
    .flatMap((find) => find(stored, replayed) ?? [])
    .sort((a, b) => a.turn - b.turn)[0];
}

/** Such as: seat 1's gold was 4, and then 5. */
export function describeDifference({ seat, metric, stored, replayed }: Difference, later: string): string {
  const subject = seat === undefined ? (metric === 'event' ? 'the next event' : metric) : `seat ${seat}'s ${metric}`;
  const describe = (value: Value): string => (value === null ? 'missing' : JSON.stringify(value));
  return `${subject} was ${describe(stored)}, and ${later} ${describe(replayed)}`;
}
