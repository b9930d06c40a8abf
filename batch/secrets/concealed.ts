import type { Experiment, Player } from '../experiment/experiment.ts';
import type { GameSource } from '../games/game-source.ts';
import { Vault } from './variables.ts';

export function concealedSource(source: GameSource, vault: Vault): GameSource {
  return source.kind === 'process' ? { ...source, settings: vault.concealLaunch(source.settings) } : source;
}

/** An experiment with references in place of its secrets, and their values in `game.variables`. */
export function concealed(experiment: Experiment, vault = new Vault()): Experiment {
  const game = concealedSource(experiment.game, vault);
  const conceal = ({ ai, options }: Player): Player => ({ ai, options: vault.concealOptions(options) });
  const variants = experiment.variants.map((variant) => ({ ...variant, players: variant.players.map(conceal) }));
  const { exploit: given } = experiment;
  const exploit = given && {
    exploit: { ...given, player: conceal(given.player), players: given.players.map(conceal) },
  };
  return { ...experiment, game: vault.size > 0 ? { ...game, variables: vault } : game, variants, ...exploit };
}
