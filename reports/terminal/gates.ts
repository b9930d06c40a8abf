import type { GateResult } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import {
  formatAmount,
  formatFlipRisk,
  formatGames,
  formatInterval,
  formatName,
  formatThreshold,
  formatValue,
} from '../figures.ts';
import { type Style, wrap } from './style.ts';
import { formatTable } from './table.ts';
import { verdictCell } from './verdict.ts';

const MOST_SEEDS_SHOWN = 10;
/** From this chance of another verdict on, a gate's verdict is marked as shaky. */
const SHAKY = 0.1;

/** What a change is between, and what the gate said of the baseline if that was something else. */
function comparisonRemarks(gate: GateResult): string[] {
  const { statistic, versus, from = null, to = null, baseline, verdict } = gate;
  const [before, after] = [from, to].map((value) => formatAmount({ statistic }, value));
  const hasChanged = baseline !== undefined && baseline.verdict !== verdict;
  return [
    ...(versus !== undefined && from !== null ? [`From ${before} in ${versus} to ${after}.`] : []),
    ...(hasChanged
      ? [`In the baseline: ${baseline.verdict}, at ${formatValue({ ...gate, ...baseline, bound: undefined })}.`]
      : []),
  ];
}

function gateRemarks(gate: GateResult): string[] {
  const { notes, seeds, blocking, verdict, flip_risk, seeds_needed } = gate;
  const isShaky = verdict !== 'inconclusive' && (flip_risk ?? 0) >= SHAKY;
  const named = `${seeds.slice(0, MOST_SEEDS_SHOWN).join(', ')}${seeds.length > MOST_SEEDS_SHOWN ? ', …' : ''}`;
  return [
    ...(blocking || verdict === 'pass' ? [] : ['Not blocking.']),
    ...comparisonRemarks(gate),
    ...(isShaky && seeds_needed ? [`About ${counted(seeds_needed, 'seed')} would make it sure.`] : []),
    ...notes,
    ...(seeds.length > 0 ? [`${seeds.length === 1 ? 'Seed' : 'Seeds'}: ${named}`] : []),
  ];
}

export function gateTable(gates: readonly GateResult[], style: Style): string[] {
  if (gates.length === 0) return [];
  const showVariant = gates.some(({ variant, matchups }) => variant !== 'base' && !matchups);
  const [titles, ...lines] = formatTable(
    [
      { title: 'verdict' },
      { title: 'gate' },
      ...(showVariant ? [{ title: 'variant' }] : []),
      { title: 'value', right: true },
      { title: 'needs' },
      { title: gates.every(({ confidence }) => confidence === undefined) ? '95% interval' : 'interval' },
      { title: 'games', right: true },
      { title: 'flip risk', right: true },
    ],
    gates.map((gate) => [
      verdictCell(gate.verdict, style),
      formatName(gate),
      ...(showVariant ? [gate.variant] : []),
      { text: formatValue(gate), paint: style.colors.bold },
      formatThreshold(gate),
      formatInterval(gate),
      formatGames(gate),
      { text: formatFlipRisk(gate), paint: (gate.flip_risk ?? 0) >= SHAKY ? style.colors.yellow : style.colors.dim },
    ]),
    style,
  );
  const remarks = (gate: GateResult): string[] => {
    const text = gateRemarks(gate).join(' ');
    return text ? wrap(text, 4, style).map(style.colors.dim) : [];
  };
  return [titles, ...gates.flatMap((gate, index) => [lines[index], ...remarks(gate)])];
}
