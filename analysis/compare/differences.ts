import type { Player, Variant } from '../../batch/experiment/experiment.ts';
import type { Batch } from '../../batch/store/batches.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import type { Differences, KnobDifference } from './results.ts';

/** All that a batch's matches depend on, but for their seeds. */
export type Setup = Pick<Batch, 'experiment' | 'game' | 'knobs'>;

const DIGEST_SHOWN = 12;

/** What a variant is compared with in another batch: its namesake, or else that batch's first. */
export function counterpartOf(name: string, { experiment }: Setup): Variant {
  return experiment.variants.find((variant) => variant.name === name) ?? experiment.variants[0];
}

export function knobsOf({ knobs }: Setup, { set }: Variant): KnobValues {
  return { ...knobs, ...set };
}

function describePlayer({ ai, options }: Player): string {
  const settings = Object.entries(options).map(([name, value]) => `${name}=${value}`);
  return settings.length > 0 ? `${ai} (${settings.sort().join(', ')})` : ai;
}

function settingsOf({ game, experiment }: Setup, { players }: Variant): Record<string, string> {
  return {
    game: game.name,
    'game version': game.version,
    'game data': game.dataDigest.slice(0, DIGEST_SHOWN),
    players: players.map(describePlayer).join(', '),
    turn_limit: String(experiment.turnLimit ?? 'unknown'),
    rotate_seats: String(experiment.rotateSeats),
  };
}

export function variantDifferences(a: Setup, from: Variant, b: Setup, to: Variant): Differences {
  const [knobsBefore, knobsAfter] = [knobsOf(a, from), knobsOf(b, to)].map((knobs) => new Map(Object.entries(knobs)));
  const [before, after] = [settingsOf(a, from), settingsOf(b, to)];
  const differs = (entry: { from: unknown; to: unknown }): boolean => entry.from !== entry.to;
  return {
    knobs: [...new Set([...knobsAfter.keys(), ...knobsBefore.keys()])]
      .map((knob) => ({ knob, from: knobsBefore.get(knob) ?? null, to: knobsAfter.get(knob) ?? null }))
      .filter(differs),
    settings: Object.keys(after)
      .map((setting) => ({ setting, from: before[setting], to: after[setting] }))
      .filter(differs),
  };
}

/** What differs between two batches, variant by variant. What is the same for every variant is listed once. */
export function differencesBetween(a: Setup, b: Setup): Differences {
  const { variants } = b.experiment;
  const all = variants.map((variant) => variantDifferences(a, counterpartOf(variant.name, a), b, variant));
  const counts = new Map<string, number>();
  for (const key of all.flatMap(({ knobs }) => knobs.map((entry) => JSON.stringify(entry)))) {
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const isCommon = (entry: KnobDifference): boolean => counts.get(JSON.stringify(entry)) === variants.length;
  const own = all.flatMap(({ knobs }, index) =>
    knobs.filter((entry) => !isCommon(entry)).map((entry) => ({ ...entry, variant: variants[index].name })),
  );
  const settings = new Map(all.flatMap((each) => each.settings).map((entry) => [JSON.stringify(entry), entry]));
  return { knobs: [...all[0].knobs.filter(isCommon), ...own], settings: [...settings.values()] };
}
