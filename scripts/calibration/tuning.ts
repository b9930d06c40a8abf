import { shareBudget } from '../../analysis/tune/allowance.ts';
import { axisOf, Space } from '../../analysis/tune/space.ts';
import type { Experiment, Gate } from '../../batch/experiment/experiment.ts';
import { Random } from '../../sim/core/random.ts';
import { type MadeUpGame, tuneInMemory } from '../tuning/in-memory.ts';
import { gateOn, happens, length, MEAN, SHARE, type Trial } from './made-up.ts';

const KNOB = { name: 'x', default: 0, min: 0, max: 1 };
const RANGE = { name: 'x', low: 0, high: 1 };
const MAX_GAMES = 2000;

/** Whether tune passes, on a game with one knob from 0 to 1. */
function passes(gate: Gate, play: (x: number, luck: Random) => ReturnType<MadeUpGame>[0]): Trial {
  return (dice, seeds) => {
    const experiment = { seeds: [[1, seeds]], variants: [{ players: [] }] } as unknown as Experiment;
    const allowance = shareBudget(experiment, [gate], { knobs: [RANGE], maxGames: MAX_GAMES, place: '' });
    const label = `trial-${dice.bits()}`;
    const problem = { gates: [gate], space: new Space([axisOf(RANGE, KNOB, 0)]), allowance };
    return tuneInMemory(problem, ({ x }, seed) => [play(Number(x), new Random(seed, label))]).verdict === 'pass';
  };
}

const EVEN = gateOn(SHARE, { atLeast: 0.5 });

/** In each, no setting truly passes. */
export const FALSE_TUNINGS: Record<string, Trial> = {
  'tune, where the best share just misses': passes(EVEN, (x, luck) => ({
    value: happens(luck, 0.499 - (x - 0.6) ** 2),
  })),
  'tune, where every mean just misses': passes(gateOn(MEAN, { atMost: 149.9 }), (x, luck) => ({
    value: length(luck) + x,
  })),
  'tune, where lost games can be left out': passes(EVEN, (x, luck) => {
    const value = happens(luck, 0.4);
    return { value, exclusion: value === 0 && happens(luck, x) ? 'ineligible' : undefined };
  }),
  'tune, where lost games can stall into draws': passes(gateOn(MEAN, { atLeast: 0.45 }), (x, luck) => {
    const value = happens(luck, 0.35);
    return value === 0 && happens(luck, x) ? { value: 0.5, capped: true } : { value };
  }),
};

/** In each, some setting truly passes. */
export const TRUE_TUNINGS: Record<string, Trial> = {
  'tune passes, where the best share clears by 10 points': passes(EVEN, (x, luck) => ({
    value: happens(luck, 0.6 - (x - 0.6) ** 2),
  })),
  'the same, with a third of all games capped': passes(EVEN, (x, luck) => ({
    value: happens(luck, 0.6 - (x - 0.6) ** 2),
    capped: happens(luck, 1 / 3) === 1,
  })),
};
