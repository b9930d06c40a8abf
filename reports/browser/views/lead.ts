import type { Lead } from '../../../analysis/findings/finding.ts';
import { counted } from '../../../analysis/wording.ts';
import { html } from '../../html/markup.ts';
import { facts } from '../../html/parts.ts';
import { amount, figure, hoverColumns, percent, quantity, wholeTicks } from '../charts/chart.ts';
import { make } from '../dom.ts';
import { color } from '../theme.ts';

/** How often each turn's leader goes on to win: the sooner it nears the top, the more the game snowballs. */
export function leadFigure(lead: Lead): HTMLElement {
  const { metric, games, unknown_games, sampled_from, curve, decided_by_turn, lead_changes, comebacks } = lead;
  const sampled = sampled_from ? ` sampled from ${amount(sampled_from)}` : '';
  const unknown = unknown_games > 0 ? `. ${amount(unknown_games)} more have no known winner` : '';
  const points = curve.map(({ turn, leader_wins, games: running }) => ({
    turn,
    x: turn,
    share: leader_wins,
    tip: `Turn ${amount(turn)}\nThe leader wins ${percent(leader_wins)} of ${counted(running, 'game')}`,
  }));
  const y = {
    ...quantity('share'),
    scale: { domain: [0, 1] },
    axis: { format: '.0%', values: [0, 0.25, 0.5, 0.75, 1] },
  };
  return figure(
    {
      title: 'Does the leader win?',
      note: `How often the side ahead in ${metric} at a turn went on to win, over ${counted(games, 'decided game')}${sampled}${unknown}`,
    },
    (width) => {
      const x = { ...quantity('turn'), title: null, axis: wholeTicks(width), scale: { nice: false } };
      return {
        height: 130,
        data: { values: points },
        layer: [
          { mark: { type: 'line', color: color('accent'), strokeWidth: 2 }, encoding: { x, y } },
          {
            data: { values: decided_by_turn === null ? [] : [{ turn: decided_by_turn }] },
            mark: { type: 'rule', color: color('ink'), strokeDash: [4, 3] },
            encoding: { x },
          },
          hoverColumns(points),
        ],
      };
    },
    make(
      html`${facts([
        [
          'Nine in ten decided by',
          decided_by_turn === null ? 'not by the median end' : `turn ${amount(decided_by_turn)}`,
        ],
        ['Lead changes a game', amount(lead_changes)],
        ['Comebacks', percent(comebacks)],
      ])}`,
    ),
  );
}
