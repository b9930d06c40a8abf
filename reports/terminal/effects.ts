import { groupBy } from '../../analysis/findings/evidence.ts';
import type { Effect } from '../../analysis/studies/results.ts';
import { formatInterval, formatName, formatValue } from '../figures.ts';
import { strips } from './strip.ts';
import { type Style, wrap } from './style.ts';
import { formatTable, type TableCell } from './table.ts';

/** Beyond this many interactions on a gate, only the clear ones are listed. */
const MOST_INTERACTIONS = 3;

const gateOf = ({ gate, group }: Effect): string => formatName({ name: gate, group });

function listed(effects: readonly Effect[]): Effect[] {
  const isCrowded = effects.filter(({ kind }) => kind === 'interaction').length > MOST_INTERACTIONS;
  return effects.filter(({ kind, clear }) => kind === 'main' || clear || !isCrowded);
}

function rowsOf(effects: readonly Effect[], { colors }: Style): TableCell[][] {
  const drawn = strips(effects, [0]);
  return effects.map((effect, index) => {
    const change = { ...effect, change: 'absolute' as const };
    return [
      index === 0 ? gateOf(effect) : '',
      effect.lever,
      { text: formatValue(change), paint: effect.clear ? colors.bold : colors.dim },
      formatInterval(change),
      { text: drawn[index], paint: effect.clear ? colors.cyan : colors.dim },
    ];
  });
}

export function formatEffects(effects: readonly Effect[], style: Style): string[] {
  if (effects.length === 0) return [];
  const gates = [...groupBy(effects, gateOf).values()].map(listed);
  const [titles, ...lines] = formatTable(
    [{ title: 'gate' }, { title: 'lever' }, { title: 'effect', right: true }, { title: '95% interval' }, { title: '' }],
    gates.flatMap((own) => rowsOf(own, style)),
    style,
  );
  const aside = (text: string, indent: number): string[] => wrap(text, indent, style).map(style.colors.dim);
  const body = gates.flatMap((own) => [
    ...lines.splice(0, own.length),
    ...[...new Set(own.flatMap(({ notes }) => notes))].flatMap((note) => aside(note, 4)),
  ]);
  const legend = [
    'An effect is on less off, over the same seeds.',
    ...(effects.some(({ kind }) => kind === 'interaction') ? ['a*b is how much more a does when b is on.'] : []),
    ...(gates.flat().length < effects.length ? ['Interactions that may be zero are left out.'] : []),
  ];
  return [titles, ...body, ...aside(legend.join(' '), 0)];
}
