import type { BatchListing } from '../../analysis/results.ts';
import type { QueryResult } from '../../analysis/user-query.ts';
import { counted } from '../../analysis/wording.ts';
import { describeRange, type Knob } from '../../sim/core/knobs.ts';
import { type Style, wrap } from './style.ts';
import { formatTable, type TableCell } from './table.ts';

export function formatQuery({ columns, rows }: QueryResult, style: Style): string {
  const cell = (value: unknown): TableCell => {
    if (value === null) return { text: 'NULL', paint: style.colors.dim };
    return typeof value === 'string' ? value : JSON.stringify(value);
  };
  const table = formatTable(
    columns.map((title, index) => ({ title, right: rows.some((row) => typeof row[index] === 'number') })),
    rows.map((row) => row.map(cell)),
    style,
  );
  return [...table, style.colors.dim(`(${counted(rows.length, 'row')})`)].join('\n');
}

export function formatBatchList(batches: readonly BatchListing[], style: Style): string {
  if (batches.length === 0) return 'There are no stored batches. "autoplay run" makes one.';
  const numbers = ['games', 'capped', 'errored'].map((title) => ({ title, right: true }));
  return formatTable(
    [
      { title: 'batch' },
      { title: 'game' },
      { title: 'created (UTC)' },
      ...numbers,
      { title: 'commit' },
      { title: 'digest' },
    ],
    batches.map(({ batch, game, created_at, games, git_commit, digest }) => [
      batch,
      game.version ? `${game.name} v${game.version}` : game.name,
      created_at.slice(0, 16).replace('T', ' '),
      digest === null ? `${games.played} of ${games.planned}` : String(games.played),
      String(games.capped),
      String(games.errored),
      git_commit?.slice(0, 8) ?? '',
      digest?.slice(0, 12) ?? { text: 'partial', paint: style.colors.yellow },
    ]),
    style,
  ).join('\n');
}

export function formatKnobs(knobs: readonly Knob[], style: Style): string {
  if (knobs.length === 0) return 'There are no such knobs.';
  const [titles, ...lines] = formatTable(
    [{ title: 'knob' }, { title: 'default', right: true }, { title: 'takes' }],
    knobs.map((knob) => [knob.name, { text: String(knob.default), paint: style.colors.bold }, describeRange(knob)]),
    style,
  );
  const described = knobs.flatMap(({ description }, index) => [
    lines[index],
    ...(description ? wrap(description, 4, style).map(style.colors.dim) : []),
  ]);
  return [titles, ...described].join('\n');
}
