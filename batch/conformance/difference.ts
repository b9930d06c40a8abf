import { isDeepStrictEqual } from 'node:util';
import { showValue } from '../../sim/core/schema-issues.ts';
import type { MatchRecord } from '../match/record.ts';
import type { Fault } from './results.ts';
import type { Trace } from './trace.ts';

/** Where two plays of one match first part, and a clause that says so. */
export interface Difference extends Pick<Fault, 'turn' | 'seat' | 'metric'> {
  text: string;
}

const shown = (value: unknown): string => (value === undefined || Number.isNaN(value) ? 'missing' : showValue(value));
const thenAndNow = (a: unknown, b: unknown): string => `was ${shown(a)}, and then ${shown(b)}`;
const keysOfBoth = (a: Map<string, unknown>, b: Map<string, unknown>): string[] => [
  ...new Set([...a.keys(), ...b.keys()]),
];

function inRows({ rows: a }: MatchRecord, { rows: b }: MatchRecord): Difference | undefined {
  const metrics = keysOfBoth(a.metrics, b.metrics);
  for (let row = 0; row < Math.min(a.turn.length, b.turn.length); row++) {
    const turn = Math.min(a.turn[row], b.turn[row]);
    const seat = a.seat[row];
    if (a.turn[row] !== b.turn[row] || seat !== b.seat[row])
      return { turn, text: `turn ${turn} was recorded differently` };
    for (const metric of metrics) {
      const [first, second] = [a, b].map((rows) => rows.metrics.get(metric)?.[row] ?? Number.NaN);
      if (Object.is(first, second)) continue;
      return { turn, seat, metric, text: `on turn ${turn}, "${metric}" of seat ${seat} ${thenAndNow(first, second)}` };
    }
  }
  return undefined;
}

function inEvents({ events: a }: MatchRecord, { events: b }: MatchRecord): Difference | undefined {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    if (isDeepStrictEqual(a[index], b[index])) continue;
    const turn = Math.min(a[index]?.turn ?? Infinity, b[index]?.turn ?? Infinity);
    return { turn, text: `on turn ${turn}, an event ${thenAndNow(a[index], b[index])}` };
  }
  return undefined;
}

function inReadings(a: Map<string, unknown>, b: Map<string, unknown>, seat?: number): Difference | undefined {
  const metric = keysOfBoth(a, b).find((name) => !Object.is(a.get(name), b.get(name)));
  if (metric === undefined) return undefined;
  const owner = seat === undefined ? 'the match' : `seat ${seat}`;
  return { seat, metric, text: `at the end, "${metric}" of ${owner} ${thenAndNow(a.get(metric), b.get(metric))}` };
}

function atEnd(a: MatchRecord, b: MatchRecord): Difference {
  const ending = ({ turns, winners, reason }: MatchRecord): string =>
    `on turn ${turns} with winners [${winners.join(', ')}] (${reason})`;
  const labels = a.labels.map((seatLabels, seat) => inReadings(seatLabels, b.labels[seat], seat));
  const inNames = ending(a) === ending(b) ? (inReadings(a.readings, b.readings) ?? labels.find(Boolean)) : undefined;
  return { turn: Math.min(a.turns, b.turns), ...(inNames ?? { text: `it ended ${ending(a)}, and then ${ending(b)}` }) };
}

/** Undefined if the two are alike, or both failed. */
export function firstDifference(a: Trace, b: Trace): Difference | undefined {
  if (a.digest === b.digest) return undefined;
  if (!a.record || !b.record) {
    const why = (a.record ? b : a).faults.at(-1)?.message.replace(/\.$/, '');
    return { text: `it was played to its end once, and failed once (${why})` };
  }
  return inRows(a.record, b.record) ?? inEvents(a.record, b.record) ?? atEnd(a.record, b.record);
}
