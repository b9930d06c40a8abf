import { runInNewContext } from 'node:vm';
import { RulesFault } from '../../ai/search/turn-rules.ts';
import type { Game, Setup } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { type LoadedExperiment, setupOfVariant } from './load.ts';

const MOST_MILLISECONDS = 3000;

/**
 * Throws if a searching player would read secrets that the game has not declared. Each match checks that too, so a game
 * that throws, hangs or exits here is left for its matches to report.
 */
export function checkPlayers(game: Game, setup: Setup): void {
  if (!game.checkPlayers) return;
  const { exit } = process;
  process.exit = () => {
    throw new Error('it called process.exit()');
  };
  try {
    // Only for its time limit, which can stop an endless loop.
    runInNewContext('check()', { check: () => game.checkPlayers?.(setup) }, { timeout: MOST_MILLISECONDS });
  } catch (error) {
    if (error instanceof RulesFault && error.kind === 'hidden-information') {
      throw new InputError(`${game.name}: ${error.message}`);
    }
  } finally {
    process.exit = exit;
  }
}

/** Checks the first variant of each lineup of players, before a batch begins. */
export function withFairPlayers(loaded: LoadedExperiment): LoadedExperiment {
  const { experiment, game } = loaded;
  const checked = new Set<string>();
  for (const variant of experiment.variants) {
    const lineup = JSON.stringify(variant.players.map(({ ai }) => ai));
    if (!checked.has(lineup)) checkPlayers(game, setupOfVariant(experiment, variant, game));
    checked.add(lineup);
  }
  return loaded;
}
