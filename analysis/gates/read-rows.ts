import { readChunks } from '../../batch/store/read-chunk.ts';
import { sqlText } from '../../batch/store/sql-text.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { complaintOf } from '../scope/binding.ts';
import { ENDLESS_TURNS } from '../scope/endings.ts';
import { embed } from '../scope/expression.ts';
import type { CheckedMeasure, Scope } from '../scope/scope.ts';
import type { Window } from '../scope/windows.ts';
import type { Row } from '../statistics/rows.ts';

/** Between the parts of a group's name, when `by` is a list. */
export const GROUP_SEPARATOR = '/';

const EXCLUSIONS = [undefined, 'ineligible', 'ended early', 'missing'] as const;

/** A row with the group that it falls in, which is null without `by` or without the label. */
export interface GroupedRow extends Row {
  group: string | null;
  /** For a measure over stages, this one's place in the order of play. */
  stage: number;
}

/** A match's rows, in the order of ending. */
export interface MatchRows {
  /** A position among the variants that were asked for. */
  variant: number;
  rotation: number;
  rows: GroupedRow[];
}

function rowQuery(checked: CheckedMeasure, variants: readonly string[], window: Window): string {
  const { measure, rows, byStage, endings, whereUses } = checked;
  const attempt = (text: string): string => `TRY${embed(text)}`;
  const number = (text: string): string => `coalesce(TRY_CAST(${attempt(text)} AS DOUBLE), 'nan')`;
  // A hash stands in for a value of any type, of which only sameness matters.
  const identity = (text: string): string => `CASE WHEN lower(${attempt(text)}::VARCHAR) NOT IN ('nan', 'inf', '-inf')
    THEN (hash(${attempt(text)}) >> 11)::DOUBLE ELSE 'nan' END`;
  const keyPart = (text: string): string => `regexp_replace(${attempt(text)}::VARCHAR, '^(-?\\d+)\\.0$', '\\1')`;
  const { statistic, expression, denominator, where = 'true', by, atTurn = 0 } = measure;
  const variantList = `[${variants.map(sqlText).join(', ')}]`;
  // Sorting and fetching a column costs the same however little it says, so those at the end come only when needed.
  const lastColumns = [
    ...(by.length > 0 ? [by.map(keyPart).join(` || '${GROUP_SEPARATOR}' || `)] : []),
    ...(byStage ? ['"#stage"::INTEGER'] : []),
    ...(endings ? ['"#ending"::INTEGER', '"#isOpen"::INTEGER'] : []),
  ];
  const order = [
    'seed, match_id',
    ...(endings ? ['"#ending"'] : []),
    ...(byStage ? ['"#stage"'] : []),
    ...(byStage || by.length > 0 ? ['seat'] : []),
  ];
  // A `where` that is NULL for want of a metric has chosen nothing. For want of a label or a winner, it has.
  return `
    SELECT ${variants.length > 1 ? `list_position(${variantList}, variant) - 1` : '0'},
      match_id, seed::DOUBLE, rotation, open_ended::INTEGER,
      ${statistic.kind === 'distinct' ? identity(expression) : number(expression)}, ${number(denominator ?? '1')},
      CASE WHEN NOT coalesce(${attempt(where)}, ${whereUses.metrics}) THEN 1 WHEN "#turns" < ${atTurn} THEN 2
        WHEN ${attempt(where)} THEN 0 ELSE 3 END,
      ${lastColumns.join(', ')}
    FROM (${rows({ window, endings })}) WHERE variant IN ${variantList} ORDER BY ${order.join(', ')}`;
}

const isInfinite = (value: number): boolean => Math.abs(value) === Infinity;

/**
 * Settles a row that was worked out twice: with a `first_turn` that never came as infinite, and as early as it can be.
 * A finite result of the first, as of `second_tier <= 20`, is certain once the game is over. An infinite one is only
 * a bound.
 */
function settleNever(never: GroupedRow, earliest: GroupedRow, isOpen: boolean): void {
  const { value, denominator } = earliest;
  const isBound = isInfinite(never.value) || isInfinite(never.denominator);
  if (isOpen && !isBound) return;
  Object.assign(earliest, never, { ending: earliest.ending });
  if (!isBound || !Number.isFinite(value + denominator)) return;
  const finite = (own: number): number => (isInfinite(own) ? Math.sign(own) * ENDLESS_TURNS : own);
  Object.assign(earliest, { value: finite(never.value), denominator: finite(never.denominator) });
  Object.assign(never, { value, denominator });
}

