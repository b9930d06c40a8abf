import { fileURLToPath } from 'node:url';
import { GameData } from '../../core/game-data.ts';
import { type TacticsData, tacticsSchema } from '../schema/tactics-data.ts';
import { firstFault } from './validate.ts';

const SHIPPED_DATA = fileURLToPath(new URL('../data', import.meta.url));

/** Reads the shipped data and then each overlay, and refuses what does not fit together. */
export function loadTacticsData(overlays: readonly string[] = []): GameData<TacticsData> {
  const loaded = new GameData(tacticsSchema, [SHIPPED_DATA, ...overlays]);
  const fault = firstFault(loaded.defaults);
  if (fault) throw loaded.fault(...fault);
  return loaded;
}
