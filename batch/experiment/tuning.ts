import type { Game } from '../../sim/core/game.ts';
import type { KnobValue } from '../../sim/core/knobs.ts';
import { checkKnobValue, findKnob } from './knob-settings.ts';
import type { ParsedExperiment } from './schema.ts';
import type { Source } from './source.ts';

const DEFAULT_MAX_GAMES = 5000;

/** What `tune` may change, and how many games it may play. */
export interface Tuning {
  knobs: KnobRange[];
  maxGames: number;
  /** The file and line that an error about it should point to. */
  place: string;
}

export interface KnobRange {
  name: string;
  low: KnobValue;
  high: KnobValue;
  /** In place of the knob's own. */
  step?: number;
}

type ParsedTuning = NonNullable<ParsedExperiment['tune']>;

function resolveRange(source: Source, name: string, given: ParsedTuning['knobs'][string], game: Game): KnobRange {
  const path = ['tune', 'knobs', name];
  const knob = findKnob(source, path, name, game);
  const { min, max, step } = Array.isArray(given) ? { min: given[0], max: given[1], step: undefined } : given;
  const [low, high] = [min, max].map((end) => checkKnobValue(source, path, knob, end));
  if (low === high) throw source.fault(path, `the range of ${name} holds only ${low}. Widen it, or move it to "set".`);
  if (typeof low === 'boolean') return { name, low: false, high: true };
  if (low > Number(high)) throw source.fault(path, `the range of ${name} runs from ${low} down to ${high}. Swap them.`);
  if (step !== undefined && knob.integer && !Number.isInteger(step)) {
    throw source.fault(path, `${name} is a whole number, so its step cannot be ${step}.`);
  }
  return { name, low, high, step };
}

export function resolveTuning(source: Source, { tune }: ParsedExperiment, game: Game): Tuning | undefined {
  if (!tune) return undefined;
  const entries = source.entries(['tune', 'knobs'], tune.knobs);
  if (entries.length === 0)
    throw source.fault(['tune', 'knobs'], 'tune names no knob. Write knobs: { knob.a: [0, 1] }.');
  return {
    knobs: entries.map(([name, given]) => resolveRange(source, name, given, game)),
    maxGames: tune.max_games ?? DEFAULT_MAX_GAMES,
    place: source.place(['tune']),
  };
}
