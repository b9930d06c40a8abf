import { listed } from '../../analysis/findings/phrases.ts';
import { groupBy } from '../../analysis/group-by.ts';
import type { BatchResult, GateResult } from '../../analysis/results.ts';
import type { StudyPoint } from '../../analysis/studies/points.ts';
import { counted } from '../../analysis/wording.ts';
import type { Cell, Column, RichCell, TableBlock, TextBlock } from '../blocks.ts';
import { formatName, formatThreshold, formatValue } from '../figures.ts';
import { groupsByUrgency } from './gates.ts';
import { present, text } from './parts.ts';

// What the studies that explore have in common: every gate in every variant, and where all of them hold.

const MOST_GATES = 24;
const MOST_VARIANTS = 32;
const MOST_NAMED = 4;
const MOST_NOTES = 12;
const BEST_FIRST = ['pass', 'inconclusive', 'fail'];

export const isExploring = ({ blocking }: GateResult): boolean => !blocking;

export const valueCell = (result: GateResult): RichCell => ({
  text: formatValue(result),
  verdict: result.verdict,
  sort: result.value,
});

/** The gates that explore, each with its results in every variant. Where there are too many, those that fail come first. */
export function exploredGates({ gates }: BatchResult): GateResult[][] {
  const exploring = gates.filter(isExploring);
  const inOrder = [...groupBy(exploring, formatName).values()];
  return inOrder.length > MOST_GATES ? groupsByUrgency(exploring, formatName) : inOrder;
}

/** The results that a grid has room for. */
export const inGrid = (result: BatchResult): Set<GateResult> =>
  new Set(exploredGates(result).slice(0, MOST_GATES).flat());

function optionalGates({ gates, required_gates: required = [] }: BatchResult): string[] {
  return [...new Set(gates.filter(isExploring).map(({ name }) => name))].filter((name) => !required.includes(name));
}

/** What holds at a point that passes. Undefined when no gate has to. */
export function allGates(result: BatchResult): string | undefined {
  if (!result.required_gates?.length) return undefined;
  return optionalGates(result).length > 0 ? 'all required gates' : 'all gates';
}

function overallCell({ verdict, errored }: StudyPoint): Cell {
  if (errored) return { text: `${errored.toLocaleString('en-US')} errored`, verdict: 'error', sort: 3 };
  return { text: verdict, verdict, sort: BEST_FIRST.indexOf(verdict) };
}

/** Variants down and gates across. Among many variants, those nearest to passing come first. */
export function variantGrid(
  result: BatchResult,
  points: readonly StudyPoint[],
  heads: readonly Column[],
  namesOf: (point: StudyPoint) => Cell[],
): TableBlock {
  const gates = exploredGates(result).slice(0, MOST_GATES);
  const byVariant = gates.map((own) => new Map(own.map((one) => [one.variant, one])));
  const overall = allGates(result) ?? (points.some(({ errored }) => errored) ? 'errors' : undefined);
  const misses = ({ variant }: StudyPoint): number =>
    byVariant.filter((own) => own.get(variant)?.verdict !== 'pass').length;
  const rank = ({ verdict }: StudyPoint): number => BEST_FIRST.indexOf(verdict);
  const ordered =
    points.length > MOST_VARIANTS ? points.toSorted((a, b) => rank(a) - rank(b) || misses(a) - misses(b)) : points;
  const rows = ordered.map((point, index) => {
    const results = byVariant.map((own) => own.get(point.variant));
    const last = overall === 'errors' && !point.errored ? '' : overallCell(point);
    return {
      cells: [...namesOf(point), ...results.map((one) => (one ? valueCell(one) : '')), ...(overall ? [last] : [])],
      minor: index >= MOST_VARIANTS,
    };
  });
  return {
    kind: 'table',
    title: 'Gates in each variant',
    columns: present([
      ...heads,
      ...gates.map(([first]) => ({ title: formatName(first), aside: formatThreshold(first) })),
      overall && { title: overall },
    ]),
    rows,
    more: `${counted(points.length - MOST_VARIANTS, 'more variant')}, no nearer to passing`,
    sortable: true,
    grid: heads.length,
  };
}

/** Each gate's first note, and the variants that have it. A variant's own counts would only repeat it. */
function sharedNotes(results: readonly GateResult[]): string[] {
  const noted = results.filter(({ notes }) => notes.length > 0);
  const alike = groupBy(noted, (result) => `${formatName(result)}\n${result.notes[0].replace(/[\d,.]*\d/g, '')}`);
  return [...alike.values()].map(([first, ...others]) => {
    const variants = others.map(({ variant }) => variant);
    const more = variants.length > MOST_NAMED ? ` and ${variants.length - MOST_NAMED} more` : '';
    const likewise = others.length > 0 ? ` Likewise in ${variants.slice(0, MOST_NAMED).join('; ')}${more}.` : '';
    return `${formatName(first)}, in ${first.variant}: ${first.notes.join(' ')}${likewise}`;
  });
}

/** What a reader of the grid must know. */
export function gridNotes(result: BatchResult, points: readonly StudyPoint[]): TextBlock | undefined {
  const gates = exploredGates(result);
  const notes = sharedNotes(gates.slice(0, MOST_GATES).flat());
  const optional = optionalGates(result).map((name) => `"${name}"`);
  const errored = points.filter((point) => point.errored).map((point) => `${point.variant} (${point.errored})`);
  return text(
    [
      gates.length > MOST_GATES &&
        `Of ${gates.length} gates and groups, these are the first ${MOST_GATES}, those that fail first. The rest are under Gates.`,
      errored.length > 0 &&
        `Matches crashed or hung in ${listed(errored, MOST_NAMED)}. The figures there are of the games that finished, and no such variant passes.`,
      allGates(result) &&
        optional.length > 0 &&
        `A gate with blocking: false is not required: ${listed(optional, MOST_NAMED)}.`,
      ...notes.slice(0, MOST_NOTES),
      notes.length > MOST_NOTES && `Under Gates: ${counted(notes.length - MOST_NOTES, 'more note')}.`,
    ],
    'quiet',
  );
}

/** Names a variant that more seeds might let pass. */
export function hopeIn(points: readonly StudyPoint[]): string {
  const undecided = points.find(({ verdict, errored }) => verdict === 'inconclusive' && !errored);
  return undecided ? ` In ${undecided.variant} none fails, but one is inconclusive.` : '';
}
