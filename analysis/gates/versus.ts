import type { Experiment, Gate } from '../../batch/experiment/experiment.ts';
import { innerName, poolsOf, STRATUM_SEPARATOR, stratumOf, variantNames } from '../../batch/experiment/strata.ts';
import { isPooled } from '../../batch/experiment/study.ts';
import { COUNTED, type GameFacts } from '../../batch/store/batches.ts';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import { counterpartOf, type Setup, variantDifferences } from '../compare/differences.ts';
import { compareDigests } from '../compare/digests.ts';
import type { Side } from '../compare/side.ts';
import { groupBy } from '../group-by.ts';
import { subjectOf } from '../scope/scope.ts';
import { countSharedSeeds, isRecorded, Rows } from '../statistics/rows.ts';
import type { JudgedSample, Versus } from './measurement.ts';
import type { Sample } from './sample.ts';

export const BASELINE = 'baseline';
const LEAST_SHARED_IDS = 0.9;

/** Pairs by seed when that keeps at least half of the smaller side's. */
export function pairing(a: Rows, b: Rows): Pick<Versus, 'paired' | 'shared'> {
  const shared = countSharedSeeds(a, b, isRecorded);
  return { shared, paired: 2 * shared >= Math.min(a.seeds, b.seeds) };
}

/** Imported games that were numbered from 1 pair only with games that had the same ids. */
export const haveLikeSeeds = (a: GameFacts, b: GameFacts): boolean =>
  a.seedsStandFor === b.seedsStandFor && a.seedsStandFor !== COUNTED;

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
  const [{ variant: name, ...first }] = candidates;
  const { rows, matches, uses } = candidates.find(({ group }) => group === sample.group) ?? {
    ...first,
    rows: new Rows(),
  };
  const { knobs, settings } = variantDifferences(
    other,
    counterpartOf(name, other),
    own,
    counterpartOf(sample.variant, own),
  );
  const { paired, shared } = pairing(rows, sample.rows);
  // Game 7 of one week is not game 7 of the next, so such ids are no reason to leave games out.
  const dropsForIds =
    (own.game.seedsAreIds || other.game.seedsAreIds) &&
    shared < LEAST_SHARED_IDS * Math.max(rows.seeds, sample.rows.seeds);
  const areAlike = own === other || (haveLikeSeeds(own.game, other.game) && !dropsForIds);
  return {
    ...{ name, rows, matches, uses, shared, unit: sample.unit },
    paired: paired && own.game.name === other.game.name && areAlike,
    // Telemetry does not say how its games were set up.
    sameSetup: playedAlike && own.experiment.game.kind !== 'imported' && knobs.length + settings.length === 0,
  };
}

/** Of another batch's samples, those of a variant's namesake, or else of the first variant. */
export function counterparts(variant: string, samples: readonly Sample[]): Sample[] {
  const name = samples.some((sample) => sample.variant === variant) ? variant : samples[0].variant;
  return samples.filter((sample) => sample.variant === name);
}

/**
 * Adds an empty sample for each group that a variant lacks, and that its counterpart among the `earlier` samples has.
 * @param name What to call those.
 */
export function withVanished(samples: readonly Sample[], earlier: readonly Sample[], name: string): Sample[] {
  return [...groupBy(samples, ({ variant }) => variant)].flatMap(([variant, own]) => {
    const present = new Set([...own.map(({ group }) => group), ...(own[0].emptied ?? [])]);
    const vanished = counterparts(variant, earlier)
      .filter(({ group, rows }) => group !== undefined && rows.eligible > 0 && !present.has(group))
      .map(({ group }): Sample => ({ variant, group, rows: new Rows(), matches: own[0].matches, vanishedFrom: name }));
    return [...own, ...vanished];
  });
}

/** Whether a gate cannot be judged without a baseline. A variant of that name stands in for a missing one. */
export function needsBaseline({ versus }: Gate, experiment: Experiment): boolean {
  return versus === BASELINE && !variantNames(experiment).includes(BASELINE);
}

/**
 * Gives the variant or pool that another's change is measured from, when that is no baseline. By default it is the
 * first. Among strata, a name fills in only the part that it gives, and the rest is the judged variant's own.
 */
export function versusVariant(gate: Gate, experiment: Experiment): (variant: string) => string {
  const { strata } = experiment;
  const [names, pools] = [variantNames(experiment), poolsOf(experiment)];
  const [{ name: first }] = strata && isPooled(experiment) ? strata : experiment.variants;
  const name = gate.versus ?? innerName(experiment, first);
  const subject = subjectOf('gate', gate);
  if (!names.includes(name)) {
    throw new InputError(
      `${subject} is versus "${name}", which is no variant. ${suggestName(name, [...names, BASELINE])}`,
    );
  }
  const isStratum = strata?.some((stratum) => stratum.name === name);
  const count = (isStratum ? strata : experiment.variants)?.length;
  if (name === gate.variant || count === 1) {
    throw new InputError(`${subject} compares "${name}" with itself. Set versus to another variant, or to baseline.`);
  }
  const isWhole = !strata || experiment.variants.some((variant) => variant.name === name);
  return (variant) => {
    if (isWhole || (isStratum && isPooled(experiment) && pools.includes(variant))) return name;
    const parts = isStratum ? [name, innerName(experiment, variant)] : [stratumOf(experiment, variant), name];
    return parts.join(STRATUM_SEPARATOR);
  };
}

async function againstBaseline(gate: Gate, side: Side, baseline: Side): Promise<JudgedSample[]> {
  const earlier = await baseline.read({ ...gate, variant: undefined });
  const { alike } = await compareDigests(baseline.scope, side.scope);
  return withVanished(await side.read(gate), earlier, 'the baseline').map((sample) => {
    const candidates = counterparts(sample.variant, earlier);
    const versus = versusOf(sample, side.scope.batch, candidates, baseline.scope.batch, alike.has(sample.variant));
    const seedsLeft = baseline.follows
      ? Infinity
      : versus.rows.filter(({ seed }) => seed > sample.matches.lastSeed).seeds;
    return { ...sample, versus: { ...versus, name: BASELINE, seedsLeft } };
  });
}

/** Reads all that a gate is judged on. Without the baseline that it needs, its samples have no `versus`. */
export async function readJudgedSamples(gate: Gate, side: Side, baseline?: Side): Promise<JudgedSample[]> {
  const { batch } = side.scope;
  if (gate.versus === BASELINE && baseline) return againstBaseline(gate, side, baseline);
  if (gate.change === undefined || needsBaseline(gate, batch.experiment)) return side.read(gate);
  const referenceOf = versusVariant(gate, batch.experiment);
  const others = (await side.read(gate)).filter(({ variant }) => variant !== referenceOf(variant));
  const judged: JudgedSample[] = [];
  for (const [variant, own] of groupBy(others, (sample) => referenceOf(sample.variant))) {
    const reference = await side.read({ ...gate, variant });
    for (const sample of withVanished(own, reference, variant))
      judged.push({ ...sample, versus: versusOf(sample, batch, reference, batch, true) });
  }
  return judged;
}
