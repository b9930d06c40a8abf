// What stands beside the win matrix: ratings, the equilibrium, cycles, dominated values and a skill ladder.
import { percent } from '../../analysis/findings/phrases.ts';
import type { LadderStep } from '../../analysis/metagame/ladder.ts';
import type { WinMatrix } from '../../analysis/metagame/matrix.ts';
import { leavesOutZero } from '../../analysis/statistics/intervals.ts';
import { counted } from '../../analysis/wording.ts';
import type { Cell, FactsBlock, TableBlock } from '../blocks.ts';
import { briefList, columns, intervalCells, type Plotted, present } from './parts.ts';

/** A short output shows this many of the best, and of the worst. The equilibrium's largest shares are among them too. */
const SHOWN = { best: 15, worst: 5, cycles: 5, names: 12 };
/** A smaller share rounds to 0%. */
const LEAST_SHARE = 0.005;
/** A mix whose largest share is smaller has no leaders worth naming. */
const LEADING_SHARE = 0.05;
/** A higher bound on the best response says nothing. */
const MOST_TELLING = 0.9;
/** Past this bound on the best response, a mix may be as even as it is for want of games. */
const LOOSE = 0.55;

const spellElo = (elo: number | null, open = '?'): string =>
  elo === null ? open : `${Math.round(elo) > 0 ? '+' : ''}${(Math.round(elo) + 0).toLocaleString('en-US')}`;

const spellInterval = ({ interval: [low, high] }: Plotted): string => `${spellElo(low)} to ${spellElo(high)}`;

const spellShare = (share: number): string => (share > 0 && share < LEAST_SHARE ? '<1%' : percent(share));

export const spellCycle = (cycle: readonly string[]): string => [...cycle, cycle[0]].join(' beats ');

const isEven = ({ equilibrium }: WinMatrix): boolean =>
  equilibrium.every(({ share }) => share === equilibrium[0].share);

/** An even mix is what is left when nothing can be shown, so it says when capped games are in the way. */
function describeEven({ option, overall, capped_games: rule }: WinMatrix): string {
  const isHidden = rule === 'unknown' && overall.some(({ capped }) => capped > 0);
  return `${option} beats an equal mix beyond luck${isHidden ? ', but capped games could hide one that does' : ''}`;
}

const byShare = ({ equilibrium }: WinMatrix): WinMatrix['equilibrium'] =>
  equilibrium.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share);

/** @param overallOf A value's cell for its rate against the field. */
export function ratingTable(matrix: WinMatrix, overallOf: (position: number) => Cell): TableBlock {
  const { option, ratings, equilibrium, dominated, ladder } = matrix;
  const ranked = ratings
    .map((rating, at) => ({ ...rating, at, value: rating.elo, clear: leavesOutZero(rating.interval) }))
    .sort((a, b) => b.elo - a.elo);
  const intervals = intervalCells(ranked, [0], spellInterval);
  const leaders = byShare(matrix).filter(({ share }) => share >= LEADING_SHARE && !isEven(matrix));
  const played = new Set(leaders.map(({ name }) => name));
  const rows = ranked.map(({ name, elo, at }, rank) => {
    const { share } = equilibrium[at];
    const mixed: Cell = { text: spellShare(share), sort: share, tone: share === 0 ? 'quiet' : undefined };
    return {
      cells: [
        { text: name, aside: !ladder && dominated.includes(name) ? 'dominated' : undefined },
        overallOf(at),
        ...(ladder ? [] : [mixed]),
        { text: spellElo(elo), sort: elo, tone: 'strong' } as const,
        intervals[rank],
      ],
      minor: rank >= SHOWN.best && rank < ranked.length - SHOWN.worst && !played.has(name),
    };
  });
  return {
    kind: 'table',
    title: 'Ratings',
    columns: [{ title: option }, ...columns('overall:', !ladder && 'equilibrium:', 'Elo:', '95% interval')],
    rows,
    more: `${counted(rows.filter(({ minor }) => minor).length, 'more value')}, rated in between`,
    sortable: true,
  };
}

export function ladderTable(option: string, steps: readonly LadderStep[]): TableBlock {
  const intervals = intervalCells(
    steps.map((step) => ({ ...step, value: step.elo })),
    [0],
    spellInterval,
  );
  return {
    kind: 'table',
    title: 'Skill ladder',
    columns: [{ title: `step in ${option}` }, ...columns('Elo gained:', '95% interval')],
    rows: steps.map(({ from, to, elo, clear }, at) => ({
      cells: [
        `${from} to ${to}`,
        { text: spellElo(elo), tone: clear ? 'strong' : 'quiet', aside: clear ? undefined : 'may be luck' },
        intervals[at],
      ],
    })),
  };
}

function describeMix(matrix: WinMatrix): string {
  if (isEven(matrix)) return `even: no ${describeEven(matrix)}`;
  const played = byShare(matrix);
  if (played[0].share < LEADING_SHARE)
    return `a wide mix of ${counted(played.length, 'value')}, none with over ${percent(Math.max(0.01, played[0].share))}`;
  return briefList(played.map(({ name, share }) => `${name} (${spellShare(share)})`));
}

export function metagameFacts(matrix: WinMatrix): FactsBlock {
  const { option, cycles, dominated, best_response: best } = matrix;
  const named = dominated.slice(0, SHOWN.names).join(', ');
  const more = (count: number): string[] => (count > 0 ? [`${count} more in --json`] : []);
  return {
    kind: 'facts',
    facts: present([
      [
        'equilibrium',
        describeMix(matrix),
        best > MOST_TELLING
          ? `There are too few games to rule out that some ${option} nearly always beats it.`
          : `No ${option} scores over ${percent(best)} against it, at 95%.`,
      ],
      cycles.length > 0 && [
        cycles.length > 1 ? 'cycles' : 'cycle',
        ...cycles.slice(0, SHOWN.cycles).map(spellCycle),
        ...more(cycles.length - SHOWN.cycles),
      ],
      dominated.length > 0 && [
        'dominated',
        dominated.length > SHOWN.names ? `${named} and ${dominated.length - SHOWN.names} more` : named,
      ],
    ]),
  };
}

/** One sentence for the headline. */
export function metagameConclusion(matrix: WinMatrix): string {
  const { option, ladder, cycles, best_response: best } = matrix;
  if (ladder) return `Each step in ${option} gains ${briefList(ladder.map(({ elo }) => spellElo(elo)))} Elo.`;
  const cycle = cycles.length > 0 ? ` Beyond luck, ${spellCycle(cycles[0])}.` : '';
  if (isEven(matrix)) return `No ${describeEven(matrix)}.${cycle}`;
  const doubt = best > LOOSE ? ' More games could narrow that.' : '';
  return `Players who want to win would settle on ${describeMix(matrix)}.${doubt}${cycle}`;
}
