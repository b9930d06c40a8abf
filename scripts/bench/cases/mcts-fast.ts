import { openFastTable } from '../../../ai/search/fast-game.ts';
import connectFour, { rules } from '../../../examples/connect-four.ts';
import { cBaseline } from '../c-baseline.ts';
import { compare, describeRates, type Figure } from '../measure.ts';
import { openingSearch } from '../opening-search.ts';

export default async function measure(): Promise<Figure[]> {
  const againstC = await compare(
    openingSearch((context) => openFastTable({ rules, outcome: connectFour.outcome }, context), 250),
    cBaseline(),
  );
  return [
    {
      name: 'Connect Four MCTS on the fast interface, against C',
      value: againstC.ratio,
      unit: '×',
      atLeast: 0.45,
      detail: describeRates(againstC, 'iterations/s'),
    },
  ];
}
