import type { BatchResult, Figure, GateResult } from '../analysis/results.ts';
import { counted } from '../analysis/wording.ts';

// How figures are spelled, alike in every kind of report.

const UNKNOWN = '?';

export function formatNumber(value: number, digits = 3): string {
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(digits - 1);
  const wholeDigits = Math.floor(Math.log10(Math.abs(value) || 1)) + 1;
  const decimals = Math.min(20, Math.max(wholeDigits < 4 ? 1 : 0, digits - wholeDigits));
  return (value + 0).toLocaleString('en-US', { maximumFractionDigits: decimals });
}

type Unit = Pick<GateResult, 'statistic' | 'change'>;

/** A value in the unit of its statistic: shares as percentages, their changes in points, and changes with a sign. */
export function formatAmount({ statistic, change }: Unit, value: number | null, digits = 3): string {
  if (value === null) return UNKNOWN;
  const sign = change && value > 0 ? '+' : '';
  if (statistic !== 'share' && change !== 'relative') return sign + formatNumber(value, digits);
  return `${sign}${formatNumber(value * 100, digits)}${change === 'absolute' ? ' pts' : '%'}`;
}

/** An estimated chance, which is never shown as a certainty. */
export function formatFlipRisk({ flip_risk: risk }: Pick<GateResult, 'flip_risk'>): string {
  if (risk === undefined || risk === null) return '–';
  if (risk < 0.01) return '<1%';
  return risk > 0.99 ? '>99%' : `${Math.round(risk * 100)}%`;
}

/** The value, with as many digits as it takes not to look like a threshold that it misses. */
export function formatValue(figure: Unit & Pick<GateResult, 'value' | 'bound' | 'at_least' | 'at_most'>): string {
  const { value, bound, at_least, at_most } = figure;
  if (value === null) return '–';
  const missed = [at_least, at_most].filter(
    (limit) => limit !== undefined && Math.abs(limit - value) > 1e-9,
  ) as number[];
  let digits = 3;
  const looksLike = (limit: number): boolean =>
    formatAmount(figure, limit, digits) === formatAmount(figure, value, digits);
  while (digits < 10 && missed.some(looksLike)) digits++;
  return `${bound ? { lower: '≥ ', upper: '≤ ' }[bound] : ''}${formatAmount(figure, value, digits)}`;
}

export function formatInterval(figure: Unit & Pick<Figure, 'interval'>): string {
  const [low, high] = figure.interval;
  return low === null && high === null ? '–' : `${formatAmount(figure, low)} to ${formatAmount(figure, high)}`;
}

export function formatThreshold(gate: Unit & Pick<GateResult, 'at_least' | 'at_most'>): string {
  const [low, high] = [gate.at_least, gate.at_most].map((limit) =>
    limit === undefined ? '' : formatAmount(gate, limit, 10),
  );
  if (low && high) return `${low} to ${high}`;
  return low ? `≥ ${low}` : high && `≤ ${high}`;
}

export function formatGames({ games, excluded }: Figure): string {
  const used = games.toLocaleString('en-US');
  return excluded > 0 ? `${used} of ${(games + excluded).toLocaleString('en-US')}` : used;
}

export function formatName({ name, group }: Pick<Figure, 'name' | 'group'>): string {
  return group === undefined ? name : `${name} [${group}]`;
}

/** The batch's verdict, in a sentence. */
export function verdictSentence({ gates, games, partial }: BatchResult): string {
  if (games.errored > 0) {
    return `${games.errored.toLocaleString('en-US')} of ${counted(games.planned, 'match', 'matches')} crashed or hung.`;
  }
  const blocking = gates.filter((gate) => gate.blocking);
  const count = (verdict: string): number => blocking.filter((gate) => gate.verdict === verdict).length;
  const [failed, undecided] = [count('fail'), count('inconclusive')];
  const ofAll = `of ${counted(blocking.length, blocking.length < gates.length ? 'blocking gate' : 'gate')}`;
  const isUndecided = `${undecided === 1 ? 'is' : 'are'} inconclusive`;
  if (failed > 0) return `${failed} ${ofAll} failed${undecided > 0 ? `, and ${undecided} ${isUndecided}` : ''}.`;
  if (partial)
    return `The batch is partial: ${games.played.toLocaleString('en-US')} of ${counted(games.planned, 'game')} were played.`;
  if (undecided > 0) return `No gate failed, but ${undecided} ${ofAll} ${isUndecided}.`;
  if (blocking.length === 0) return gates.length === 0 ? 'There are no gates to judge.' : 'No gate is blocking.';
  return `${blocking.length} ${ofAll} passed.`;
}
