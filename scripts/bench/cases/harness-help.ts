import { AUTOPLAY, commandCost } from '../command-cost.ts';
import { compare, describeRates, type Figure } from '../measure.ts';

const ROUNDS = 21;

export default async function measure(): Promise<Figure[]> {
  const milliseconds = (args: string[]) => async () => 1000 * (await commandCost(args)).seconds;
  const times = await compare(milliseconds([AUTOPLAY, '--help']), milliseconds(['-e', '0']), ROUNDS);
  return [
    { name: '--help, against node -e 0', value: times.ratio, unit: '×', atMost: 3, detail: describeRates(times, 'ms') },
  ];
}
