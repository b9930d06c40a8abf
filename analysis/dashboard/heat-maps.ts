import { sqlText } from '../../batch/store/sql-text.ts';
import { groupBy } from '../group-by.ts';
import { tableIn, type Window } from '../scope/windows.ts';
import type { ChartedGames } from './charted-games.ts';
import type { HeatMap } from './data.ts';
import { roundStep } from './histogram.ts';
import type { Omissions } from './omissions.ts';
import { countOf, tally } from './queries.ts';

const MOST_CELLS_ACROSS = 48;
const MOST_MAPS = 48;

/** One of the game's maps, in one variant. */
interface Place extends Pick<HeatMap, 'place' | 'extent'> {
  variant: string;
  whole: boolean;
}

function placedEvents(charted: ChartedGames, window: Window): string {
  return `(
    FROM ${tableIn(charted.scope.batch.id, 'events', window)}
    JOIN (SELECT match_id, variant FROM ${charted.matchesIn(window)}) USING (match_id)
    WHERE abs(x) < 1e15 AND abs(y) < 1e15)`;
}

/** In the order in which they first occur. */
async function readPlaces(charted: ChartedGames): Promise<Place[]> {
  const { scope, eventWeight } = charted;
  const places = new Map<string, Place>();
  await scope.forEachWindow(eventWeight, async (window) => {
    const found = await scope.store.all<Place>(`
      SELECT variant, place, [min(x), min(y), max(x), max(y)] AS extent, bool_and(x = floor(x) AND y = floor(y)) AS whole
      FROM ${placedEvents(charted, window)} GROUP BY ALL ORDER BY min((match_id::BIGINT << 32) + position)`);
    for (const one of found) {
      const key = JSON.stringify([one.variant, one.place]);
      const { extent, whole } = places.get(key) ?? one;
      const wider = extent.map((edge, side) => (side < 2 ? Math.min : Math.max)(edge, one.extent[side]));
      places.set(key, { ...one, extent: wider as Place['extent'], whole: whole && one.whole });
    }
  });
  return [...places.values()];
}

function cellSize({ extent: [left, top, right, bottom], whole }: Place): number {
  const fitting = roundStep((Math.max(right - left, bottom - top) || 1) / MOST_CELLS_ACROSS);
  return whole ? Math.max(1, fitting) : fitting;
}

/** By variant, where each kind of event happens on each of the game's maps. The kinds of a place share its extent. */
export async function readHeatMaps(charted: ChartedGames, omissions: Omissions): Promise<Map<string, HeatMap[]>> {
  const places = [...groupBy(await readPlaces(charted), ({ variant }) => variant).values()].flatMap((own) =>
    omissions.limit(['places'], own, MOST_MAPS, 'places', ({ place }) => place ?? 'the map'),
  );
  if (places.length === 0) return new Map();
  const listed = places.map(
    (one, index) =>
      `(${index}, ${sqlText(one.variant)}, ${one.place === null ? 'NULL::VARCHAR' : sqlText(one.place)}, ${cellSize(one)}::DOUBLE)`,
  );
  const cells = await tally<{ map: number; kind: string; x: number; y: number }>(
    charted.scope,
    charted.eventWeight,
    (window) => `
      SELECT map, kind, floor(x / size) * size AS x, floor(y / size) * size AS y
      FROM ${placedEvents(charted, window)} e JOIN (VALUES ${listed.join(', ')}) p(map, variant, place, size)
        ON e.variant = p.variant AND e.place IS NOT DISTINCT FROM p.place`,
  );
  const byMap = groupBy(
    cells.sort((a, b) => a.y - b.y || a.x - b.x),
    ({ map }) => map,
  );
  const mapsOf = (one: Place): HeatMap[] =>
    [...groupBy(byMap.get(places.indexOf(one)) ?? [], ({ kind }) => kind)]
      .map(([kind, own]) => ({
        kind,
        place: one.place,
        events: countOf(own),
        extent: one.extent,
        size: cellSize(one),
        cells: own.map(({ x, y, count }) => ({ x, y, count })),
      }))
      .sort((a, b) => b.events - a.events || (a.kind < b.kind ? -1 : 1));
  return new Map(
    [...groupBy(places, ({ variant }) => variant)].map(([variant, own]) => [
      variant,
      omissions.limit(['places'], own.flatMap(mapsOf), MOST_MAPS, 'heat maps', ({ place, kind }) =>
        place === null ? kind : `${place}: ${kind}`,
      ),
    ]),
  );
}
