import type { Game } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { BUILT_IN_GAMES } from './catalogue.ts';
import type { GameSource } from './game-source.ts';

// Each loader is imported only when it is needed, since every worker pays for it.
async function loadWithoutData(source: GameSource): Promise<Game> {
  if (source.kind === 'imported') throw new InputError('this batch was imported, so there is no game to play.');
  if (source.kind === 'built-in') return BUILT_IN_GAMES[source.name]();
  const { withCheckedFrames } = await import('./frame-check.ts');
  if (source.kind === 'module') {
    const { loadModule } = await import('./modules/load-module.ts');
    return withCheckedFrames(await loadModule(source.path));
  }
  const { loadProcess } = await import('./processes/load-process.ts');
  return withCheckedFrames(await loadProcess(source.settings, source.folder));
}

export async function loadGame(source: GameSource): Promise<Game> {
  const game = await loadWithoutData(source);
  if (source.data === undefined) return game;
  if (!game.withData) throw new InputError(`${source.data}: ${game.name} has no data files to lay these over.`);
  return game.withData(source.data);
}
