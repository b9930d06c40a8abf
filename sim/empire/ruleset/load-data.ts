import { fileURLToPath } from 'node:url';
import { GameData } from '../../core/game-data.ts';
import { type EmpireData, empireSchema } from '../schema/empire-data.ts';
import { findDataFaults } from './validate.ts';

const OWN_FOLDER = fileURLToPath(new URL('../data', import.meta.url));

/** The game's validated data, with the user's folders laid over it. */
export function loadEmpireData(overlays: readonly string[] = []): GameData<EmpireData> {
  const gameData = new GameData(empireSchema, [OWN_FOLDER, ...overlays]);
  const errors = findDataFaults(gameData.defaults).map(({ path, problem }) => gameData.fault(path, problem));
  if (errors.length > 0) throw errors.find(({ message }) => !message.startsWith(OWN_FOLDER)) ?? errors[0];
  return gameData;
}
