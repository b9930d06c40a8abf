import { type Cost, costFigure, PIG, runCost } from '../command-cost.ts';
import type { Figure } from '../measure.ts';

const ROUNDS = 3;

export default async function measure(): Promise<Figure[]> {
  const play = (seeds: number) => runCost('--game', PIG, '--seeds', String(seeds), '--workers', '2', '--no-report');
  const rounds: [large: Cost, small: Cost][] = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await play(100_000), await play(10_000)]);

  const name = '100,000 Pig games against 10,000';
  return [costFigure(name, rounds, 'seconds', 11), costFigure(name, rounds, 'megabytes', 1.3)];
}
