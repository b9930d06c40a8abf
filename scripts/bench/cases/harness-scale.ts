import { median } from '../../../analysis/statistics/intervals.ts';
import { type Cost, PIG, runCost } from '../command-cost.ts';
import { type Figure, threeDigits } from '../measure.ts';

const ROUNDS = 3;

export default async function measure(): Promise<Figure[]> {
  const play = (seeds: number) => runCost('--game', PIG, '--seeds', String(seeds), '--workers', '2', '--no-report');
  const rounds: [large: Cost, small: Cost][] = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await play(100_000), await play(10_000)]);

  const figure = (what: string, key: keyof Cost, unit: string, atMost: number): Figure => {
    const [large, small] = [0, 1].map((size) => threeDigits(median(rounds.map((costs) => costs[size][key]))));
    return {
      name: `100,000 Pig games against 10,000, in ${what}`,
      value: median(rounds.map((costs) => costs[0][key] / costs[1][key])),
      unit: '×',
      atMost,
      detail: `${large} against ${small} ${unit}`,
    };
  };
  return [figure('time', 'seconds', 's', 11), figure('peak memory', 'megabytes', 'MB', 1.3)];
}
