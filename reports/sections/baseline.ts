import type { BaselineResult, Blame, Differences } from '../../analysis/compare/results.ts';
import { listed } from '../../analysis/findings/phrases.ts';
import { counted } from '../../analysis/wording.ts';
import type { Row, Section, TableBlock } from '../blocks.ts';
import { formatName, formatValue } from '../figures.ts';
import { columns, section, text } from './parts.ts';

const MOST_KNOBS = 40;
const MOST_FILES_NAMED = 8;
const MOST_TURNED_NAMED = 10;

/** The settings and knobs that differ. Settings come first, since there are few and each may explain everything. */
export function differenceTable({ knobs, settings }: Differences, titles: [string, string]): TableBlock | undefined {
  if (knobs.length + settings.length === 0) return undefined;
  const row = (name: string, from: unknown, to: unknown, minor?: boolean): Row => ({
    cells: [{ text: name, tone: 'code' }, String(from ?? '–'), { text: String(to ?? '–'), tone: 'strong' }],
    minor,
  });
  return {
    kind: 'table',
    title: 'Differences',
    columns: ['differs', ...titles].map((title) => ({ title })),
    rows: [
      ...settings.map(({ setting, from, to }) => row(setting, from, to)),
      ...knobs.map(({ knob, variant, from, to }, index) =>
        row(variant === undefined ? knob : `${knob} (in ${variant})`, from, to, index >= MOST_KNOBS),
      ),
    ],
    more: counted(knobs.length - MOST_KNOBS, 'more knob'),
  };
}

function blameTable({ trials }: Blame): TableBlock | false {
  const most = Math.max(...trials.map(({ reverted }) => reverted.length));
  const rows = trials.flatMap(({ reverted, gates, error }): Row[] => {
    const [first, { length }] = [reverted[0], reverted];
    const name = length === 1 ? first : length === most ? `all ${length}` : `${first} and ${length - 1} more`;
    if (error) return [{ cells: [name, { text: 'error', verdict: 'error' }, error, ''] }];
    return gates.map((gate, index) => ({
      cells: [
        index === 0 ? name : '',
        { text: gate.verdict, verdict: gate.verdict },
        `${formatName(gate)}${gate.variant === 'base' ? '' : ` (in ${gate.variant})`}`,
        formatValue(gate),
      ],
    }));
  });
  return (
    rows.length > 0 && {
      kind: 'table',
      title: 'Blame',
      columns: columns('put back', 'verdict', 'gate', 'value:'),
      rows,
    }
  );
}

export function baselineSection(baseline: BaselineResult): Section | undefined {
  const { revision, knobs, turned, blame } = baseline;
  const file =
    revision && !revision.commit.startsWith(revision.name)
      ? `${revision.name} (${revision.commit.slice(0, 8)})`
      : baseline.file;
  const differences = differenceTable(baseline, [revision?.name ?? 'baseline', 'now']);
  const names = listed(
    turned.map((name) => `"${name}"`),
    MOST_TURNED_NAMED,
  );
  const files = revision?.files ?? [];
  const hasTurned = turned.length > 0;
  const standing = hasTurned
    ? `${counted(turned.length, 'gate has', 'gates have')} turned since ${file}: ${names}.`
    : `No gate has turned since ${file}.`;
  const hint = hasTurned && knobs.length > 0 && '--blame puts the knobs back, to find the one that did it.';
  return section({ id: 'baseline', title: 'Since the baseline', link: 'Baseline' }, [
    text([differences ? standing : `${standing} No knob or setting differs.`], hasTurned ? 'strong' : undefined),
    text([
      revision &&
        revision.errored > 0 &&
        `${counted(revision.errored, 'match', 'matches')} of ${revision.batch} crashed or hung, so the comparison goes without them.`,
    ]),
    differences,
    text([files.length > 0 && `Files changed since then: ${listed(files, MOST_FILES_NAMED)}.`], 'quiet'),
    blame && blameTable(blame),
    blame ? text([blame.message], 'strong') : text([hint], 'quiet'),
  ]);
}
