import type { BatchResult } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import type { ColumnSummary, FileSummary, ImportSummary, Remark } from '../../batch/import/summary.ts';
import type { FactsBlock, Section } from '../blocks.ts';
import { section, text } from './parts.ts';

const MOST_FILES_LISTED = 8;

const KINDS: Readonly<Record<ColumnSummary['kind'], string>> = {
  key: 'keys',
  metric: 'metrics',
  label: 'labels',
  'match metric': 'match metrics',
  'match label': 'match labels',
  content: 'content',
};

export function describeRemark({ message, count, place }: Remark): string {
  const where = count > 1 ? `${counted(count, 'time')}, first at ${place}` : place;
  return where === undefined ? message : `${message.replace(/\.$/, '')} (${where}).`;
}

function describeFiles(files: readonly FileSummary[]): string[] {
  const lines = files.map(({ path, format, rows }) => `${path}: ${format}, ${counted(rows, 'row')}`);
  if (files.length <= MOST_FILES_LISTED) return lines;
  const rows = files.reduce((sum, file) => sum + file.rows, 0);
  return [
    ...lines.slice(0, MOST_FILES_LISTED - 1),
    `… ${counted(files.length, 'file')} and ${counted(rows, 'row')} in all`,
  ];
}

function describeColumn({ column, name, kind, missing }: ColumnSummary): string {
  const facts = [
    ...(column.endsWith(`:${name}`) || column === name ? [] : [`from ${column}`]),
    // A key such as won or reason is usually given on the last row alone.
    ...(missing > 0 && kind === 'metric' ? [`${missing.toLocaleString('en-US')} missing`] : []),
  ];
  return facts.length > 0 ? `${name} (${facts.join(', ')})` : name;
}

function whatWasRead({ files, columns, notes, left_out }: ImportSummary): FactsBlock['facts'] {
  return [
    ['read', ...describeFiles(files)],
    ...Object.entries(KINDS).map(([kind, title]): [string, ...string[]] => {
      const names = columns.filter((column) => column.kind === kind).map(describeColumn);
      return names.length > 0 ? [title, names.join(', ')] : [title];
    }),
    ['numbering', ...notes],
    ['left out', ...(left_out.length > 0 ? left_out.map(describeRemark) : ['nothing'])],
  ];
}

/** How an import took its files. Later reports of the batch keep its warnings, and what it left out. */
export function importSection(result: BatchResult & { imported?: ImportSummary }): Section | undefined {
  const { left_out = [], warnings = [] } = result.import_remarks ?? {};
  const all: FactsBlock['facts'] = result.imported
    ? whatWasRead(result.imported)
    : [['left out', ...left_out.map(describeRemark)]];
  const facts = all.filter(({ length }) => length > 1);
  return section({ id: 'import', title: 'Import', link: 'Import' }, [
    facts.length > 0 && { kind: 'facts', facts },
    text(
      warnings.map((warning) => `Warning: ${describeRemark(warning)}`),
      'warning',
    ),
  ]);
}
