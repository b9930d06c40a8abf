// One match turn by turn, thinned to fit a page without losing what decided it.
import { type MatchRecord, type RecordedEvent, type Timeline, thinRows } from '../../batch/match/record.ts';
import { readTimelines } from '../../batch/replay/stored-match.ts';
import { storedTableOf } from '../../batch/store/layout.ts';
import type { Store } from '../../batch/store/store.ts';
import { STAGE_EVENT } from '../../sim/core/game.ts';
import { groupBy } from '../group-by.ts';
import type { Scope } from '../scope/scope.ts';
import { sum } from '../statistics/intervals.ts';
import type { Dashboard, MatchDetail, MatchLine } from './data.ts';
import { rounded } from './histogram.ts';
import { evenlySpaced } from './omissions.ts';

interface Limits {
  turns: number;
  events: number;
}

/** For a replay; for a match on the dashboard; and for one of very many there. */
const FULL: Limits = { turns: 2000, events: 5000 };
const BRIEF: Limits = { turns: 100, events: 500 };
const LEAST: Limits = { turns: 20, events: 50 };
/** The matches that the page links to may take more room than those that merely fill it. */
const ROOM = { linked: { values: 700_000, events: 150_000 }, others: { values: 250_000, matches: 300 } };
/** Of the turns and events that are kept, this share goes to the ending. */
const ENDING_SHARE = 0.1;
const VALUES_READ_AT_ONCE = 1_000_000;
const EVENTS_READ_AT_ONCE = 50_000;

/** Max-min fair shares: small groups are kept whole, and the larger ones split what is left equally. */
function shareOut<Item>(groups: Iterable<Item[]>, most: number, keep: (group: Item[], most: number) => Item[]): Item[] {
  let room = most;
  return [...groups]
    .sort((a, b) => a.length - b.length)
    .flatMap((group, at, all) => {
      const share = Math.ceil(room / (all.length - at));
      const kept = group.length <= share ? group : keep(group, share);
      room -= kept.length;
      return kept;
    });
}

/** At most `most` events, in order: the stage ends, the ending, and then the rarest kinds and names first. */
export function thinEvents(events: readonly RecordedEvent[], most: number): RecordedEvent[] {
  if (events.length <= most) return [...events];
  const ending = events.slice(events.length - Math.ceil(most * ENDING_SHARE));
  const earlier = events.slice(0, events.length - ending.length);
  const stageEnds = evenlySpaced(
    earlier.filter(({ kind }) => kind === STAGE_EVENT),
    Math.max(most, FULL.events),
  );
  const byKind = groupBy(earlier, ({ kind }) => kind);
  byKind.delete(STAGE_EVENT);
  const others = shareOut(
    byKind.values(),
    Math.max(ending.length, most - ending.length - stageEnds.length),
    (own, room) => shareOut(groupBy(own, ({ name }) => name).values(), room, evenlySpaced),
  );
  const kept = new Set([...stageEnds, ...others, ...ending]);
  return events.filter((event) => kept.has(event));
}

/** Evenly spaced turns, the last few, and those at which a stage ends or a rare event happens. */
function thinTurns({ rows, events }: Timeline, most: number): number[] {
  const all = [...new Set(rows.turn)].sort((a, b) => a - b);
  if (all.length <= most) return all;
  const rare = thinEvents(events, Math.ceil(most / 4)).map(({ turn }) => turn);
  const wanted = new Set([...all.slice(-Math.ceil(most * ENDING_SHARE)), ...rare]);
  for (const turn of evenlySpaced(all, Math.max(most / 2, most - wanted.size))) wanted.add(turn);
  return [...wanted].filter((turn) => turn >= all[0] && turn <= all[all.length - 1]).sort((a, b) => a - b);
}

/** A match as the viewer shows it, with the metrics named in `order` first. */
export function detailOf(timeline: Timeline, seats: number, order: readonly string[], limits = FULL): MatchDetail {
  const { rows, events } = timeline;
  const turns = thinTurns(timeline, limits.turns);
  // A seat's row counts at the next turn that is kept, unless it has a later one by then.
  const positions = new Map<number, number>();
  let next = 0;
  for (const turn of [...new Set(rows.turn)].sort((a, b) => a - b)) {
    while (turns[next] < turn) next++;
    positions.set(turn, next);
  }
  const places = rows.turn.map((turn) => positions.get(turn) as number);
  const names = [...new Set([...order, ...rows.metrics.keys()])].filter((name) => rows.metrics.has(name));
  return {
    turns,
    isThinned: positions.size > turns.length,
    metrics: names.map((name) => {
      const bySeat = Array.from({ length: seats }, () => turns.map((): number | null => null));
      rows.metrics.get(name)?.forEach((value, row) => {
        if (rows.seat[row] < seats && Number.isFinite(value)) bySeat[rows.seat[row]][places[row]] = value;
      });
      return { name, seats: bySeat.map((values) => values.map(rounded)) };
    }),
    events: thinEvents(events, limits.events).map(({ turn, seat, kind, name, value }) => ({
      turn,
      seat,
      kind,
      name,
      value,
    })),
    eventCount: events.length,
  };
}

