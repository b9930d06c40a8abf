import { fileURLToPath } from 'node:url';
import { GameData } from '../../core/game-data.ts';
import { type SiegeData, siegeSchema } from './schema.ts';
import { firstFault } from './validate.ts';

const SHIPPED_DATA = fileURLToPath(new URL('../data', import.meta.url));

/** The shipped data under any overlays. */
export function loadSiegeData(overlays: readonly string[] = []): GameData<SiegeData> {
  const data = new GameData(siegeSchema, [SHIPPED_DATA, ...overlays]);
  const fault = firstFault(data.defaults);
  if (fault) throw data.fault(...fault);
  return data;
}
