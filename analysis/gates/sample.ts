import type { Experiment, Variant } from '../../batch/experiment/experiment.ts';
import { valueName } from '../../batch/experiment/field.ts';
import { LIMITS } from '../../batch/experiment/limits.ts';
import { countSeeds } from '../../batch/experiment/seeds.ts';
import { variantsByPool } from '../../batch/experiment/strata.ts';
import { foldCase } from '../../batch/match/names.ts';
import { InputError } from '../../sim/core/input-error.ts';
import type { Dependence } from '../scope/endings.ts';
import type { CheckedMeasure, Scope } from '../scope/scope.ts';
import { Rows } from '../statistics/rows.ts';
import { onSharedSeeds } from '../studies/pool.ts';
import { type GroupedRow, type MatchRows, readMatchRows, withDistinctEndings } from './read-rows.ts';

/** The rows behind one line of results. */
export interface Sample {
  variant: string;
  group?: string;
  rows: Rows;
  /** A row for each of the variant's matches, whether or not the group is in it. */
  matches: Rows;
  /** The constant that the expression is multiplied by. */
  unit?: number;
  /** What the expression uses of the things that can be unknown. */
  uses?: Dependence;
  /** Set when more seeds were played than the experiment lists. Counts are for this many. */
  perSeeds?: number;
  /** Set when it has a row for each stage. */
  byStage?: boolean;
  /** The variant's rows that are in no group, as they lack the label, `of` all that `where` allows. */
  ungrouped?: { count: number; of: number; isPlanned: boolean };
  /** The variant's groups of which `where` leaves nothing. They have no sample. */
  emptied?: string[];
  /** Set for a group that has no rows, and that this variant or baseline has. */
  vanishedFrom?: string;
  /** Set for a group in a pool: the variants that it occurs in. */
  matchups?: string[];
  /** Set when a pool's mirror matches were left out. */
  withoutMirrors?: boolean;
}

interface Group {
  rows: Rows;
  /** The positions of the variants that it occurs in. */
  variants: Set<number>;
  stageSum: number;
}

/** Gathers the rows of a variant, or of a pool, by group. */
class Gathering {
  readonly groups = new Map<string | null, Group>();
  readonly matches = new Rows();

  constructor(private readonly checked: CheckedMeasure) {}

  add({ variant, rows }: MatchRows): void {
    const [{ seed, match, capped }] = rows;
    this.matches.push({ seed, match, capped, value: 0, denominator: 1 });
    const hasEndings = rows[rows.length - 1].ending !== 0;
    for (const row of rows) {
      const group = this.groupOf(row);
      if (row.ending) continue;
      group.variants.add(variant);
      group.stageSum += row.stage;
      if (!hasEndings) group.rows.push(row);
    }
    for (const name of hasEndings ? new Set(rows.map(({ group }) => group)) : []) {
      const own = (this.groups.get(name) as Group).rows;
      for (const row of withDistinctEndings(rows, ({ group }) => group === name)) own.push(row);
    }
  }

  private groupOf({ group: name }: GroupedRow): Group {
    let group = this.groups.get(name);
    if (group) return group;
    if (name !== null && this.groups.size - Number(this.groups.has(null)) === LIMITS.groupsPerGate) {
      throw new InputError(
        `${this.checked.subject} has too many groups: the limit is ${LIMITS.groupsPerGate}. Group by a label.`,
      );
    }
    group = { rows: new Rows(), variants: new Set(), stageSum: 0 };
    this.groups.set(name, group);
    return group;
  }
}

/** Numbers by size, before text. No locale has a say. */
export function compareGroups(a: string, b: string): number {
  const [x, y] = [a, b].map((name) => (name.trim() === '' ? Number.NaN : Number(name)));
  if (Number.isNaN(x) !== Number.isNaN(y)) return Number.isNaN(x) ? 1 : -1;
  return x - y || (a < b ? -1 : 1);
}

/** The groups that were recorded. Stages come in the order of play, on average where the way branches. */
function groupsInOrder({ groups }: Gathering, { measure, byStage }: CheckedMeasure): [string, Group][] {
  const named = [...groups]
    .filter((entry): entry is [string, Group] => entry[0] !== null && entry[1].rows.size > 0)
    .sort(([a], [b]) => compareGroups(a, b));
  if (!byStage || !measure.by.map(foldCase).includes('stage')) return named;
  return named.sort(([, a], [, b]) => a.stageSum / a.rows.size - b.stageSum / b.rows.size);
}

const allowedRows = ({ size, excluded }: Rows): number => size - excluded.ineligible;

