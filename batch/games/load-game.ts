import type { Game } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { fillingOptions } from '../secrets/filled-game.ts';
import { hideValues } from '../secrets/redact.ts';
import { BUILT_IN_GAMES } from './catalogue.ts';
import type { GameSource } from './game-source.ts';

// Each loader is imported only when it is needed, since every worker pays for it.
async function loadOwn(source: GameSource): Promise<Game> {
  if (source.kind === 'imported') throw new InputError('this batch was imported, so there is no game to play.');
  if (source.kind === 'built-in') return BUILT_IN_GAMES[source.name]();
  if (source.kind === 'module') {
    const { loadModule } = await import('./modules/load-module.ts');
    return loadModule(source.path, source.data);
  }
  const { loadProcess } = await import('./processes/load-process.ts');
  return loadProcess(source.settings, source.folder, source.variables, source.data);
}

async function loadWithData(source: GameSource): Promise<Game> {
  const game = await loadOwn(source);
  // A module or a process that has data has laid the folder over it by now.
  if (source.data === undefined || game.data) return game;
  if (game.withData) return game.withData(source.data);
  const key = source.kind === 'module' ? 'declare data in the module' : 'write data under game, beside command';
  throw new InputError(
    `${source.data}: ${game.name} has no data files to lay these over. If they are its own, ${key}.`,
  );
}

export async function loadGame(source: GameSource): Promise<Game> {
  hideValues(source.variables);
  return fillingOptions(await loadWithData(source), source.variables);
}
