import { Mcts } from '../../ai/search/mcts.ts';
import { mctsSettings } from '../../ai/search/mcts-settings.ts';
import { Random } from '../../sim/core/random.ts';
import type { Rules } from '../../sim/core/rules.ts';
import { cpuSampler, type Sampler } from './measure.ts';

export const ITERATIONS = 1000;

/** Iterations per CPU second of our MCTS, at the C baseline's budget for a move. */
export function openingSearch<State>(rules: Rules<State>, opening: State, searchesASample: number): Sampler {
  const player = new Mcts(rules, mctsSettings({ iterations: ITERATIONS }));
  const stream = new Random(1, 'bench');
  return cpuSampler(() => {
    for (let search = 0; search < searchesASample; search++) player.choose(opening, stream);
    return searchesASample * ITERATIONS;
  });
}
