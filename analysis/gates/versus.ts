import type { Experiment, Gate } from '../../batch/experiment/experiment.ts';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import { counterpartOf, type Setup, variantDifferences } from '../compare/differences.ts';
import { variantsPlayedAlike } from '../compare/digests.ts';
import type { Side } from '../compare/side.ts';
import { subjectOf } from '../scope/scope.ts';
import type { Row, Sample } from './sample.ts';

export const BASELINE = 'baseline';

/** The rows that a sample's change is measured from. */
export interface Versus extends Pick<Sample, 'rows' | 'endless'> {
  /** A variant's name, or `baseline`. */
  name: string;
  paired: boolean;
  /** How many seeds both sides played. */
  shared: number;
  /** Whether both sides had the same game, knobs and players, and played the seeds that they share alike. */
  sameSetup: boolean;
  /** Set for a baseline, which cannot grow: how many of its seeds are beyond those played here. */
  seedsLeft?: number;
}

export interface JudgedSample extends Sample {
  versus?: Versus;
}

export function seedSet(rows: readonly Row[]): Set<number> {
  const seeds = new Set<number>();
  for (const { seed } of rows) seeds.add(seed);
  return seeds;
}

/** Pairs by seed when that keeps at least half of the smaller side's. */
export function pairing(a: readonly Row[], b: readonly Row[]): Pick<Versus, 'paired' | 'shared'> {
  const [first, second] = [seedSet(a), seedSet(b)];
  const shared = [...first].filter((seed) => second.has(seed)).length;
  return { shared, paired: 2 * shared >= Math.min(first.size, second.size) };
}

/**
 * Finds what a sample of the batch `own` is compared with, among the samples of one variant of `other`.
 * @param playedAlike Whether their digests agree. A game's code can change without its version or data doing so.
 */
export function versusOf(
  sample: Sample,
  own: Setup,
  candidates: readonly Sample[],
  other: Setup,
  playedAlike: boolean,
): Versus {
  const { variant: name } = candidates[0];
  const { rows = [], endless } = candidates.find(({ group }) => group === sample.group) ?? {};
  const { knobs, settings } = variantDifferences(
    other,
    counterpartOf(name, other),
    own,
    counterpartOf(sample.variant, own),
  );
  const { paired, shared } = pairing(rows, sample.rows);
  return {
    name,
    rows,
    endless,
    shared,
    paired: paired && own.game.name === other.game.name,
    // Telemetry does not say how its games were set up.
    sameSetup: playedAlike && own.experiment.game.kind !== 'imported' && knobs.length + settings.length === 0,
  };
}

/** Of another batch's samples, those of a variant's namesake, or else of the first variant. */
export function counterparts(variant: string, samples: readonly Sample[]): Sample[] {
  const name = samples.some((sample) => sample.variant === variant) ? variant : samples[0].variant;
  return samples.filter((sample) => sample.variant === name);
}

/** Whether a gate cannot be judged without a baseline. A variant of that name stands in for a missing one. */
export function needsBaseline({ versus }: Gate, { variants }: Experiment): boolean {
  return versus === BASELINE && !variants.some(({ name }) => name === BASELINE);
}

/** The variant that a gate's change is measured from, when that is no baseline. By default it is the first. */
export function versusVariant(gate: Gate, { variants }: Experiment): string {
  const names = variants.map(({ name }) => name);
  const name = gate.versus ?? names[0];
  const subject = subjectOf('gate', gate);
  if (!names.includes(name)) {
    throw new InputError(
      `${subject} is versus "${name}", which is no variant. ${suggestName(name, [...names, BASELINE])}`,
    );
  }
  if (name === gate.variant || names.length === 1) {
    throw new InputError(`${subject} compares "${name}" with itself. Set versus to another variant, or to baseline.`);
  }
  return name;
}

async function againstBaseline(gate: Gate, side: Side, baseline: Side): Promise<JudgedSample[]> {
  const earlier = await baseline.read({ ...gate, variant: undefined });
  const alike = await variantsPlayedAlike(baseline.scope, side.scope);
  return (await side.read(gate)).map((sample) => {
    const candidates = counterparts(sample.variant, earlier);
    const versus = versusOf(sample, side.scope.batch, candidates, baseline.scope.batch, alike.has(sample.variant));
    const highest = sample.rows.reduce((most, { seed }) => Math.max(most, seed), -1);
    const seedsLeft = seedSet(versus.rows.filter(({ seed }) => seed > highest)).size;
    return { ...sample, versus: { ...versus, name: BASELINE, seedsLeft } };
  });
}

/** Reads all that a gate is judged on. Without the baseline that it needs, its samples have no `versus`. */
export async function readJudgedSamples(gate: Gate, side: Side, baseline?: Side): Promise<JudgedSample[]> {
  const { batch } = side.scope;
  if (gate.versus === BASELINE && baseline) return againstBaseline(gate, side, baseline);
  if (gate.change === undefined || needsBaseline(gate, batch.experiment)) return side.read(gate);
  const variant = versusVariant(gate, batch.experiment);
  const reference = await side.read({ ...gate, variant });
  return (await side.read(gate))
    .filter((sample) => sample.variant !== variant)
    .map((sample) => ({ ...sample, versus: versusOf(sample, batch, reference, batch, true) }));
}
