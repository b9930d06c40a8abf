import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runExperiment } from '../../../app/index.ts';
import { withTemporaryFolder } from '../../../batch/store/workspace.ts';
import { AUTOPLAY, type Cost, commandCost, costFigure } from '../command-cost.ts';
import type { Figure } from '../measure.ts';

const game = fileURLToPath(new URL('../many-cards.js', import.meta.url));
const gates = [{ share: 'won', by: 'seat', at_most: 0.6 }];
const ROUNDS = 3;

export default function measure(): Promise<Figure[]> {
  return withTemporaryFolder(async (folder) => {
    const db = join(folder, 'results.duckdb');
    for (const reports of [true, false]) await runExperiment({ game, seeds: 100_000, gates, set: { reports } }, { db });
    const costOf = (...args: string[]): Promise<Cost> => commandCost([AUTOPLAY, ...args, '--db', db], folder);
    const rounds: Cost[][] = [];
    while (rounds.length < ROUNDS)
      rounds.push([await costOf('content', '1'), await costOf('gate', '1'), await costOf('gate', '2')]);
    const against = (what: string, other: number): Figure =>
      costFigure(
        `the table of 500 names over 100,000 games, against ${what}`,
        rounds.map((costs) => [costs[0], costs[other]]),
        'seconds',
        3,
      );
    return [
      // Its verdict comes with the table, so the second figure shows what the table itself costs.
      against('gate', 1),
      { ...against('gate on the same games with no events', 2), atMost: undefined },
      {
        name: 'its peak memory',
        value: Math.max(...rounds.map(([{ megabytes }]) => megabytes)),
        unit: ' MB',
        atMost: 1000,
      },
    ];
  });
}
