import type { Game } from '../../sim/core/game.ts';
import { LIMITS } from '../limits.ts';
import type { Variant } from './experiment.ts';
import { resolveKnobSettings } from './knob-settings.ts';
import { defaultPlayers, resolvePlayers } from './players.ts';
import type { ParsedExperiment } from './schema.ts';
import type { Source } from './source.ts';

export const BASE_VARIANT = 'base';

export function resolveVariants(source: Source, file: ParsedExperiment, game: Game): Variant[] {
  const players = resolvePlayers(source, ['players'], file.players ?? defaultPlayers(game), game);
  if (!file.variants) return [{ name: BASE_VARIANT, players, set: {} }];

  const entries = source.entries(['variants'], file.variants);
  if (entries.length === 0 || entries.length > LIMITS.variants) {
    throw source.fault(['variants'], `there must be 1 to ${LIMITS.variants} variants, not ${entries.length}.`);
  }
  return entries.map(([name, variant]) => ({
    name,
    players: variant?.players ? resolvePlayers(source, ['variants', name, 'players'], variant.players, game) : players,
    set: resolveKnobSettings(source, ['variants', name, 'set'], variant?.set, game),
  }));
}
