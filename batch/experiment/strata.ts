// Variants that stand beside a study are its strata: the whole study is played in each, as "STRATUM/VARIANT".
import type { Experiment, Stratum, Variant } from './experiment.ts';
import { isPooled, POOL } from './study.ts';

export const STRATUM_SEPARATOR = '/';

type Design = Pick<Experiment, 'variants' | 'study' | 'strata'>;

/** The variant's stratum, if the experiment has strata. A pool has its stratum's name. */
export const stratumOf = ({ strata }: Pick<Design, 'strata'>, variant: string): string | undefined =>
  strata && variant.split(STRATUM_SEPARATOR, 1)[0];

/** A variant's name within its stratum. */
export const innerName = ({ strata }: Pick<Design, 'strata'>, variant: string): string =>
  strata ? variant.slice(variant.indexOf(STRATUM_SEPARATOR) + 1) : variant;

/** The name under which a variant is judged: its own, or its pool's. */
export const poolOf = (experiment: Design, variant: string): string =>
  isPooled(experiment) ? (stratumOf(experiment, variant) ?? POOL) : variant;

/** The SQL for `poolOf` a row's variant. */
export const poolSql = (experiment: Design): string =>
  !isPooled(experiment)
    ? 'variant'
    : experiment.strata
      ? `split_part(variant, '${STRATUM_SEPARATOR}', 1)`
      : `'${POOL}'`;

/** The names under which results are given, in order. */
export const poolsOf = (experiment: Design): string[] => [
  ...new Set(experiment.variants.map(({ name }) => poolOf(experiment, name))),
];

/** Whether a name in a file means this variant or pool: in full, by its stratum, or by its name in every stratum. */
export const isNamed = (experiment: Pick<Design, 'strata'>, name: string, variant: string): boolean =>
  [variant, stratumOf(experiment, variant), innerName(experiment, variant)].includes(name);

/** All the names that `isNamed` accepts. */
export function variantNames(experiment: Design): string[] {
  const full = experiment.variants.map(({ name }) => name);
  const strata = experiment.strata?.map(({ name }) => name) ?? [];
  return [...new Set([...strata, ...full.map((name) => innerName(experiment, name)), ...full])];
}

/** One stratum's part of an experiment. Its variants keep their names, and set only what the study does. */
export function narrowedTo(experiment: Experiment, stratum: Stratum): Experiment {
  const { variants, untilDecided } = experiment;
  const isInside = (_: unknown, at: number): boolean => stratumOf(experiment, variants[at].name) === stratum.name;
  const inside = variants.filter(isInside);
  const isStudied = (knob: string): boolean => inside.some(({ set }) => set[knob] !== stratum.set[knob]);
  return {
    ...experiment,
    set: { ...experiment.set, ...stratum.set },
    strata: [stratum],
    variants: inside.map(
      (variant): Variant => ({
        ...variant,
        set: Object.fromEntries(Object.entries(variant.set).filter(([knob]) => isStudied(knob))),
      }),
    ),
    untilDecided: untilDecided && { ...untilDecided, reached: untilDecided.reached?.filter(isInside) },
  };
}

/** By the name under which they are judged, the variants that a gate is about. One that it names stands alone. */
export function variantsByPool(experiment: Design, asked?: string): Map<string, string[]> {
  const pools = new Map<string, string[]>();
  for (const { name } of experiment.variants) {
    if (asked !== undefined && !isNamed(experiment, asked, name)) continue;
    const pool = asked === undefined || asked === stratumOf(experiment, name) ? poolOf(experiment, name) : name;
    if (!pools.get(pool)?.push(name)) pools.set(pool, [name]);
  }
  return pools;
}
