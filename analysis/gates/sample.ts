import { POOL } from '../../batch/experiment/study.ts';
import { LIMITS } from '../../batch/limits.ts';
import { foldCase } from '../../batch/match/names.ts';
import { readChunks } from '../../batch/store/read-chunk.ts';
import { sqlText } from '../../batch/store/sql-text.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { complaintOf } from '../scope/binding.ts';
import { embed } from '../scope/expression.ts';
import type { CheckedMeasure, Scope } from '../scope/scope.ts';
import type { Observation } from '../statistics/estimate.ts';
import { poolRows, variantsWith } from '../studies/pool.ts';

export type Exclusion = 'ineligible' | 'missing' | 'ended early';

/** One match, or one seat in it, as a measure sees it. */
export interface Row extends Observation {
  /** The match's place in the planned order. */
  match: number;
  rotation: number;
  /** For a measure over stages, this one's place in the order of play. */
  stage?: number;
  /** Whether the game's length is only a lower bound. */
  openEnded: boolean;
  /** Why it does not count, if it does not. */
  exclusion?: Exclusion;
}

/** The rows behind one line of results, in planned order. */
export interface Sample {
  variant: string;
  group?: string;
  rows: Row[];
  /** The same rows with capped games taken as endless. Left out when that cannot matter. */
  endless?: Row[];
  /** Set when it has a row for each stage. */
  byStage?: boolean;
  /** How many of the variant's seats are in no group, because they lack the label. */
  ungrouped?: number;
  /** Set for a group in a pool: the variants that it occurs in. */
  matchups?: string[];
}

/** Between the parts of a group's name, when `by` is a list. */
export const GROUP_SEPARATOR = '/';
const EXCLUSIONS = [undefined, 'ended early', 'ineligible', 'missing'] as const;

function sampleQuery({ measure, rows, byStage }: CheckedMeasure, variants: string[], endless: boolean): string {
  const attempt = (text: string): string => `TRY${embed(text)}`;
  const number = (text: string): string => `TRY_CAST(${attempt(text)} AS DOUBLE)`;
  // A hash stands in for a value of any type, of which only sameness matters.
  const identity = (text: string): string => `CASE WHEN lower(${attempt(text)}::VARCHAR) NOT IN ('nan', 'inf', '-inf')
    THEN (hash(${attempt(text)}) >> 11)::DOUBLE END`;
  const keyPart = (text: string): string => `regexp_replace(${attempt(text)}::VARCHAR, '^(-?\\d+)\\.0$', '\\1')`;
  const { statistic, expression, denominator, where, by, atTurn } = measure;
  const variantList = `[${variants.map(sqlText).join(', ')}]`;
  const variantPlace = variants.length > 1 ? `list_position(${variantList}, variant) - 1` : '0';
  // Sorting and fetching a column costs the same however little it says, so those at the end come only when needed.
  const lastColumns = [
    ...(by.length > 0 ? [by.map(keyPart).join(` || '${GROUP_SEPARATOR}' || `)] : []),
    ...(byStage ? ['"#stage"::INTEGER'] : []),
  ];
  return `
    SELECT ${variantPlace}, match_id, seed::DOUBLE, rotation, open_ended::INTEGER,
      ${statistic.kind === 'distinct' ? identity(expression) : number(expression)} AS "#value",
      ${number(denominator ?? '1')} AS "#denominator",
      CASE WHEN "#turns" < ${atTurn ?? 0} THEN 1 WHEN NOT ${attempt(where ?? 'true')} THEN 2
        WHEN ${attempt(where ?? 'true')} AND isfinite("#value") AND isfinite("#denominator") THEN 0 ELSE 3 END,
      ${lastColumns.join(', ')}
    FROM (${rows(endless)}) WHERE variant IN ${variantList}
    ORDER BY match_id${byStage ? ', "#stage"' : ''}${byStage || by.length > 0 ? ', seat' : ''}`;
}

