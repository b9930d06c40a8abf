import { openPlainTable } from '../../../ai/search/plain-game.ts';
import type { PlainRules } from '../../../ai/search/plain-rules.ts';
import connectFour, { rules } from '../../../examples/connect-four.ts';
import { cBaseline } from '../c-baseline.ts';
import { compare, describeRates, type Figure } from '../measure.ts';
import { openingSearch } from '../opening-search.ts';

const columns = new Int32Array(rules.maxActions);

/** The example's own bitboards as plain rules, so that only the interface differs from `mcts-no-rollout`. */
const game: PlainRules<Int32Array, number> = {
  setup: rules.create,
  toMove: rules.toMove,
  actions(board, { seat }) {
    const open: number[] = [];
    for (let index = 0, count = rules.legalActions(board, columns, seat); index < count; index++)
      open.push(columns[index]);
    return open;
  },
  apply: (board, column, { rng }) => rules.apply(board, column, rng),
  outcome: connectFour.outcome,
};

export default async function measure(): Promise<Figure[]> {
  const rates = await compare(
    openingSearch((context) => openPlainTable(game, context), 100),
    cBaseline(),
  );
  const name = 'Connect Four on bitboards as plain rules, against C';
  return [{ name, value: rates.ratio, unit: '×', atLeast: 0.1, detail: describeRates(rates, 'iterations/s') }];
}
