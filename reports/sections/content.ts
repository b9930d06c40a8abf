import { analyseContent } from '../../analysis/content/content.ts';
import type { ContentPair, ContentResult, ContentRow, Lean } from '../../analysis/content/results.ts';
import { counted } from '../../analysis/wording.ts';
import type { Report, RichCell, Row, Section, TableBlock } from '../blocks.ts';
import { formatAmount, formatInterval, formatNumber } from '../figures.ts';
import { briefList, columns, intervalCells, type ListedAnalysis, present, section, text } from './parts.ts';

const POINTS = { statistic: 'lift' };
const SHARE = { statistic: 'share' };
/** The rows that a short output shows: beside a verdict, and when the table is what was asked for. */
const ROOM = { beside: 10, asked: 20 };
/** More would make a page slow to open. */
const MOST_ROWS = 4_000;
const LEGEND =
  'Lift is the points that a seat gains by having it, other things equal, shrunk so that luck reads as 0. ▲ and ▼ are beyond luck, allowing for the number of names.';

const figure = (unit: { statistic: string }, value: number | null): RichCell => ({
  text: value === null ? '–' : formatAmount(unit, Math.round(value * 1000) / 1000),
  sort: value,
});
const count = (value?: number | null): RichCell => ({
  text: value == null ? '' : formatNumber(value),
  sort: value ?? null,
});

function leaning(value: number | null, lean: Lean): RichCell {
  const { text: spelled, sort } = figure(POINTS, value);
  return lean
    ? { text: `${lean === 'strong' ? '▲' : '▼'} ${spelled}`, sort, tone: lean === 'strong' ? 'high' : 'low' }
    : { text: spelled, sort };
}

function intervalsOf(
  items: readonly { value: number | null; interval: ContentRow['interval']; lean: Lean }[],
): RichCell[] {
  const spell = ({ interval }: (typeof items)[number]): string =>
    formatInterval({
      ...POINTS,
      interval: interval.map((end) => end && Math.round(end * 1000) / 1000) as typeof interval,
    });
  return intervalCells(
    items.map((item) => ({ ...item, clear: item.lean !== null })),
    [0],
    spell,
  );
}

/** Those that lean, and then those furthest from even. */
function mostTelling(rows: readonly ContentRow[]): ContentRow[] {
  const distance = ({ interval: [low, high] }: ContentRow): number =>
    low === null ? -9 : Math.max(low, -Number(high));
  return rows.toSorted((a, b) => Number(b.lean !== null) - Number(a.lean !== null) || distance(b) - distance(a));
}

function contentTable(all: readonly ContentRow[], isAsked: boolean): TableBlock {
  const ranked = mostTelling(all);
  const major = new Set(
    ranked.slice(0, ROOM[isAsked ? 'asked' : 'beside']).filter(({ lean }) => lean || isAsked || !ranked[0].lean),
  );
  const kept = new Set(ranked.slice(0, isAsked ? undefined : MOST_ROWS));
  const own = all.filter((row) => kept.has(row));
  const intervals = intervalsOf(own.map((row) => ({ ...row, value: row.lift })));
  const hasKinds = all.some(({ kind }) => kind !== all[0].kind);
  const [arrives, wantsGames] = [
    own.some(({ first_turn: turn }) => Number(turn) > 1),
    own.some((row) => row.games_needed),
  ];
  const rows = own.map(
    (row, at): Row => ({
      cells: present([
        { text: row.name },
        hasKinds && { text: row.kind, tone: 'quiet' },
        count(row.seats),
        figure(SHARE, row.pick_rate),
        arrives && count(row.first_turn),
        figure(SHARE, row.win_rate),
        leaning(row.lift, row.lean),
        isAsked && { ...figure(POINTS, row.unshrunk_lift), tone: 'quiet' },
        wantsGames && count(row.games_needed),
        row.note ? { text: row.note, tone: 'quiet', sort: null } : intervals[at],
      ]),
      minor: !major.has(row),
    }),
  );
  const rest = all.filter((row) => !major.has(row));
  const leans = rest.filter(({ lean }) => lean).length;
  const names = counted(rest.length, 'more name');
  const cut =
    own.length < all.length ? `. The ${formatNumber(all.length - own.length)} nearest to even are only in --json` : '';
  const first = hasKinds ? ['name', 'kind'] : [all[0].kind];
  return {
    kind: 'table',
    title: 'Content',
    columns: columns(
      ...first,
      'seats:',
      'picked:',
      arrives && 'turn:',
      'wins:',
      'lift:',
      isAsked && 'unshrunk:',
      wantsGames && 'games needed:',
      '95% interval',
    ),
    rows,
    more: `${names}, ${leans > 0 ? `${formatNumber(leans)} of them` : 'none'} beyond luck${cut}`,
    sortable: true,
  };
}

function contentSection(
  rows: readonly ContentRow[],
  notes: readonly string[],
  isAsked: boolean,
  sample?: number,
): Section | undefined {
  const isDull = !isAsked && rows.length > 0 && !rows.some(({ lean }) => lean);
  const among = sample === undefined ? '' : ` in a sample of ${counted(sample, 'game')}`;
  const brief = isDull ? `Content: ${counted(rows.length, 'name')}, none beyond luck${among}` : undefined;
  return section({ id: 'content', title: 'Content', link: 'Content', lead: LEGEND, brief }, [
    rows.length > 0 && contentTable(rows, isAsked),
    text(notes, 'quiet'),
  ]);
}

function pairsTable(pairs: readonly ContentPair[]): TableBlock {
  const intervals = intervalsOf(pairs.map((pair) => ({ ...pair, value: pair.synergy })));
  return {
    kind: 'table',
    title: 'Pairs',
    columns: columns('pair', 'seats:', 'synergy:', 'interval, allowing for all pairs'),
    rows: pairs.map(({ names, seats, synergy, lean }, at) => ({
      cells: [names.join(' + '), count(seats), leaning(synergy, lean), intervals[at]],
      minor: !lean && at >= ROOM.beside / 2,
    })),
    more: `${pairs.filter(({ lean }, at) => !lean && at >= ROOM.beside / 2).length} more pairs, none beyond luck`,
    sortable: true,
  };
}

export const content: ListedAnalysis = {
  analyse: analyseContent,
  section: ({ content: rows, content_notes: notes = [], content_sample: sample }) =>
    rows && contentSection(rows, notes, false, sample),
};

export function contentReport({
  batch,
  games,
  content: rows,
  pairs,
  content_notes: notes,
  report,
}: ContentResult): Report {
  const all = [...mostTelling(rows), ...pairs.map(({ names, lean }) => ({ name: names.join(' + '), lean }))];
  const sentences = (['strong', 'weak'] as const).map((lean) => {
    const names = all.filter((own) => own.lean === lean).map(({ name }) => `"${name}"`);
    return names.length > 0 && `${lean === 'strong' ? 'Strong' : 'Weak'}: ${briefList(names)}.`;
  });
  return {
    headline: {
      subject: `content of ${batch}`,
      about: [],
      totals: [
        { term: 'Games', value: formatNumber(games), phrase: counted(games, 'game') },
        { term: 'Names', value: formatNumber(rows.length), phrase: counted(rows.length, 'name') },
      ],
      sentence: present(sentences).join(' ') || 'No name is strong or weak beyond luck.',
      files: [['Report', report]],
    },
    sections: present([
      pairs.length > 0 && section({ id: 'pairs', title: 'Pairs', link: 'Pairs' }, [pairsTable(pairs)]),
      contentSection(rows, notes, true),
    ]),
  };
}