/** For each variant, its rows by group. Rows without a group are under null. */
async function readRows(
  scope: Scope,
  checked: CheckedMeasure,
  variants: string[],
  endless: boolean,
): Promise<Map<string | null, Row[]>[]> {
  const byVariant = variants.map(() => new Map<string | null, Row[]>());
  const result = await scope.store.connection.run(sampleQuery(checked, variants, endless)).catch((error: unknown) => {
    throw new InputError(`${checked.subject} cannot be computed: ${complaintOf(error)}`);
  });
  for (const columns of readChunks(result)) {
    const [variant, match, seed, rotation, openEnded, value, denominator, exclusion, ...last] = columns;
    const stage = checked.byStage ? last.pop() : undefined;
    const group = last.pop();
    for (let at = 0; at < variant.length; at++) {
      const groups = byVariant[variant[at] as number];
      const key = group ? (group[at] as string | null) : null;
      const rows = groups.get(key) ?? [];
      if (rows.length === 0) groups.set(key, rows);
      rows.push({
        match: match[at] as number,
        seed: seed[at] as number,
        rotation: rotation[at] as number,
        stage: (stage?.[at] as number | null) ?? undefined,
        openEnded: openEnded[at] === 1,
        value: value[at] as number,
        denominator: denominator[at] as number,
        exclusion: EXCLUSIONS[exclusion[at] as number],
      });
    }
  }
  return byVariant;
}

/** Numbers by size, before text. No locale has a say. */
function compareGroups(a: string, b: string): number {
  const [x, y] = [a, b].map((name) => (name.trim() === '' ? Number.NaN : Number(name)));
  if (Number.isNaN(x) !== Number.isNaN(y)) return Number.isNaN(x) ? 1 : -1;
  return x - y || (a < b ? -1 : 1);
}

/** Groups of stages come in the order in which they are played, on average where the way branches. */
function groupsInOrder(groups: Map<string | null, Row[]>, { measure, byStage }: CheckedMeasure): string[] {
  const names = [...groups.keys()].filter((group) => group !== null).sort(compareGroups);
  if (!byStage || !measure.by.map(foldCase).includes('stage')) return names;
  const meanPlace = (rows: Row[] = []): number => rows.reduce((sum, { stage = 0 }) => sum + stage, 0) / rows.length;
  const places = new Map(names.map((name) => [name, meanPlace(groups.get(name))]));
  return names.sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0));
}

/** Reads a measure's rows: one sample for each variant that it applies to, and each group. */
export async function readSamples(scope: Scope, checked: CheckedMeasure): Promise<Sample[]> {
  const { measure } = checked;
  const { experiment } = scope.batch;
  const variants = measure.variant === undefined ? experiment.variants.map(({ name }) => name) : [measure.variant];
  const isPooled = measure.variant === undefined && experiment.study?.kind === 'matchups';
  const pooled = (rows: Map<string | null, Row[]>[]): typeof rows => (isPooled ? [poolRows(rows, experiment)] : rows);
  const byVariant = await readRows(scope, checked, variants, false);
  const recorded = pooled(byVariant);
  const hasOpenEnd = (groups: Map<string | null, Row[]>): boolean =>
    [...groups.values()].some((rows) => rows.some(({ openEnded }) => openEnded));
  const endless =
    checked.usesLength && recorded.some(hasOpenEnd)
      ? pooled(await readRows(scope, checked, variants, true))
      : undefined;

  return (isPooled ? [POOL] : variants).flatMap((variant, index): Sample[] => {
    const sampleOf = (group: string | null): Sample => ({
      variant,
      group: group ?? undefined,
      byStage: checked.byStage,
      rows: recorded[index].get(group) ?? [],
      ungrouped: group === null ? undefined : recorded[index].get(null)?.length,
      matchups: isPooled && group !== null ? variantsWith(group, byVariant).map((at) => variants[at]) : undefined,
      endless: endless && (endless[index].get(group) ?? []),
    });
    if (measure.by.length === 0) return [sampleOf(null)];

    const groups = groupsInOrder(recorded[index], checked);
    if (groups.length > LIMITS.groupsPerGate) {
      throw new InputError(
        `${checked.subject} has ${groups.length} groups, and the limit is ${LIMITS.groupsPerGate}. Group by a label.`,
      );
    }
    if (groups.length > 0) return groups.map(sampleOf);
    // No seat has the label, so there is nothing to judge.
    const rows = sampleOf(null).rows.map((row): Row => ({ ...row, exclusion: 'missing' }));
    return [{ variant, byStage: checked.byStage, rows }];
  });
}

export function eligible(rows: Row[]): Row[] {
  const counts = ({ exclusion }: Row): boolean => exclusion === undefined;
  return rows.every(counts) ? rows : rows.filter(counts);
}
