import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withTemporaryFolder } from '../../../batch/store/workspace.ts';
import { AUTOPLAY, type Cost, commandCost, costFigure } from '../command-cost.ts';
import type { Figure } from '../measure.ts';

const TURNS = 30;

/** A folder for each seed, with a line of JSON for each turn. */
function importCost(files: number): Promise<Cost> {
  return withTemporaryFolder((folder) => {
    for (let seed = 1; seed <= files; seed++) {
      const lines = Array.from({ length: TURNS }, (_, past) => ({
        turn: past + 1,
        players: [0, 1].map((seat) => ({ gold: (seed * past + seat) % 97, cities: past % 7 })),
        winner: past + 1 === TURNS ? seed % 2 : null,
      }));
      mkdirSync(join(folder, 'logs', `seed${seed}`), { recursive: true });
      writeFileSync(
        join(folder, 'logs', `seed${seed}`, 'turns.jsonl'),
        lines.map((line) => JSON.stringify(line)).join('\n'),
      );
    }
    return commandCost([AUTOPLAY, 'import', 'logs', '--no-report'], folder);
  });
}

export default async function measure(): Promise<Figure[]> {
  const [small, large] = [await importCost(2500), await importCost(10_000)];
  const name = 'an import of 10,000 per-game files against 2,500';
  return [costFigure(name, [[large, small]], 'seconds', 4.4), costFigure(name, [[large, small]], 'megabytes', 1.5)];
}
