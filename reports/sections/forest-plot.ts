import { counted } from '../../analysis/wording.ts';
import type { ChartBlock, ForestPanel, Minor, Row } from '../blocks.ts';
import { formatInterval, formatValue, isPercent, type Unit } from '../figures.ts';
import { columns, intervalCells, type Plotted } from './parts.ts';

/** A change, whose interval is `clear` if it leaves out zero. */
export interface Estimate extends Plotted, Minor {
  label: string;
  clear: boolean;
  bound?: 'lower' | 'upper';
  /** More for its tooltip. */
  detail?: string;
}

/** Estimates that share an axis. */
export interface Panel {
  title: string;
  /** What the axis is. */
  note: string;
  unit: Unit;
  estimates: Estimate[];
  notes?: string[];
}

const MOST_PANELS = 24;
const MOST_ROWS = 30;

const isClear = ({ estimates }: Panel): boolean => estimates.some(({ clear }) => clear);

/** Marks all but `most` as minor, keeping first what is clear and then what is large. */
function withinRoom(estimates: readonly Estimate[], most: number): Estimate[] {
  const size = ({ value }: Estimate): number => Math.abs(value ?? 0);
  const ranked = estimates
    .filter(({ minor }) => !minor)
    .sort((a, b) => Number(b.clear) - Number(a.clear) || size(b) - size(a));
  const kept = new Set(ranked.slice(0, most));
  return estimates.map((estimate) => ({ ...estimate, minor: !kept.has(estimate) }));
}

function describeMinor(estimates: readonly Estimate[]): string {
  const minor = estimates.filter((estimate) => estimate.minor);
  const clear = minor.filter((estimate) => estimate.clear).length;
  return `${minor.length.toLocaleString('en-US')} more, ${clear > 0 ? `${clear.toLocaleString('en-US')} of them beyond` : 'which may be'} chance`;
}

function drawn({ title, note, unit, estimates, notes = [] }: Panel): ForestPanel {
  const rows = estimates
    .filter(({ minor }) => !minor)
    .map(({ label, value, interval, clear, bound, detail }) => {
      const figure = formatValue({ ...unit, value, bound });
      const tip = [label, `${figure} (${formatInterval({ ...unit, interval })})`, ...(detail ? [detail] : [])];
      return { label, value, interval, clear, figure, tip: tip.join('\n') };
    });
  const left = rows.length < estimates.length ? [`Not drawn: ${describeMinor(estimates)}.`] : [];
  return { title, note, isShare: isPercent(unit), rows, notes: [...notes, ...left] };
}

function tabled({ title, unit, estimates, notes = [] }: Panel): Row[] {
  const shown = estimates.filter(({ minor }) => !minor);
  const spell = ({ interval }: Estimate): string => formatInterval({ ...unit, interval });
  const intervals = intervalCells(estimates, [0], spell);
  return estimates.map((estimate, index): Row => {
    const { label, value, bound, clear, minor } = estimate;
    const figure = { text: formatValue({ ...unit, value, bound }), tone: clear ? 'strong' : 'quiet' } as const;
    return {
      cells: [minor || estimate === shown[0] ? title : '', label, figure, intervals[index]],
      name: title,
      note: estimate === (shown.at(-1) ?? estimates.at(-1)) ? notes.join(' ') : undefined,
      minor,
    };
  });
}

/**
 * A forest plot: changes with their intervals, on both sides of zero. Where there are too many to show, the clear ones stay.
 * @param titles Of the table that stands for it in text: for the panels, the labels and the values.
 */
export function forestPlot(all: readonly Panel[], titles?: [panel: string, label: string, value: string]): ChartBlock {
  const given = all.filter(({ estimates }) => estimates.length > 0);
  const ordered =
    given.length > MOST_PANELS ? given.toSorted((a, b) => Number(isClear(b)) - Number(isClear(a))) : given;
  const panels = ordered.map((panel, index) => ({
    ...panel,
    estimates: withinRoom(panel.estimates, index < MOST_PANELS ? MOST_ROWS : 0),
  }));
  const shown = panels.slice(0, MOST_PANELS).map(drawn);
  const rest = panels.slice(MOST_PANELS);
  if (rest.length > 0) {
    const clear = rest.filter(isClear).length || 'none';
    shown.at(-1)?.notes.push(`Not drawn: ${counted(rest.length, 'more plot')}, ${clear} with a clear change.`);
  }
  const chart = { type: 'forest', panels: shown } as const;
  if (!titles) return { kind: 'chart', chart, tables: [] };
  const [panel, label, value] = titles;
  const table = {
    kind: 'table',
    title: value,
    columns: columns(panel, label, `${value}:`, '95% interval'),
    rows: panels.flatMap(tabled),
    more: describeMinor(panels.flatMap(({ estimates }) => estimates)),
  } as const;
  return { kind: 'chart', chart, tables: [table] };
}

const UNCLEAR_SHOWN = 2;
const MOST_UNCLEAR_KEPT = 1_500;

/** A forest plot of a few clear effects among hundreds. Of the rest it shows the nearest to clear, and keeps as many as fit. */
export function rankedEffects(
  all: readonly Panel[],
  titles: [panel: string, label: string, value: string],
): ChartBlock {
  const room = Math.max(UNCLEAR_SHOWN, Math.floor(MOST_UNCLEAR_KEPT / all.length));
  const sureness = ({ value, interval: [low, high] }: Estimate): number =>
    value === null ? -1 : Math.abs(value) / (Number(high) - Number(low));
  const panels = all.map((panel): Panel => {
    const unclear = panel.estimates.filter(({ clear }) => !clear).sort((a, b) => sureness(b) - sureness(a));
    const clear = panel.estimates.filter((own) => own.clear).sort((a, b) => Number(b.value) - Number(a.value));
    const kept = unclear.slice(0, room).map((own, rank) => ({
      ...own,
      label: `${own.label} (may be luck)`,
      minor: clear.length + rank >= UNCLEAR_SHOWN && panel.estimates.length > 2 * UNCLEAR_SHOWN,
    }));
    const notes =
      unclear.length > room
        ? [`The ${(unclear.length - room).toLocaleString('en-US')} least sure are only in --json.`]
        : [];
    return { ...panel, estimates: [...clear, ...kept], notes };
  });
  return forestPlot(panels, titles);
}
