import { Mcts } from '../../ai/search/mcts.ts';
import { mctsSettings } from '../../ai/search/mcts-settings.ts';
import { type ActionContext, playerContext, type Table } from '../../ai/search/turn-rules.ts';
import { Random } from '../../sim/core/random.ts';
import { cpuSampler, type Sampler } from './measure.ts';

export const ITERATIONS = 1000;

/** Iterations per CPU second of our MCTS, seated as in a match, at the C baseline's budget for a move. */
export function openingSearch<State, Move>(
  openTable: (context: ActionContext) => Table<State, Move>,
  searchesASample: number,
): Sampler {
  const rng = new Random(1, 'dice');
  const context = { knobs: {}, seats: 2, players: [], options: [], banned: [[], []], turnLimit: 42, rng, event() {} };
  const table = openTable(context);
  const settings = mctsSettings({ iterations: ITERATIONS });
  const player = table.adopt((rules) => new Mcts(rules, settings), { ...settings, isStandard: true });
  const opening = table.setup(context);
  const own = playerContext(context, 0, new Random(1, 'bench'));
  return cpuSampler(() => {
    for (let search = 0; search < searchesASample; search++) player(opening, table.actions(opening, 0), own);
    return searchesASample * ITERATIONS;
  });
}
