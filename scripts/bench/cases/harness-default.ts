import { runCost } from '../command-cost.ts';
import type { Figure } from '../measure.ts';

export default async function measure(): Promise<Figure[]> {
  const { seconds, megabytes } = await runCost('--workers', '2');
  return [
    { name: 'the default ten-seed batch and its report, on two workers', value: seconds, unit: ' s', atMost: 30 },
    { name: 'its peak memory, over all its processes', value: megabytes, unit: ' MB', atMost: 500 },
  ];
}
