import { foldCase } from '../match/names.ts';
import type { MatchRecord, RecordedEvent } from '../match/record.ts';
import type { Batch } from '../store/batches.ts';
import type { LoadedGame } from './messages.ts';
import type { Trace } from './trace.ts';

type Value = number | string | null;

/** The first thing in which a replay differs from the stored match. */
export interface Difference {
  turn: number;
  seat?: number;
  /** A metric's name; or `event`, `turns`, `reason` or `winners`. */
  metric: string;
  stored: Value;
  replayed: Value;
}

/** Something about the game that is not as it was when the batch was played. */
export interface Change {
  what: 'version' | 'data' | 'knob';
  knob?: string;
  /** Null for a knob that one of the two does not have. */
  stored: Value | boolean;
  now: Value | boolean;
}

export type Played = Trace & Pick<MatchRecord, 'turns' | 'reason' | 'winners'>;

function rowDifference({ rows: stored }: Trace, { rows: replayed }: Trace): Difference | undefined {
  const names = new Map([...stored.metrics.keys(), ...replayed.metrics.keys()].map((name) => [foldCase(name), name]));
  const folded = (rows: Trace['rows']) => new Map([...rows.metrics].map(([name, values]) => [foldCase(name), values]));
  const [before, after] = [folded(stored), folded(replayed)];
  const positions = new Map(replayed.turn.map((turn, row) => [`${turn} ${replayed.seat[row]}`, row]));
  const known = (value: number | undefined): number | null => (Number.isFinite(value) ? (value as number) : null);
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

function eventDifference({ events: stored }: Trace, { events: replayed }: Trace): Difference | undefined {
  const spell = (event?: RecordedEvent): string | null => {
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
    const [was, is] = [spell(stored[at]), spell(replayed[at])];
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

/** Undefined when the two differ only in labels or in the match's own metrics. */
export function firstDifference(stored: Played, replayed: Played): Difference | undefined {
  return [rowDifference, eventDifference, outcomeDifference]
    .flatMap((find) => find(stored, replayed) ?? [])
    .sort((a, b) => a.turn - b.turn)[0];
}

export function changesSince({ game, knobs, experiment }: Batch, now: LoadedGame): Change[] {
  const defaults = { ...now.defaults, ...experiment.set };
  const all: Change[] = [
    { what: 'version', stored: game.version, now: now.version },
    { what: 'data', stored: game.dataDigest, now: now.dataDigest },
    ...Object.keys({ ...knobs, ...defaults }).map(
      (knob): Change => ({ what: 'knob', knob, stored: knobs[knob] ?? null, now: defaults[knob] ?? null }),
    ),
  ];
  return all.filter((change) => change.stored !== change.now);
}