/** As much of a match as its replay can show. */
export function timelineForReplay(record: MatchRecord): Timeline {
  return {
    rows: thinRows(record, Math.max(1, Math.floor(record.turns / FULL.turns))),
    events: thinEvents(record.events, FULL.events),
  };
}

/** How many rows each of these matches has in a table, by id. */
export async function countRows(
  store: Store,
  batchId: number,
  table: 'turn_rows' | 'event_rows',
  ids: readonly number[],
): Promise<Map<number, number>> {
  const counts = await store.all<{ id: number; count: number }>(`
    SELECT match_id AS id, count(*) AS count FROM ${storedTableOf(batchId, table)}
    WHERE match_id IN (${[-1, ...ids].join(', ')}) GROUP BY match_id`);
  return new Map(counts.map(({ id, count }) => [id, count]));
}

/** As many items, from the first, as fit in `room`. */
function fitting<Item>(items: readonly Item[], room: number, sizeOf: (item: Item) => number): Item[] {
  let left = room;
  return items.filter((item) => {
    left -= sizeOf(item);
    return left >= 0;
  });
}

/** Reads a few matches at a time, and a very long one a few metrics at a time, so that memory stays level. */
async function readInParts(
  { store, batch }: Scope,
  lines: readonly MatchLine[],
  metrics: readonly string[],
  limits: Limits,
): Promise<Dashboard['details']> {
  const idsOf = (some: readonly MatchLine[]): number[] => some.map(({ id }) => id);
  const rows = await countRows(store, batch.id, 'turn_rows', idsOf(lines));
  const events = await countRows(store, batch.id, 'event_rows', idsOf(lines));
  const rowsOf = ({ id }: MatchLine): number => rows.get(id) ?? 0;
  const loadOf = (line: MatchLine): number =>
    (rowsOf(line) * (metrics.length + 2)) / VALUES_READ_AT_ONCE + (events.get(line.id) ?? 0) / EVENTS_READ_AT_ONCE;
  const details: Dashboard['details'] = {};
  for (const unread = [...lines]; unread.length > 0; ) {
    const some = unread.splice(0, Math.max(1, fitting(unread, 1, loadOf).length));
    const step = Math.ceil(VALUES_READ_AT_ONCE / Math.max(1, rowsOf(some[0])));
    for (let first = 0; first === 0 || first < metrics.length; first += step) {
      const part = metrics.slice(first, first + step);
      const timelines = await readTimelines(store, batch.id, idsOf(some), { metrics: part });
      for (const { id, seats } of some) {
        const detail = detailOf(timelines.get(id) as Timeline, seats.length, part, limits);
        details[id] = { ...detail, metrics: [...(details[id]?.metrics ?? []), ...detail.metrics] };
      }
    }
    if (unread.length > 0) await store.releaseCache();
  }
  return details;
}

/**
 * The details of the matches that the page links to, and then of as many others as it has room for.
 * When the first are very many, each gets fewer turns and events, rather than some getting none.
 */
export function readDetails(
  scope: Scope,
  linked: readonly MatchLine[],
  others: readonly MatchLine[],
  metrics: readonly string[],
): Promise<Dashboard['details']> {
  const valuesIn = ({ turns, seats }: MatchLine, most: number): number =>
    Math.min(Number(turns) + 1, most) * seats.length * (metrics.length + 2);
  const valuesInLinked = (most: number): number => sum(linked.map((line) => valuesIn(line, most)));
  const limits = {
    turns: [BRIEF.turns, 70, 50, 30].find((most) => valuesInLinked(most) <= ROOM.linked.values) ?? LEAST.turns,
    events: Math.max(LEAST.events, Math.min(BRIEF.events, Math.floor(ROOM.linked.events / linked.length))),
  };
  const sizeOf = (line: MatchLine): number => valuesIn(line, limits.turns);
  const spare = others.slice(0, Math.max(0, ROOM.others.matches - linked.length));
  const chosen = [
    ...fitting(linked, ROOM.linked.values, sizeOf),
    ...fitting(spare, ROOM.others.values - valuesInLinked(limits.turns), sizeOf),
  ].sort((a, b) => a.id - b.id);

  return readInParts(scope, chosen, metrics, limits);
}
