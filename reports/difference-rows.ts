import type { Differences } from '../analysis/compare/results.ts';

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
