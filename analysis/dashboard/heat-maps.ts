import { tableOf } from '../../batch/store/tables.ts';
import type { Scope } from '../scope/scope.ts';
import type { HeatMap } from './data.ts';
import { roundStep } from './histogram.ts';
import { matchesOf } from './measures.ts';
import type { Sampling } from './sampling.ts';

const MOST_CELLS_ACROSS = 48;
const MOST_MAPS = 48;

interface Place extends Pick<HeatMap, 'place' | 'extent'> {
  whole: boolean;
}

/** Where each kind of event happens, on each of the game's maps. All the kinds of one place share its extent. */
export async function readHeatMaps({ store, batch }: Scope, variant: string, sampling: Sampling): Promise<HeatMap[]> {
  const placed = `(
    FROM ${tableOf(batch.id, 'events')}
    SEMI JOIN ${matchesOf(batch, variant)} USING (match_id)
    WHERE abs(x) < 1e15 AND abs(y) < 1e15)`;
  const places = await store.all<Place>(
    `SELECT place, [min(x), min(y), max(x), max(y)] AS extent, bool_and(x = floor(x) AND y = floor(y)) AS whole
     FROM ${placed} GROUP BY place ORDER BY min((match_id, position))`,
  );
  const maps: HeatMap[] = [];
  for (const { place, extent, whole } of sampling.first(places, MOST_MAPS, 'places')) {
    const [left, top, right, bottom] = extent;
    const fitting = roundStep((Math.max(right - left, bottom - top) || 1) / MOST_CELLS_ACROSS);
    const size = whole ? Math.max(1, fitting) : fitting;
    const kinds = await store.all<Pick<HeatMap, 'kind' | 'events' | 'cells'>>(
      `SELECT kind, sum(count)::DOUBLE AS events, list({x: x, y: y, count: count} ORDER BY y, x) AS cells FROM (
         SELECT kind, floor(x / ${size}) * ${size} AS x, floor(y / ${size}) * ${size} AS y, count(*) AS count
         FROM ${placed} WHERE place IS NOT DISTINCT FROM $1::VARCHAR GROUP BY 1, 2, 3
       ) GROUP BY kind ORDER BY events DESC, kind`,
      [place],
    );
    maps.push(...kinds.map((kind) => ({ ...kind, place, extent, size })));
  }
  return sampling.first(maps, MOST_MAPS, 'heat maps');
}
