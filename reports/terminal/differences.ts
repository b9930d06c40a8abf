import type { BaselineResult, Blame, Differences } from '../../analysis/compare/results.ts';
import { counted } from '../../analysis/wording.ts';
import { formatName, formatValue } from '../figures.ts';
import { plain, type Style, wrap } from './style.ts';
import { formatTable, type TableCell } from './table.ts';
import { verdictCell } from './verdict.ts';

const MOST_KNOBS_SHOWN = 40;

/** The knobs and other settings that differ, one to a line. */
export function formatDifferences({ knobs, settings }: Differences, titles: [string, string], style: Style): string[] {
  if (knobs.length + settings.length === 0) return ['No knob or setting differs.'];
  const rows = [
    ...knobs
      .slice(0, MOST_KNOBS_SHOWN)
      .map(({ knob, variant, from, to }): TableCell[] => [
        variant === undefined ? knob : `${knob} (in ${variant})`,
        String(from ?? '–'),
        { text: String(to ?? '–'), paint: style.colors.bold },
      ]),
    ...settings.map(({ setting, from, to }) => [setting, from, to]),
  ];
  const more = knobs.length - MOST_KNOBS_SHOWN;
  return [
    ...formatTable([{ title: 'differs' }, ...titles.map((title) => ({ title }))], rows, style),
    ...(more > 0 ? [`… and ${counted(more, 'more knob')}, in --json.`] : []),
    ...(knobs.length === 0 ? ['No knob differs.'] : []),
  ];
}

function formatBlame({ trials, message }: Blame, style: Style): string[] {
  const rows = trials.flatMap(({ reverted, gates, error }): TableCell[][] => {
    const name = reverted.length === 1 ? reverted[0] : `all ${reverted.length}`;
    if (error) return [[name, verdictCell('error', style), error, '']];
    return gates.map((gate, index) => [
      index === 0 ? name : '',
      verdictCell(gate.verdict, style),
      `${formatName(gate)}${gate.variant === 'base' ? '' : ` (in ${gate.variant})`}`,
      formatValue(gate),
    ]);
  });
  const columns = [{ title: 'put back' }, { title: 'verdict' }, { title: 'gate' }, { title: 'value', right: true }];
  return [
    '',
    ...(rows.length > 0 ? formatTable(columns, rows, style) : []),
    ...wrap(message, 0, style).map(style.colors.bold),
  ];
}

/** What differs from the baseline: in full once a gate has turned, and otherwise in a line. */
export function formatBaseline(baseline: BaselineResult, style: Style): string[] {
  const { file, knobs, settings, turned, blame } = baseline;
  if (turned.length === 0) {
    const names = [...new Set([...knobs.map(({ knob }) => knob), ...settings.map(({ setting }) => setting)])];
    const listed = `${names.slice(0, 5).join(', ')}${names.length > 5 ? ` and ${names.length - 5} more` : ''}`;
    const differing = names.length > 0 ? `It differs in ${listed}.` : 'No knob or setting differs.';
    return wrap(`No gate has turned since ${file}. ${differing}`, 0, style);
  }
  const hint =
    knobs.length > 0 ? [style.colors.dim('--blame puts each knob back in turn, to find the one that did it.')] : [];
  return [
    style.colors.bold(`${counted(turned.length, 'gate has', 'gates have')} turned since ${plain(file)}`),
    ...formatDifferences(baseline, ['baseline', 'now'], style),
    ...(blame ? formatBlame(blame, style) : hint),
  ];
}
