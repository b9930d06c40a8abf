import type { MatchLine, MatchTable } from '../../../analysis/dashboard/data.ts';
import { type Content, html } from '../../html/markup.ts';
import { badge, icon } from '../../html/parts.ts';
import { describeWinners } from '../../replay-wording.ts';
import { amount, swatch } from '../charts/chart.ts';
import { seatColor } from '../theme.ts';

export interface MatchColumn {
  title: string;
  numeric?: boolean;
  /** What it sorts and is searched by. */
  key(line: MatchLine): number | string | null;
  cell?(line: MatchLine): Content;
}

export const formatLength = ({ turns, openEnded }: MatchLine): string => `${openEnded ? '≥ ' : ''}${amount(turns)}`;

function winnerCell({ winners, seats }: MatchLine): Content {
  if (winners.length !== 1) return winners.length > 0 ? describeWinners(winners) : html`<small>none</small>`;
  return html`${swatch({ color: seatColor(winners[0]) })}seat ${winners[0]} <small>${seats[winners[0]]}</small>`;
}

/** The columns of the table of matches. One that would be the same in every row is left out. */
export function matchColumns({ columns, lines }: MatchTable, filmed: ReadonlySet<number>): MatchColumn[] {
  const varies = (column: MatchColumn): MatchColumn[] =>
    lines.some((line) => column.key(line) !== column.key(lines[0])) ? [column] : [];
  const causes: MatchColumn = {
    title: 'Behind',
    key: ({ behind }) => behind.join(', ') || null,
    cell: ({ behind }) => behind.map((name) => html`<span class="tag">${name}</span> `),
  };
  return [
    {
      title: 'Seed',
      key: ({ seed }) => seed,
      cell: ({ id, seed }) =>
        html`<button type="button" class="link" aria-label="Open seed ${seed}">${seed}${filmed.has(id) && icon('play')}</button>`,
    },
    ...varies({ title: 'Variant', key: ({ variant }) => variant }),
    ...varies({ title: 'Rotation', numeric: true, key: ({ rotation }) => rotation }),
    {
      title: 'Winner',
      key: ({ winners, seats }) => winners.map((seat) => `seat ${seat} ${seats[seat]}`).join(', ') || null,
      cell: winnerCell,
    },
    {
      title: 'Ending',
      key: ({ reason }) => reason,
      cell: ({ reason, error }) => (error === undefined ? reason : badge('error')),
    },
    { title: 'Turns', numeric: true, key: ({ turns }) => turns, cell: formatLength },
    ...columns.map(
      (title, index): MatchColumn => ({
        title,
        numeric: !lines.some(({ values }) => typeof values[index] === 'string'),
        key: ({ values }) => values[index] ?? null,
      }),
    ),
    ...(lines.some(({ behind }) => behind.length > 0) ? [causes] : []),
  ];
}
