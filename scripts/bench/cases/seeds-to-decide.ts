import { MOST_SEEDS_TO_DECIDE, seedsToDecide } from '../../calibration/sequential.ts';
import { type Figure, threeDigits } from '../measure.ts';

export default async function measure(): Promise<Figure[]> {
  const { ours, sprt } = seedsToDecide(500, 1);
  const detail = `an SPRT on pairs that is told the edge takes ${threeDigits(sprt.seeds)}, and is right ${threeDigits(100 * sprt.right)}% of the time`;
  return [
    {
      name: 'seeds to decide a 53% edge with swapped seats',
      value: ours.seeds,
      unit: '',
      atMost: MOST_SEEDS_TO_DECIDE,
      detail,
    },
  ];
}
