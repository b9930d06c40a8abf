import { counted } from '../../analysis/wording.ts';
import type { ColumnSummary, FileSummary, ImportSummary, Remark } from '../../batch/import/summary.ts';
import { plain, type Style, wrap } from './style.ts';

const MOST_FILES_LISTED = 8;
const MARGIN = 15;

const KINDS: Readonly<Record<ColumnSummary['kind'], string>> = {
  key: 'keys',
  metric: 'metrics',
  label: 'labels',
  'match metric': 'match metrics',
  'match label': 'match labels',
};

export function formatRemark({ message, count, place }: Remark): string {
  const where = count > 1 ? `${counted(count, 'time')}, first at ${place}` : place;
  return plain(where === undefined ? message : `${message.replace(/\.$/, '')} (${where}).`);
}

function fileLines(files: readonly FileSummary[]): string[] {
  const lines = files.map(({ path, format, rows }) => `${path}: ${format}, ${counted(rows, 'row')}`);
  if (files.length <= MOST_FILES_LISTED) return lines;
  const rows = files.reduce((sum, file) => sum + file.rows, 0);
  return [
    ...lines.slice(0, MOST_FILES_LISTED - 1),
    `… ${counted(files.length, 'file')} and ${counted(rows, 'row')} in all`,
  ];
}

function formatColumn({ column, name, kind, missing }: ColumnSummary): string {
  const facts = [
    ...(column.endsWith(`:${name}`) || column === name ? [] : [`from ${column}`]),
    // A key such as won or reason is usually given on the last row alone.
    ...(missing > 0 && kind === 'metric' ? [`${missing.toLocaleString('en-US')} missing`] : []),
  ];
  return facts.length > 0 ? `${name} (${facts.join(', ')})` : name;
}

/** What an import read, how it took the columns, and all that it left out. */
export function formatImport({ files, columns, notes, left_out }: ImportSummary, style: Style): string {
  const sections: [string, string[]][] = [
    ['read', fileLines(files)],
    ...Object.entries(KINDS).map(([kind, title]): [string, string[]] => {
      const names = columns.filter((column) => column.kind === kind).map(formatColumn);
      return [title, names.length > 0 ? [names.join(', ')] : []];
    }),
    ['numbering', notes],
    ['left out', left_out.length > 0 ? left_out.map(formatRemark) : ['nothing']],
  ];
  return sections
    .flatMap(([title, paragraphs]) =>
      paragraphs
        .flatMap((text) => wrap(text, MARGIN, style))
        .map((line, index) => (index === 0 ? style.colors.dim(title) + line.slice(title.length) : line)),
    )
    .join('\n');
}
