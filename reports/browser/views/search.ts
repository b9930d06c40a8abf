import type { TuneResult } from '../../../analysis/tune/results.ts';
import { counted } from '../../../analysis/wording.ts';
import { figure, percent, quantity, type SpecForWidth, tooltip, wholeTicks } from '../charts/chart.ts';
import { VERDICT_SHAPES } from '../charts/response.ts';
import { box } from '../dom.ts';
import { color } from '../theme.ts';

const LEADER = { name: 'the leader', color: color('accent'), dash: [1, 0] };
const HOLDS = { name: 'all gates held', color: color('pass'), shape: VERDICT_SHAPES.pass };
const MISSES = { name: 'a gate missed', color: color('faint'), shape: VERDICT_SHAPES.inconclusive };

interface Dot {
  round: number;
  value: number;
  tip: string;
  holds?: boolean;
}

function pathChart(leaders: readonly Dot[], tried: readonly Dot[], domain: number[], format?: string): SpecForWidth {
  const y = { ...quantity('value'), scale: { domain, nice: false, zero: false, padding: 6 }, axis: { format } };
  const dots = tried.map((dot) => ({
    ...dot,
    ink: (dot.holds ? HOLDS : MISSES).color,
    shape: (dot.holds ? HOLDS : MISSES).shape,
  }));
  return (width) => {
    const x = {
      ...quantity('round'),
      title: 'round',
      scale: { domain: [0.5, leaders.length + 0.5], nice: false, zero: false },
      axis: wholeTicks(width),
    };
    return {
      height: 150,
      data: { values: leaders },
      layer: [
        {
          data: { values: dots },
          mark: { type: 'point', filled: true, size: 48, opacity: 0.9 },
          encoding: {
            x,
            y,
            fill: { field: 'ink', type: 'nominal', scale: null },
            shape: { field: 'shape', type: 'nominal', scale: null },
            tooltip,
          },
        },
        { mark: { type: 'line', color: LEADER.color, strokeWidth: 2 }, encoding: { x, y } },
        { mark: { type: 'point', color: LEADER.color, size: 90, opacity: 1 }, encoding: { x, y, tooltip } },
      ],
    };
  };
}

/** For each knob, the values that each round played and the best so far. */
export function searchView({
  knobs,
  path,
  candidates,
}: Pick<TuneResult, 'knobs' | 'path' | 'candidates'>): HTMLElement {
  const knobFigures = knobs.map(({ name, from, to, range }) => {
    const leaders = path.map(({ round, set }) => ({
      round,
      value: Number(set[name]),
      tip: `Round ${round}\nThe leader has ${set[name]}`,
    }));
    const tried = path.flatMap(({ round, played }) =>
      played.map((position): Dot => {
        const { set, holds, seeds } = candidates[position];
        const settings = Object.entries(set).map(([knob, value]) => `${knob} = ${value}`);
        return {
          round,
          value: Number(set[name]),
          holds,
          tip: [`Played on ${counted(seeds, 'seed')}`, ...settings].join('\n'),
        };
      }),
    );
    const span = [...range, from].map(Number);
    return figure(
      { title: name, note: `${from} → ${to}`, legend: [LEADER, HOLDS, MISSES] },
      pathChart(leaders, tried, [Math.min(...span), Math.max(...span)]),
    );
  });
  const chances = path.map(({ round, chance, games }) => ({
    round,
    value: chance,
    tip: `Round ${round}\n${percent(chance)} after ${counted(games, 'game')}`,
  }));
  return box(
    'columns wide',
    ...knobFigures,
    figure(
      { title: "The leader's chance of passing", note: "On fresh seeds, by the search's own estimate" },
      pathChart(chances, [], [0, 1], '.0%'),
    ),
  );
}
