import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { importTelemetry } from '../../../app/import.ts';
import { withTemporaryFolder } from '../../../batch/store/workspace.ts';
import { cpuSampler, type Figure, threeDigits } from '../measure.ts';

const TURNS = 100;
const FACTIONS = ['Sea Folk', 'Hill Folk'];

/** Two-seat games written turn by turn, so that no game's rows are together. */
function writeTelemetry(path: string, rows: number): void {
  writeFileSync(path, 'game,turn,seat,faction,tier_peak,cities,gold,won,reason\n');
  for (let turn = 1; turn <= TURNS; turn++) {
    const lines = Array.from({ length: rows / TURNS }, (_, index) => {
      const [game, seat] = [index >> 1, index & 1];
      const metrics = [(turn + index) % 5, (turn * index) % 13, ((turn * index) % 9973) / 4];
      const outcome = turn === TURNS ? [Number(game % 2 === seat), 'domination'] : [0, ''];
      return `${[game, turn, seat, FACTIONS[seat], ...metrics, ...outcome].join()}\n`;
    });
    appendFileSync(path, lines.join(''));
  }
}

async function rowsPerSecond(folder: string, rows: number): Promise<number> {
  const [csv, db] = [join(folder, 'games.csv'), join(folder, 'results.duckdb')];
  writeTelemetry(csv, rows);
  rmSync(db, { force: true });
  return cpuSampler(async () => (await importTelemetry(csv, { db })).imported.files[0].rows)();
}

export default function measure(): Promise<Figure[]> {
  return withTemporaryFolder(async (folder) => {
    const [small, large] = [await rowsPerSecond(folder, 1_000_000), await rowsPerSecond(folder, 5_000_000)];
    return [
      {
        name: 'Import of a 5-million-row CSV, peak memory',
        value: process.resourceUsage().maxRSS / 1024,
        unit: ' MB',
        atMost: 1000,
      },
      {
        name: 'Its time per row, against that of 1 million rows',
        value: small / large,
        unit: '×',
        atMost: 1.25,
        detail: `${threeDigits(large)} against ${threeDigits(small)} rows/s`,
      },
    ];
  });
}
