import type { BatchListing } from '../../analysis/results.ts';
import type { QueryResult } from '../../analysis/user-query.ts';
import { counted } from '../../analysis/wording.ts';
import { describeRange, type Knob } from '../../sim/core/knobs.ts';
import type { Block, Cell, Column, Report, Row } from '../blocks.ts';
import { columns, describeGame, present, text } from './parts.ts';

// Reports that judge nothing, and so have no headline.

function listing(...blocks: (Block | undefined)[]): Report {
  return { sections: [{ id: 'listing', title: '', blocks: present(blocks) }] };
}

const table = (heads: Column[], rows: Row[]): Block => ({
  kind: 'table',
  title: '',
  columns: heads,
  rows,
  verbatim: true,
});

export const sentenceReport = (sentence: string): Report => listing(text([sentence]));

export function queryReport({ columns: titles, rows }: QueryResult): Report {
  const cell = (value: unknown): Cell => {
    if (value === null) return { text: 'NULL', tone: 'quiet' };
    return typeof value === 'string' ? value : JSON.stringify(value);
  };
  return listing(
    table(
      titles.map((title, index) => ({ title, numeric: rows.some((row) => typeof row[index] === 'number') })),
      rows.map((row) => ({ cells: row.map(cell) })),
    ),
    text([`(${counted(rows.length, 'row')})`], 'quiet'),
  );
}

export function batchListReport(batches: readonly BatchListing[]): Report {
  if (batches.length === 0) return sentenceReport('There are no stored batches. "autoplay run" makes one.');
  const rows = batches.map(
    ({ batch, game, created_at, games, git_commit, digest }): Row => ({
      cells: [
        batch,
        describeGame(game),
        created_at.slice(0, 16).replace('T', ' '),
        digest === null ? `${games.played} of ${games.planned}` : String(games.played),
        String(games.capped),
        String(games.errored),
        git_commit?.slice(0, 8) ?? '',
        digest?.slice(0, 12) ?? { text: 'partial', tone: 'warning' },
      ],
    }),
  );
  return listing(
    table(columns('batch', 'game', 'created (UTC)', 'games:', 'capped:', 'errored:', 'commit', 'digest'), rows),
  );
}

export function knobsReport(knobs: readonly Knob[]): Report {
  if (knobs.length === 0) return sentenceReport('There are no such knobs.');
  const rows = knobs.map(
    (knob): Row => ({
      cells: [knob.name, { text: String(knob.default), tone: 'strong' }, describeRange(knob)],
      note: knob.description,
    }),
  );
  return listing(table(columns('knob', 'default:', 'takes'), rows));
}

/** The files that `init` wrote, and the command to run next. */
export function writtenReport(
  files: readonly { path: string; holds: string }[],
  next: string,
  notes: string[] = [],
): Report {
  const rows = files.map(({ path, holds }) => ({ cells: [path, holds] }));
  return listing(table(columns('written', ''), rows), text(notes), { kind: 'code', code: `Next: ${next}` });
}
