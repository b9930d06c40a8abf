import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { judgeGates, runExperiment } from '../../../app/index.ts';
import { withTemporaryFolder } from '../../../batch/store/workspace.ts';
import { PIG } from '../command-cost.ts';
import { compare, describeRates, type Figure, type Sampler } from '../measure.ts';

const GATES = [
  { share: 'winner_seat = 0', at_most: 0.6 },
  { median: 'turns', at_most: 20 },
  { mean: 'highest.score - lowest.score', at_least: 10 },
];

/** The columns behind those gates. */
const COLUMNS = {
  matches: ['match_id', 'variant', 'seed', 'turns', 'capped', 'winner_seat'],
  seats: ['match_id', 'seat', 'score'],
};

function milliseconds(work: () => Promise<unknown>): Sampler {
  return async () => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
}

/** Opens the store, and reads these selections of its columns into JavaScript. */
async function scan(db: string, select: (column: string) => string): Promise<void> {
  const instance = await DuckDBInstance.create(db, { access_mode: 'READ_ONLY' });
  const connection = await instance.connect();
  for (const [table, columns] of Object.entries(COLUMNS)) {
    (await connection.runAndReadAll(`SELECT ${columns.map(select).join(', ')} FROM batch_1.${table}`)).getColumns();
  }
  connection.closeSync();
  instance.closeSync();
}

export default function measure(): Promise<Figure[]> {
  return withTemporaryFolder(async (folder) => {
    const db = join(folder, 'results.duckdb');
    await runExperiment({ game: PIG, seeds: 100_000, players: ['holder', 'holder'], gates: GATES }, { db });
    const against = async (what: string, select: (column: string) => string, atMost?: number): Promise<Figure> => {
      const times = await compare(
        milliseconds(() => judgeGates({ db })),
        milliseconds(() => scan(db, select)),
        5,
      );
      const name = `three gates on 100,000 games, against ${what}`;
      return { name, value: times.ratio, unit: '×', atMost, detail: describeRates(times, 'ms') };
    };
    return [
      await against('reading their columns from DuckDB', (column) => column, 3),
      await against('a scan that stays inside DuckDB', (column) => `sum(hash(${column}))`),
    ];
  });
}
