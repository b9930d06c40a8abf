import { loadEmpire } from '../../../ai/empire/game.ts';
import { bareGames } from '../bare-games.ts';
import { cBaseline } from '../c-baseline.ts';
import { compare, cpuSampler, type Figure, threeDigits } from '../measure.ts';

const GAMES_A_SAMPLE = 60;
/** V8 is still compiling for the first few hundred games, and that would count as their time. */
const SAMPLES_TO_WARM_UP = 10;
const ROUNDS = 25;

/** Whole scripted games, with their set-up, metrics and events, but nothing stored. */
export default async function measure(): Promise<Figure[]> {
  const playGames = bareGames(loadEmpire(), ['scripted', 'scripted'], 300, GAMES_A_SAMPLE);
  for (let sample = 0; sample < SAMPLES_TO_WARM_UP; sample++) await playGames();
  const { subject, baseline, ratio } = await compare(cpuSampler(playGames), cBaseline(), ROUNDS);
  return [
    {
      name: 'one scripted empire round, in C iterations',
      value: 1 / ratio,
      unit: '',
      atMost: 60,
      detail: `${threeDigits(subject)} rounds/s against ${threeDigits(baseline)} iterations/s`,
    },
  ];
}
