import type { PlayerInfo, PlayerOptions, Setup } from '../../sim/core/game.ts';

export interface MctsSettings {
  /** The budget of one decision, over all trees. */
  readonly iterations: number;
  /** How many independent trees share the budget. */
  readonly trees: number;
  /** The constant of UCB1, for rewards from 0 to 1. */
  readonly exploration: number;
  /** The most actions in one rollout, after which `Rules.value` estimates the rest. */
  readonly rolloutLimit: number;
}

const DEFAULTS: MctsSettings = { iterations: 1000, trees: 1, exploration: Math.SQRT2, rolloutLimit: 1000 };

/** A seat's settings: its options, then the game's own defaults, then the general ones. */
export function mctsSettings(options: PlayerOptions, gameDefaults: Partial<MctsSettings> = {}): MctsSettings {
  const { iterations, trees, exploration, rolloutLimit } = { ...DEFAULTS, ...gameDefaults };
  return {
    iterations: Number(options.iterations ?? iterations),
    trees: Number(options.trees ?? trees),
    exploration: Number(options.exploration ?? exploration),
    rolloutLimit: Number(options.rolloutLimit ?? rolloutLimit),
  };
}

/** The entry for `mcts` in a game's `players`. */
export function mctsPlayerInfo(gameDefaults: Partial<MctsSettings> = {}): PlayerInfo {
  const { iterations } = mctsSettings({}, gameDefaults);
  return {
    description: `Monte Carlo tree search, by default with ${iterations} iterations a decision.`,
    options: {
      iterations: { min: 1, max: 1_000_000, integer: true },
      trees: { min: 1, max: 64, integer: true },
      exploration: { min: 0, max: 100 },
    },
  };
}

/** A game's `usableThreads`: one for each tree of the `mcts` player that has most. */
export function mostTrees({ players, options }: Setup, gameDefaults: Partial<MctsSettings> = {}): number {
  return Math.max(
    ...players.map((name, seat) => (name === 'mcts' ? mctsSettings(options[seat], gameDefaults).trees : 1)),
  );
}
