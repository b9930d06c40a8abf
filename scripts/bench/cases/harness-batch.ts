import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from '../../../analysis/statistics/intervals.ts';
import { DEFAULTS } from '../../../batch/experiment/experiment.ts';
import { withTemporaryFolder } from '../../../batch/store/workspace.ts';
import { commandCost, runCost } from '../command-cost.ts';
import { type Figure, threeDigits } from '../measure.ts';

const SEEDS = 10_000;
const SCRIPTED = { game: 'empire', seeds: SEEDS, players: ['scripted', 'scripted'] };
const ROUNDS = 3;
const BARE_LOOP = fileURLToPath(new URL('../bare-loop.js', import.meta.url));

export default function measure(): Promise<Figure[]> {
  return withTemporaryFolder(async (folder) => {
    const file = join(folder, 'scripted.json');
    writeFileSync(file, JSON.stringify(SCRIPTED));
    const sparse = join(folder, 'sparse.json');
    writeFileSync(sparse, JSON.stringify({ ...SCRIPTED, record_every: DEFAULTS.turnLimit }));
    const stored = (workers: number, path = file) => runCost(path, '--workers', String(workers), '--no-report');
    const bare = (threads: number) => commandCost([BARE_LOOP, String(SEEDS), String(threads)]);
    const rounds: number[][] = [];
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push(
        [await stored(2), await bare(2), await stored(1), await bare(1), await stored(2, sparse)].map(
          ({ seconds }) => SEEDS / seconds,
        ),
      );
    }
    const rate = (column: number): string => threeDigits(median(rounds.map((rates) => rates[column])));
    const figure = (name: string, subject: number, baseline: number, atLeast?: number): Figure => ({
      name,
      value: median(rounds.map((rates) => rates[subject] / rates[baseline])),
      unit: '×',
      atLeast,
      detail: `${rate(subject)} against ${rate(baseline)} games/s`,
    });
    return [
      figure('a stored batch of scripted empire games, against the bare loop, on two threads', 0, 1, 0.75),
      figure('the same, with record_every at the turn limit', 4, 1, 0.75),
      figure('two workers, against one', 0, 2, 1.75),
      figure('the bare loop on two threads, against one', 1, 3),
    ];
  });
}
