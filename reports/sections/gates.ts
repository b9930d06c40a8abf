import { groupBy } from '../../analysis/group-by.ts';
import type { GateResult } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import { POOL } from '../../batch/experiment/study.ts';
import type { Gate, GateRow, Section } from '../blocks.ts';
import {
  formatAmount,
  formatFlipRisk,
  formatGames,
  formatInterval,
  formatName,
  formatNumber,
  formatThreshold,
  formatValue,
  isShare,
} from '../figures.ts';
import { briefList, present, section } from './parts.ts';

/** From this chance of another verdict on, a gate's verdict is marked as shaky. */
const SHAKY = 0.1;
/** With no more rows than this, all are shown. A gate with no more keeps its rows in their own order. */
const ROWS_IN_FULL = 16;
/** The rows of one gate that are shown, when more do not pass. */
const MOST_OFFENDERS = 12;
const VERBS = {
  fail: ['fails', 'fail'],
  inconclusive: ['is inconclusive', 'are inconclusive'],
  pass: ['passes', 'pass'],
};

/** Lower for what needs a look sooner. */
export function urgencyOf({ verdict, blocking }: GateResult): number {
  return verdict === 'pass' ? 4 : Number(verdict === 'inconclusive') + (blocking ? 0 : 2);
}

/** How far a value lies outside its thresholds. Negative inside them. */
function shortfall({ value, at_least = -Infinity, at_most = Infinity }: GateResult): number {
  return value === null ? 0 : Math.max(at_least - value, value - at_most, -Number.MAX_VALUE);
}

export const worstFirst = (results: readonly GateResult[]): GateResult[] =>
  results.toSorted((a, b) => urgencyOf(a) - urgencyOf(b) || shortfall(b) - shortfall(a));

/** Results grouped by a key, with the group that holds the worst first. */
export function groupsByUrgency(results: readonly GateResult[], keyOf: (result: GateResult) => string): GateResult[][] {
  const worstOf = (own: GateResult[]): number => own.reduce((worst, result) => Math.min(worst, urgencyOf(result)), 4);
  return [...groupBy(results, keyOf).values()].sort((a, b) => worstOf(a) - worstOf(b));
}

export const namesVariants = (results: readonly GateResult[]): boolean =>
  results.some(({ variant }) => variant !== 'base' && variant !== POOL);

function notesOf(gate: GateResult): string[] {
  const { statistic, versus, from = null, to = null, baseline, verdict, flip_risk, seeds_needed } = gate;
  const [before, after] = [from, to].map((value) => formatAmount({ statistic }, value));
  const isShaky = verdict !== 'inconclusive' && (flip_risk ?? 0) >= SHAKY;
  return present([
    versus !== undefined && from !== null && `From ${before} in ${versus} to ${after}.`,
    baseline &&
      baseline.verdict !== verdict &&
      `In the baseline: ${baseline.verdict}, at ${formatValue({ ...gate, ...baseline, bound: undefined })}.`,
    isShaky && seeds_needed && `About ${counted(seeds_needed, 'seed')} would make it sure.`,
    ...gate.notes,
  ]);
}

function definitionOf({ statistic, expression, where, versus }: GateResult, by = ''): string[] {
  const [grouped, against] = [by && `by ${by}`, versus === undefined ? '' : `against ${versus}`];
  const start = [`${versus === undefined ? '' : 'change in '}${statistic} of`, expression];
  return where ? [...start, `${grouped} where`.trim(), where, against] : [...start, `${grouped} ${against}`.trim()];
}

/** The results that a short output can do without: what passes among many, and the least of many offenders. */
function minorResults(gates: readonly GateResult[][]): Set<GateResult> {
  const all = gates.flat();
  if (all.length <= ROWS_IN_FULL) return new Set();
  const hasOffender = all.some(({ verdict }) => verdict !== 'pass');
  return new Set(
    gates.flatMap((own) => {
      const hidesPasses = hasOffender || own.length > MOST_OFFENDERS;
      return worstFirst(own).filter(({ verdict }, rank) => (verdict === 'pass' ? hidesPasses : rank >= MOST_OFFENDERS));
    }),
  );
}

/** Such as: 3 more fail: "a". 65 pass: "a", "b" and "c". */
function describeMinor(results: readonly GateResult[], minor: ReadonlySet<GateResult>): string[] {
  return Object.entries(VERBS).flatMap(([verdict, [one, many]]) => {
    const all = results.filter((result) => result.verdict === verdict);
    const own = all.filter((result) => minor.has(result));
    if (own.length === 0) return [];
    const names = briefList([...new Set(own.map(({ name }) => `"${name}"`))], 'other gate');
    return `${formatNumber(own.length)}${own.length < all.length ? ' more' : ''} ${own.length === 1 ? one : many}: ${names}`;
  });
}

export interface GateOptions {
  /** Whether another section shows a result already. */
  isShown?: (result: GateResult) => boolean;
  /** By gate, what its groups are, such as `seat`. */
  groupings?: ReadonlyMap<string, string>;
}

export function gatesSection(results: readonly GateResult[], { isShown, groupings }: GateOptions): Section | undefined {
  const showVariant = namesVariants(results);
  const positions = new Map(results.map((result, position) => [result, position]));
  const unshown = results.filter((result) => !isShown?.(result));
  const minor = minorResults(groupsByUrgency(unshown, ({ name }) => name));
  const rowOf = (result: GateResult): GateRow => {
    const { name, variant, group, verdict, blocking, value, interval, at_least, at_most } = result;
    const limits = [at_least, at_most].flatMap((limit) => (limit === undefined ? [] : formatAmount(result, limit, 6)));
    const seat = groupings?.get(name) === 'seat' ? 'seat ' : '';
    return {
      position: positions.get(result) as number,
      name: formatName(result),
      variant,
      group,
      label: present([showVariant && variant !== POOL && variant, group !== undefined && seat + group]).join(' · '),
      verdict,
      blocking,
      value: formatValue(result),
      needs: formatThreshold(result),
      interval: formatInterval(result),
      games: formatGames(result),
      flipRisk: formatFlipRisk(result),
      shaky: (result.flip_risk ?? 0) >= SHAKY,
      notes: notesOf(result),
      seeds: result.seeds,
      gauge: { value, interval, atLeast: at_least, atMost: at_most, limits },
      minor: minor.has(result) || isShown?.(result),
    };
  };
  const gates = groupsByUrgency(results, ({ name }) => name).map((own): Gate => {
    const [first] = own;
    return {
      name: first.name,
      definition: definitionOf(first, groupings?.get(first.name)),
      intervalTitle: `${formatNumber((first.confidence ?? 0.95) * 100)}% interval`,
      isShare: isShare(first.statistic) && first.versus === undefined,
      rows: (own.length > ROWS_IN_FULL ? worstFirst(own) : own).map(rowOf),
    };
  });
  const elsewhere = results.length - unshown.length;
  const more = present([
    ...describeMinor(unshown, minor),
    elsewhere > 0 && `More on the ${counted(elsewhere, 'result')} above: games, flip risk and seeds`,
  ]).join('. ');
  return section({ id: 'gates', title: 'Gates', link: 'Gates' }, [
    gates.length > 0 && { kind: 'gate', gates, namesVariants: showVariant, more },
  ]);
}
