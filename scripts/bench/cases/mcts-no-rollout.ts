import { openFastTable } from '../../../ai/search/fast-game.ts';
import connectFour, { rules } from '../../../examples/connect-four.ts';
import { cBaseline } from '../c-baseline.ts';
import { compare, describeRates, type Figure } from '../measure.ts';
import { openingSearch } from '../opening-search.ts';

export default async function measure(): Promise<Figure[]> {
  const game = { outcome: connectFour.outcome, rules: { ...rules, rollout: undefined } };
  const rates = await compare(
    openingSearch((context) => openFastTable(game, context), 250),
    cBaseline(),
  );
  const name = 'Connect Four MCTS without its own rollout, against C';
  return [{ name, value: rates.ratio, unit: '×', detail: describeRates(rates, 'iterations/s') }];
}
