import { loadSiege } from '../../../ai/siege/game.ts';
import { median } from '../../../analysis/statistics/intervals.ts';
import { bareGames } from '../bare-games.ts';
import { cpuSampler, type Figure } from '../measure.ts';

const SAMPLES = 9;
const RUNS_A_SAMPLE = 4;
const PLAYERS = ['generalist', 'builder', 'fighter', 'support'];

/** Whole four-player runs, with their bots, metrics and events, but nothing stored. A turn is a second of play. */
export default async function measure(): Promise<Figure[]> {
  const sample = cpuSampler(bareGames(loadSiege(), PLAYERS, 1500, RUNS_A_SAMPLE));
  await sample();
  const speeds: number[] = [];
  while (speeds.length < SAMPLES) speeds.push(await sample());
  return [{ name: 'a four-player siege run, against real time', value: median(speeds), unit: '×', atLeast: 1000 }];
}
