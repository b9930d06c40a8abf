import { runCost } from '../command-cost.ts';
import { compare, describeRates, type Figure, type Sampler } from '../measure.ts';

const SEEDS = 80;
const ROUNDS = 3;

const gamesPerSecond =
  (workers: number): Sampler =>
  async () =>
    SEEDS / (await runCost('--seeds', String(SEEDS), '--workers', String(workers), '--no-report')).seconds;

/** The default experiment, whose players search. `harness-batch` has the same figure for scripted ones. */
export default async function measure(): Promise<Figure[]> {
  const rates = await compare(gamesPerSecond(2), gamesPerSecond(1), ROUNDS);
  const detail = describeRates(rates, 'games/s');
  return [
    {
      name: 'two workers against one, on empire games with MCTS',
      value: rates.ratio,
      unit: '×',
      atLeast: 1.75,
      detail,
    },
  ];
}
