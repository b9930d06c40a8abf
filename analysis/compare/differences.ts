import type { Player, Variant } from '../../batch/experiment/experiment.ts';
import { stratumOf } from '../../batch/experiment/strata.ts';
import { digestsAgree } from '../../batch/games/input-files.ts';
import { FIRST_PLAYERS_VERSION, seatsFreePlayer } from '../../batch/run/players-version.ts';
import { type Batch, IMPORTED_GAME } from '../../batch/store/batches.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { counted } from '../wording.ts';
import type { Repeats } from './digests.ts';
import type { Differences, KnobDifference } from './results.ts';

/** All that a batch's matches depend on, but for their seeds. */
export type Setup = Pick<Batch, 'experiment' | 'game' | 'knobs'> & {
  provenance: Pick<Batch['provenance'], 'playersVersion'>;
};

const DIGEST_SHOWN = 12;

/** What a variant is compared with in another batch: its namesake, or else that batch's first. */
export function counterpartOf(name: string, { experiment }: Setup): Variant {
  const { variants } = experiment;
  return variants.find((variant) => [variant.name, stratumOf(experiment, variant.name)].includes(name)) ?? variants[0];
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
    rotate_seats: `${experiment.rotateSeats}${experiment.shuffleSeats ? ', in an order of each seed' : ''}`,
  };
}

/** Two batches with only the knobs in which these variants could differ, of what may be tens of thousands. */
function narrowed(a: Setup, b: Setup, variants: readonly Variant[]): Setup[] {
  const set = new Set(variants.flatMap((variant) => Object.keys(variant.set)));
  return [a, b].map((side) => {
    const names = Object.keys(side.knobs).filter((name) => a.knobs[name] !== b.knobs[name] || set.has(name));
    return { ...side, knobs: Object.fromEntries(names.map((name) => [name, side.knobs[name]])) };
  });
}

export function variantDifferences(a: Setup, from: Variant, b: Setup, to: Variant): Differences {
  const [knobsBefore, knobsAfter] = narrowed(a, b, [from, to]).map(
    (side, at) => new Map(Object.entries(knobsOf(side, at === 0 ? from : to))),
  );
  const [before, after] = [settingsOf(a, from), settingsOf(b, to)];
  if (seatsFreePlayer(from) && seatsFreePlayer(to)) {
    before['free players version'] = a.provenance.playersVersion ?? FIRST_PLAYERS_VERSION;
    after['free players version'] = b.provenance.playersVersion ?? FIRST_PLAYERS_VERSION;
  }
  const differs = (entry: { from: unknown; to: unknown }): boolean => entry.from !== entry.to;
  return {
    knobs: [...new Set([...knobsAfter.keys(), ...knobsBefore.keys()])]
      .map((knob) => ({ knob, from: knobsBefore.get(knob) ?? null, to: knobsAfter.get(knob) ?? null }))
      .filter(differs),
    settings: Object.keys(after)
      .map((setting) => ({ setting, from: before[setting], to: after[setting] }))
      .filter(differs)
      .filter(({ setting }) => setting !== 'game data' || !digestsAgree(a.game.dataDigest, b.game.dataDigest)),
  };
}

/** What differs between two batches, variant by variant. What is the same for every variant is listed once. */
export function differencesBetween(before: Setup, after: Setup): Differences {
  const [a, b] = narrowed(before, after, [...before.experiment.variants, ...after.experiment.variants]);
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

/** Says so when variants that were set up alike played different games on the same seeds. */
export function unexplainedNotes(a: Setup, b: Setup, repeats: ReadonlyMap<string, Repeats>): string[] {
  // Telemetry does not say how its games were set up.
  if (b.game.name === IMPORTED_GAME) return [];
  const unexplained = b.experiment.variants.flatMap((variant) => {
    const own = repeats.get(variant.name);
    if (!own?.differing) return [];
    const { knobs, settings } = variantDifferences(a, counterpartOf(variant.name, a), b, variant);
    return knobs.length + settings.length === 0 ? [own] : [];
  });
  if (unexplained.length === 0) return [];
  const total = (key: 'shared' | 'differing'): number => unexplained.reduce((count, own) => count + own[key], 0);
  return [
    `Equal settings gave different games: ${total('differing').toLocaleString('en-US')} of ${counted(total('shared'), 'match', 'matches')} differ, the first on seed ${unexplained[0].firstSeed}. The game is not deterministic, or it uses a file that has changed and that autoplay does not watch. "autoplay check" looks for the cause.`,
  ];
}
