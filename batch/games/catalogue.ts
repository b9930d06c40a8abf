import type { Game } from '../../sim/core/game.ts';

export const DEFAULT_GAME = 'empire';

/** The built-in games, each loaded only when it is played. */
export const BUILT_IN_GAMES: Readonly<Record<string, () => Promise<Game>>> = {
  empire: async () => (await import('../../ai/empire/game.ts')).loadEmpire(),
  tactics: async () => (await import('../../ai/tactics/game.ts')).loadTactics(),
  siege: async () => (await import('../../ai/siege/game.ts')).loadSiege(),
};
