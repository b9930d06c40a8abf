import { statSync } from 'node:fs';
import { join } from 'node:path';
import { judgeGates, runExperiment } from '../../../app/index.ts';
import { withTemporaryFolder } from '../../../batch/store/workspace.ts';
import { PIG } from '../command-cost.ts';
import { compare, cpuSampler, describeRates, type Figure } from '../measure.ts';

const GAMES = 10_000;

export default function measure(): Promise<Figure[]> {
  return withTemporaryFolder(async (folder) => {
    const [db, report] = [join(folder, 'results.duckdb'), join(folder, 'report.html')];
    const gates = [{ median: 'turns', at_most: 20 }];
    await runExperiment({ game: PIG, seeds: GAMES, players: ['holder', 'holder'], gates }, { db });
    const judged = (path?: string) =>
      cpuSampler(async () => (await judgeGates({ db, report: path, replays: 0 })).games.played);
    const rates = await compare(judged(), judged(report), 3);
    return [
      { name: 'Report of 10,000 games, size', value: statSync(report).size / 1e6, unit: ' MB', atMost: 5 },
      {
        name: 'CPU time of judging with it, against without',
        value: rates.ratio,
        unit: '×',
        detail: describeRates(rates, 'games/s'),
      },
    ];
  });
}
