import { loadSiege } from '../../../ai/siege/game.ts';
import { median } from '../../../analysis/statistics/intervals.ts';
import { effectiveKnobs } from '../../../sim/core/knobs.ts';
import { Random } from '../../../sim/core/random.ts';
import { cpuSampler, type Figure } from '../measure.ts';

const SAMPLES = 9;
const RUNS_A_SAMPLE = 4;
const PLAYERS = ['generalist', 'builder', 'fighter', 'support'];

/** Whole four-player runs, with their bots, metrics and events, but nothing stored. A turn is a second of play. */
export default async function measure(): Promise<Figure[]> {
  const game = loadSiege();
  const setup = { knobs: effectiveKnobs(game.knobs), players: PLAYERS, options: PLAYERS.map(() => ({})) };
  let seed = 0;
  const sample = cpuSampler(async () => {
    let seconds = 0;
    for (let played = 0; played < RUNS_A_SAMPLE; played++) {
      seed++;
      const match = { ...setup, seed, turnLimit: 1500, rng: new Random(seed, 'dice'), event: () => {} };
      await game.play(match, () => void seconds++);
    }
    return seconds;
  });
  await sample();
  const speeds: number[] = [];
  while (speeds.length < SAMPLES) speeds.push(await sample());
  return [{ name: 'a four-player siege run, against real time', value: median(speeds), unit: '×', atLeast: 1000 }];
}
