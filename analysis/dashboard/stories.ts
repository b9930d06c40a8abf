import { readTraces, type Trace } from '../../batch/replay/trace.ts';
import type { Scope } from '../scope/scope.ts';
import { counted } from '../wording.ts';
import type { Dashboard, MatchLine, Story } from './data.ts';
import { rounded } from './histogram.ts';
import { evenlySpaced, type Sampling } from './sampling.ts';

/** For matches on the dashboard that have no replay. */
const BRIEF = { turns: 100, events: 500 };
const FULL = { turns: 2000, events: 5000 };
const MOST_STORIES = 300;
const VALUES_ON_PAGE = 250_000;

/** A match as the viewer shows it, with the metrics named in `order` first. */
export function storyOf({ rows, events }: Trace, seats: number, order: readonly string[], limits = FULL): Story {
  const turns = evenlySpaced([...new Set(rows.turn)], limits.turns);
  const positions = new Map(turns.map((turn, position) => [turn, position]));
  const names = [...new Set([...order, ...rows.metrics.keys()])].filter((name) => rows.metrics.has(name));
  return {
    turns,
    metrics: names.map((name) => {
      const bySeat = Array.from({ length: seats }, () => turns.map((): number | null => null));
      rows.metrics.get(name)?.forEach((value, row) => {
        const position = positions.get(rows.turn[row]);
        if (position !== undefined && rows.seat[row] < seats) bySeat[rows.seat[row]][position] = rounded(value);
      });
      return { name, seats: bySeat };
    }),
    events: events
      .slice(0, limits.events)
      .map(({ turn, seat, kind, name, value }) => ({ turn, seat, kind, name, value })),
    moreEvents: events.length > limits.events,
  };
}

/** The stories of as many of these matches, from the first, as the page has room for. */
export async function readStories(
  { store, batch }: Scope,
  lines: readonly MatchLine[],
  metrics: readonly string[],
  sampling: Sampling,
): Promise<Dashboard['stories']> {
  let room = VALUES_ON_PAGE;
  const chosen = lines.slice(0, MOST_STORIES).filter(({ turns, seats }) => {
    room -= Math.min(Number(turns) + 1, BRIEF.turns) * seats.length * (metrics.length + 2);
    return room >= 0;
  });
  if (chosen.length < lines.length) {
    sampling.note(
      `Charts and events are kept for ${counted(chosen.length, 'match', 'matches')}, the most telling first.`,
    );
  }
  const limits = { metrics, turns: BRIEF.turns, events: BRIEF.events + 1 };
  const traces = await readTraces(
    store,
    batch.id,
    chosen.map(({ id }) => id),
    limits,
  );
  return Object.fromEntries(
    chosen.map(({ id, seats }) => [id, storyOf(traces.get(id) as Trace, seats.length, metrics, BRIEF)]),
  );
}
