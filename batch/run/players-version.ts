import type { Game } from '../../sim/core/game.ts';
import type { Variant } from '../experiment/experiment.ts';

/** The version of the free players in a batch or baseline that records none. */
export const FIRST_PLAYERS_VERSION = '1';

const FREE_PLAYERS = ['mcts', 'greedy', 'random'];

/** By name alone, for where the game is not at hand. */
export const seatsFreePlayer = ({ players }: Variant): boolean => players.some(({ ai }) => FREE_PLAYERS.includes(ai));

/** The version of the free players, if any of them plays. Built-in games cover their players by their own version. */
export function playersVersionOf(game: Game, variants: readonly Variant[]): string | undefined {
  return variants.flatMap(({ players }) => players.flatMap(({ ai }) => game.players?.[ai]?.version ?? []))[0];
}
