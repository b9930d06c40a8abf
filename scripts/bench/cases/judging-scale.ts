import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runExperiment } from '../../../app/index.ts';
import { withTemporaryFolder } from '../../../batch/store/workspace.ts';
import { AUTOPLAY, type Cost, commandCost, costFigure } from '../command-cost.ts';
import { playPig, repeatGames } from '../large-store.ts';
import type { Figure } from '../measure.ts';

const MANY_METRICS = fileURLToPath(new URL('../many-metrics.js', import.meta.url));
const COMMANDS = { gate: [], compare: ['1', '2'], report: ['--replays', '0'] };

async function costsIn(folder: string, db: string): Promise<Cost[]> {
  const costs: Cost[] = [];
  for (const [name, args] of Object.entries(COMMANDS)) {
    costs.push(await commandCost([AUTOPLAY, name, ...args, '--db', db], folder));
  }
  return costs;
}

async function byGames(folder: string): Promise<Figure[]> {
  const db = join(folder, 'pig.duckdb');
  await playPig(db);
  await repeatGames(db, 100_000);
  const small = await costsIn(folder, db);
  await repeatGames(db, 1_000_000);
  const large = await costsIn(folder, db);
  return Object.keys(COMMANDS).flatMap((name, index) => [
    costFigure(`${name} on a million games against 100,000`, [[large[index], small[index]]], 'megabytes', 2),
    costFigure(`${name} on a million games against 100,000`, [[large[index], small[index]]], 'seconds', 11),
  ]);
}

async function byMetrics(folder: string): Promise<Figure[]> {
  const costsWith = async (metrics: number): Promise<Cost[]> => {
    const db = join(folder, `metrics-${metrics}.duckdb`);
    const gates = [{ mean: 'total.roll_0', at_most: 10 }];
    for (const sides of [6, 7]) {
      await runExperiment(
        { game: MANY_METRICS, seeds: 2_000, players: ['a', 'a'], set: { metrics, sides }, gates },
        { db },
      );
    }
    return costsIn(folder, db);
  };
  const [few, many] = [await costsWith(49), await costsWith(499)];
  return Object.keys(COMMANDS).map((name, index) =>
    costFigure(`${name} on 499 metrics against 49`, [[many[index], few[index]]], 'seconds', 11),
  );
}

export default function measure(): Promise<Figure[]> {
  return withTemporaryFolder(async (folder) => [...(await byGames(folder)), ...(await byMetrics(folder))]);
}
