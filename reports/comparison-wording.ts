import type { Comparison, Differences } from '../analysis/compare/results.ts';
import { counted } from '../analysis/wording.ts';

const MOST_KNOBS = 100;

/** Each knob or setting that differs, with its two values. */
export function differenceRows({ knobs, settings }: Differences): [name: string, from: string, to: string][] {
  const rows = knobs.map(({ knob, variant, from, to }): [string, string, string] => [
    variant === undefined ? knob : `${knob} (in ${variant})`,
    String(from ?? '–'),
    String(to ?? '–'),
  ]);
  if (rows.length > MOST_KNOBS) rows.splice(MOST_KNOBS, Infinity, [`… and ${rows.length - MOST_KNOBS} more`, '', '']);
  return [...rows, ...settings.map(({ setting, from, to }): [string, string, string] => [setting, from, to])];
}

export function comparisonSentence({ gates, metrics }: Comparison): string {
  const all = [...gates, ...metrics];
  return `${all.filter(({ moved }) => moved).length || 'None'} of ${counted(all.length, 'figure')} moved by more than chance.`;
}
