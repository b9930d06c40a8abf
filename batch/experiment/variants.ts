import type { Game } from '../../sim/core/game.ts';
import { LIMITS } from '../limits.ts';
import type { Player, Variant } from './experiment.ts';
import { resolveKnobSettings } from './knob-settings.ts';
import { planLevers } from './levers.ts';
import { planMatchups } from './matchups.ts';
import { defaultPlayers, resolvePlayers } from './players.ts';
import type { ParsedExperiment } from './schema.ts';
import type { Source } from './source.ts';
import type { StudyPlan } from './study.ts';
import { planSweep } from './sweep.ts';

export const BASE_VARIANT = 'base';

const STUDY_KEYS = ['variants', 'levers', 'sweep', 'matchups'] as const;

function listedVariants(source: Source, file: ParsedExperiment, players: Player[], game: Game): Variant[] {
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

export function resolveVariants(source: Source, file: ParsedExperiment, game: Game): StudyPlan {
  const [first, second] = STUDY_KEYS.filter((key) => file[key] !== undefined);
  if (second) {
    throw source.fault([second], `an experiment takes one study, and this has both ${first} and ${second}. Keep one.`);
  }
  if (file.matchups && file.rotate_seats === false) {
    throw source.fault(['rotate_seats'], 'matchups always rotates seats. Remove rotate_seats.');
  }
  const players = resolvePlayers(source, ['players'], file.players ?? defaultPlayers(game), game);
  if (file.variants) return { variants: listedVariants(source, file, players, game) };
  if (file.levers) return planLevers(source, file.levers, players, game);
  if (file.sweep) return planSweep(source, file.sweep, players, game);
  if (file.matchups) return planMatchups(source, file.matchups, players, game);
  return { variants: [{ name: BASE_VARIANT, players, set: {} }] };
}
