import stringWidth from 'string-width';
import { percent } from '../../analysis/findings/phrases.ts';
import { analyseMatrix, type WinMatrix, type WinRate } from '../../analysis/metagame/matrix.ts';
import { MOST_WITH_CELLS } from '../../analysis/metagame/rates.ts';
import { counted } from '../../analysis/wording.ts';
import type { Cell, Column, TableBlock } from '../blocks.ts';
import { formatInterval } from '../figures.ts';
import { ladderTable, metagameConclusion, metagameFacts, ratingTable } from './metagame.ts';
import { columns, intervalCells, type ListedAnalysis, present, text } from './parts.ts';

const LEANS = { strong: { mark: '▲ ', tone: 'high' }, weak: { mark: '▼ ', tone: 'low' } } as const;
const BOUNDS = { lower: '≥ ', upper: '≤ ' };
/** With more values, a short output shows only how each does against the field. */
const MOST_IN_FULL = 12;
/** Names that together are longer than this give way to numbers at the head of the columns. */
const ROOM_FOR_NAMES = 64;

function rateCell(rate: WinRate | undefined): Cell {
  if (!rate || rate.value === null) return { text: '·', tone: 'quiet', sort: null };
  const { mark = '', tone } = rate.lean ? LEANS[rate.lean] : {};
  return { text: `${mark}${rate.bound ? BOUNDS[rate.bound] : ''}${percent(rate.value)}`, tone, sort: rate.value };
}

const spellInterval = ({ interval }: WinRate): string => formatInterval({ statistic: 'share', interval });

function matrixTable({ option, values, cells, overall }: WinMatrix): TableBlock {
  const isNumbered = values.reduce((width, name) => width + Math.max(6, stringWidth(name)), 0) > ROOM_FOR_NAMES;
  const rates = new Map(cells.map((cell) => [JSON.stringify([cell.name, cell.opponent]), cell]));
  const opponents = values.map((name, index): Column => ({ title: isNumbered ? `${index + 1}` : name, numeric: true }));
  return {
    kind: 'table',
    title: 'Win matrix',
    columns: [{ title: option }, ...opponents, ...columns('overall:', '95% interval')],
    rows: overall.map((own, index) => ({
      cells: [
        isNumbered ? `${index + 1}. ${own.name}` : own.name,
        ...values.map((other) => rateCell(rates.get(JSON.stringify([own.name, other])))),
        rateCell(own),
        spellInterval(own),
      ],
      minor: values.length > MOST_IN_FULL,
    })),
    more: `The win matrix, ${values.length} by ${values.length}`,
    grid: 1,
  };
}

function mirrorTable(option: string, mirrors: readonly WinRate[], even: number): TableBlock {
  const plotted = mirrors.map((rate) => ({ ...rate, clear: rate.lean !== undefined }));
  const intervals = intervalCells(plotted, [even], spellInterval);
  return {
    kind: 'table',
    title: 'Mirror matches',
    columns: [{ title: `${option} against itself` }, ...columns('first seat:', '95% interval')],
    rows: plotted.map((rate, index) => ({ cells: [rate.name, rateCell(rate), intervals[index]] })),
    sortable: true,
  };
}

function legendOf({ cells, overall, even, schedule, values, option, ladder }: WinMatrix): string {
  const seeds = (cells.length > 0 ? cells : overall).map(({ samples }) => samples);
  const [fewest, most] = [Math.min(...seeds), Math.max(...seeds)];
  const over = `${fewest === most ? '' : `${fewest.toLocaleString('en-US')} to `}${counted(most, 'seed')}`;
  return present([
    schedule === 'sampled' &&
      `${counted(values.length, 'value is', 'values are')} too many for a round robin, so on each seed every ${option} plays at one table, drawn at random.`,
    cells.length > 0
      ? `How often each row wins against each column, over ${over}.`
      : `With over ${MOST_WITH_CELLS} values there is no matrix, only each one's rate against the field, over ${over}.`,
    even === 0.5 && 'A draw counts as half.',
    `▲ and ▼ differ from ${percent(even)} by more than chance.`,
    !ladder && 'The equilibrium is what players who want to win would settle on.',
    'A lead of 100 Elo scores 64%.',
  ]).join(' ');
}

function cappedNote({ overall, capped_games: rule }: WinMatrix, capped: number): string | false {
  if (capped === 0 || !overall.some((rate) => rate.capped > 0)) return false;
  const games = counted(capped, 'capped game');
  if (rule === 'draw') return `${games} ${capped === 1 ? 'counts' : 'count'} as drawn, as capped_games: draw says.`;
  const bounds = overall.some(({ bound }) => bound) ? ' A rate with ≥ or ≤ is only a bound.' : '';
  return `${games} ${capped === 1 ? 'has' : 'have'} no known winner. The rates count each as a draw, but the intervals, ▲ and ▼ allow for every way that it could have ended.${bounds}`;
}

export const matchups: ListedAnalysis = {
  analyse: analyseMatrix,
  beforeGates: true,
  section({ matrix, games }) {
    if (!matrix) return undefined;
    const { option, cells, overall, mirrors, ladder, even, notes } = matrix;
    return {
      id: matrix.schedule === 'recorded' ? 'matchups' : 'study',
      title: 'Matchups',
      link: 'Matchups',
      blocks: present([
        cells.length > 0 && { kind: 'chart', chart: { type: 'matrix', matrix }, tables: [matrixTable(matrix)] },
        ladder && ladderTable(option, ladder),
        ratingTable(matrix, (at) => rateCell(overall[at])),
        !ladder && metagameFacts(matrix),
        mirrors && mirrorTable(option, mirrors, even),
        text([legendOf(matrix), cappedNote(matrix, games.capped), ...notes], 'quiet'),
      ]),
      conclusion: matrix.schedule === 'recorded' ? undefined : metagameConclusion(matrix),
    };
  },
};
