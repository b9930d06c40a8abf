import { pathToFileURL } from 'node:url';
import type { Game } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { BUILT_IN_GAMES } from './catalogue.ts';
import type { GameSource } from './game-source.ts';

async function loadModule(path: string): Promise<Game> {
  const { name, version, seats, knobs = {}, play } = (await import(pathToFileURL(path).href)).default;
  return {
    name,
    version,
    dataDigest: '',
    seats: typeof seats === 'number' ? { min: seats, max: seats } : seats,
    knobs: Object.entries(knobs).map(([knob, range]) => ({ name: knob, ...(range as { default: number }) })),
    play,
  };
}

export async function loadGame(source: GameSource): Promise<Game> {
  if (source.kind === 'imported') throw new InputError('this batch was imported, so there is no game to play.');
  const game = await (source.kind === 'module' ? loadModule(source.path) : BUILT_IN_GAMES[source.name]());
  if (source.data === undefined) return game;
  if (!game.withData) throw new InputError(`${source.data}: ${game.name} has no data files to lay these over.`);
  return game.withData(source.data);
}
