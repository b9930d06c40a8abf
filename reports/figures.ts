import type { Figure, GateResult } from '../analysis/results.ts';

// How figures are spelled, alike in every kind of report.

const UNKNOWN = '?';

/** By number of decimals. Making a format takes fifty times as long as using it. */
const formats: Intl.NumberFormat[] = [];

export function formatNumber(value: number, digits = 3): string {
  if (value !== 0 && Math.abs(value) < 1e-4) return value.toExponential(digits - 1);
  const wholeDigits = Math.floor(Math.log10(Math.abs(value) || 1)) + 1;
  const decimals = Math.min(20, Math.max(wholeDigits < 4 ? 1 : 0, digits - wholeDigits));
  formats[decimals] ??= new Intl.NumberFormat('en-US', { maximumFractionDigits: decimals });
  return formats[decimals].format(value + 0);
}

export type Unit = Pick<GateResult, 'statistic' | 'change'>;

/** Whether a statistic's values are shares, which are spelled as percentages. */
export const isShare = (statistic: string): boolean =>
  ['share', 'win_rate', 'pick_rate', 'meta_share'].includes(statistic);

/** Whether values in this unit are spelled in hundredths: as percentages, or in points. */
export const isPercent = ({ statistic, change }: Unit): boolean =>
  isShare(statistic) || statistic === 'lift' || change === 'relative';

/** A value in the unit of its statistic: shares as percentages, their changes in points, and changes with a sign. */
export function formatAmount({ statistic, change }: Unit, value: number | null, digits = 3): string {
  if (value === null) return UNKNOWN;
  if (statistic === 'lift') return formatAmount({ statistic: 'share', change: 'absolute' }, value, digits);
  const sign = change && value > 0 ? '+' : '';
  if (!isShare(statistic) && change !== 'relative') return sign + formatNumber(value, digits);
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

export const capitalised = (sentence: string): string => sentence.charAt(0).toUpperCase() + sentence.slice(1);

/** "2026-03-01 14:05 UTC", whatever the reader's locale. */
export function formatTime(iso: string): string {
  return `${iso.slice(0, 16).replace('T', ' ')} UTC`;
}