function settle({ endings, whereUses }: CheckedMeasure, rows: GroupedRow[], isOpen: boolean): void {
  // Every ending has the same seats and stages.
  const each = endings ? rows.findLastIndex(({ ending }) => ending === 0) + 1 : rows.length;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (endings?.hasNever && Number(row.ending) % 2 === 0) settleNever(row, rows[at + each], isOpen);
    if (!Number.isFinite(row.value + row.denominator)) row.exclusion ??= 'missing';
    // `where: winner_seat >= 0` leaves out capped games on purpose, however they would have ended.
    if (rows[at % each].exclusion === 'ineligible' && !whereUses.length) row.exclusion = 'ineligible';
  }
}

/** Hands over a measure's rows match by match, in the order of seed and then of plan. */
export async function readMatchRows(
  scope: Scope,
  checked: CheckedMeasure,
  variants: readonly string[],
  visit: (match: MatchRows) => void,
): Promise<void> {
  const { endings, byStage, measure, subject } = checked;
  let current: (MatchRows & { isOpen: boolean }) | undefined;
  const finish = (): void => {
    if (!current) return;
    settle(checked, current.rows, current.isOpen);
    visit(current);
    current = undefined;
  };

  await scope.forEachWindow(scope.queries.shape.seats * (endings ? 2 : 1) * (byStage ? 8 : 1), async (window) => {
    const result = await scope.store.connection.run(rowQuery(checked, variants, window)).catch((error: unknown) => {
      throw new InputError(`${subject} cannot be computed: ${complaintOf(error)}`);
    });
    for (const columns of readChunks(result)) {
      const [variant, match, seed, rotation, capped, value, denominator, exclusion, ...last] = columns as number[][];
      const [ending, isOpen] = endings ? last.splice(-2) : [];
      const stage = byStage ? last.pop() : undefined;
      const group = measure.by.length > 0 ? (columns[8] as (string | null)[]) : undefined;
      for (let at = 0; at < match.length; at++) {
        if (current?.rows[0].match !== match[at]) finish();
        current ??= { variant: variant[at], rotation: rotation[at], isOpen: isOpen?.[at] === 1, rows: [] };
        current.rows.push({
          seed: seed[at],
          match: match[at],
          value: value[at],
          denominator: denominator[at],
          exclusion: EXCLUSIONS[exclusion[at]],
          capped: capped[at] === 1,
          ending: ending?.[at] ?? 0,
          group: group ? group[at] : null,
          stage: stage?.[at] ?? 0,
        });
      }
    }
    finish();
  });
}

const isSame = (a: readonly Row[], b: readonly Row[]): boolean =>
  a.length === b.length && a.every((row, at) => row.value === b[at].value && row.denominator === b[at].denominator);

/** Of a match's rows, those that `belongs` picks: as recorded, and then for each ending in which they would differ. */
export function* withDistinctEndings(
  rows: readonly GroupedRow[],
  belongs: (row: GroupedRow) => boolean,
): Generator<Row> {
  const counted: Row[][] = [];
  for (const row of rows) {
    counted[row.ending ?? 0] ??= [];
    if (!row.exclusion && belongs(row)) counted[row.ending ?? 0].push(row);
  }
  const distinct: Row[][] = [];
  for (const own of counted) if (own && !distinct.some((other) => isSame(own, other))) distinct.push(own);

  const absent: Row = { ...rows[0], value: 0, denominator: 1, exclusion: 'absent' };
  const couldCount = distinct.some((own) => own.length > distinct[0].length);
  const recorded = rows.filter((row) => !row.ending && belongs(row));
  if (recorded.length === 0 && distinct.length > 1) yield absent;
  for (const row of recorded) yield couldCount && row.exclusion === 'missing' ? { ...row, exclusion: 'unknown' } : row;
  for (let ending = 1; ending < distinct.length; ending++) {
    for (const row of distinct[ending].length > 0 ? distinct[ending] : [absent]) yield { ...row, ending };
  }
}