function ungroupedIn({ groups }: Gathering, by: readonly string[], experiment: Experiment): Sample['ungrouped'] {
  const rows = groups.get(null)?.rows;
  // A row whose group depends on an unknown ending counts in each group that it could join.
  const count = rows?.size ? Math.max(0, allowedRows(rows) - rows.uncertain * (rows.size / rows.seeds)) : 0;
  if (count === 0) return undefined;
  const options = experiment.variants.flatMap(({ players }) =>
    players.flatMap((player) => Object.keys(player.options)),
  );
  const isPlanned =
    experiment.game.kind !== 'imported' && by.some((key) => options.includes(key.replace(/^\w+\./, '')));
  const of = [...groups.values()].reduce((total, group) => total + allowedRows(group.rows), 0);
  return { count: Math.round(count), of, isPlanned };
}

/** The variants that say nothing of who wins by a study's values: a mirror match would only pull each toward even. */
function idleMirrors({ study, variants }: Experiment, { measure: { by }, uses }: CheckedMeasure): Set<string> {
  const key = by.length === 1 && foldCase(by[0].replace(/^me\.|"/g, ''));
  if (study?.kind !== 'matchups' || key !== foldCase(study.option) || !uses.winner) return new Set();
  const isMirror = ({ players: [one, other] }: Variant): boolean =>
    valueName(one, study.option) === valueName(other, study.option);
  return new Set(variants.filter(isMirror).map(({ name }) => name));
}

/** Reads a measure's rows: one sample for each variant that it applies to, and each group. */
export async function readSamples(scope: Scope, checked: CheckedMeasure): Promise<Sample[]> {
  const { measure, unit, uses, byStage } = checked;
  const { experiment } = scope.batch;
  const [byPool, mirrors] = [variantsByPool(experiment, measure.variant), idleMirrors(experiment, checked)];
  const withoutMirrors = mirrors.size > 0 && [...byPool.values()].some(({ length }) => length > 1);
  for (const [pool, own] of withoutMirrors ? byPool : [])
    byPool.set(
      pool,
      own.filter((name) => !mirrors.has(name)),
    );
  const [names, variants] = [[...byPool.keys()], [...byPool.values()].flat()];
  if (variants.length === 0) return [];
  const pools = names[0] !== variants[0];
  const all = experiment.variants.map(({ name }) => name);
  const positions = variants.map((name) => all.indexOf(name));
  // In a sampled schedule, every group passes through every table.
  const namesTables = pools && !experiment.shuffledField;
  const gatherings = names.map(() => new Gathering(checked));
  const byVariant = [...byPool.values()].flatMap((own, at) => own.map(() => gatherings[at]));
  await readMatchRows(scope, checked, variants, (match) => byVariant[match.variant].add(match));

  const ownSeeds = experiment.untilDecided ? countSeeds(experiment.seeds) : Infinity;
  return gatherings.flatMap((gathering, index): Sample[] => {
    const sampleOf = (group: Group | undefined, name?: string): Sample => {
      const tables = [...(group?.variants ?? [])].sort((a, b) => a - b);
      const [rows, matches] = [group?.rows ?? new Rows(), gathering.matches].map((own) =>
        pools
          ? onSharedSeeds(
              own,
              experiment,
              tables.map((at) => positions[at]),
            )
          : own,
      );
      return {
        ...{ variant: names[index], group: name, rows, matches, unit, uses, byStage, withoutMirrors },
        perSeeds: matches.seeds > ownSeeds ? ownSeeds : undefined,
        matchups: namesTables && name !== undefined ? tables.map((at) => variants[at]) : undefined,
      };
    };
    const groups = groupsInOrder(gathering, checked);
    if (groups.length === 0) {
      const whole = sampleOf(gathering.groups.get(null));
      // With `by`, no seat has the label, so there is nothing to judge.
      const missing = (): Rows => whole.rows.map((row) => (row.ending ? undefined : { ...row, exclusion: 'missing' }));
      return [measure.by.length === 0 ? whole : { ...whole, rows: missing() }];
    }

    const isEmptied = ([, { rows }]: [string, Group]): boolean => allowedRows(rows) === 0 && rows.uncertain === 0;
    const emptied = groups.every(isEmptied) ? [] : groups.filter(isEmptied).map(([name]) => name);
    const ungrouped = ungroupedIn(gathering, measure.by, experiment);
    return groups
      .filter(([name]) => !emptied.includes(name))
      .map(([name, group]) => ({ ...sampleOf(group, name), ungrouped, emptied }));
  });
}
