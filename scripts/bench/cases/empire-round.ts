import { loadEmpire } from '../../../ai/empire/game.ts';
import { effectiveKnobs } from '../../../sim/core/knobs.ts';
import { Random } from '../../../sim/core/random.ts';
import { cBaseline } from '../c-baseline.ts';
import { compare, cpuSampler, type Figure, threeDigits } from '../measure.ts';

const GAMES_A_SAMPLE = 60;
/** V8 is still compiling for the first few hundred games, and that would count as their time. */
const SAMPLES_TO_WARM_UP = 10;
const ROUNDS = 25;

/** Whole scripted games, with their set-up, metrics and events, but nothing stored. */
export default async function measure(): Promise<Figure[]> {
  const game = loadEmpire();
  const setup = { knobs: effectiveKnobs(game.knobs), players: ['scripted', 'scripted'], options: [{}, {}] };
  let seed = 0;
  const playGames = async (): Promise<number> => {
    let rounds = 0;
    for (let played = 0; played < GAMES_A_SAMPLE; played++) {
      seed++;
      const match = { ...setup, seed, turnLimit: 300, rng: new Random(seed, 'dice'), event: () => {} };
      await game.play(match, () => void rounds++);
    }
    return rounds;
  };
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
