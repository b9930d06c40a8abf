import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { loadDataFolder } from '../../../batch/games/data/data-folder.ts';
import { cpuSampler, type Figure, threeDigits } from '../measure.ts';

const NUMBERS = 50_000;
const COLUMNS = 10;

type Row = Record<string, string | number>;

const WRITERS: Record<string, (rows: Row[]) => string> = {
  json: (rows) => JSON.stringify(rows, null, 2),
  csv: (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join()).join('\r\n'),
  yaml: (rows) => stringify(rows),
  toml: (rows) =>
    rows
      .flatMap((row) => ['[[unit]]', ...Object.entries(row).map(([key, cell]) => `${key} = ${JSON.stringify(cell)}`)])
      .join('\n'),
};

function rowsOf(numbers: number): Row[] {
  return Array.from({ length: numbers / COLUMNS }, (_, row) => ({
    id: `unit_${row}`,
    ...Object.fromEntries(
      Array.from({ length: COLUMNS }, (_, at) => [`stat_${at}`, ((row * 7 + at) % 500) / (1 + (at % 2))]),
    ),
  }));
}

/** The CPU seconds in which a folder loads, whose numbers are shared among these formats. */
async function secondsFor(formats: readonly string[], numbers: number): Promise<number> {
  const home = mkdtempSync(join(tmpdir(), 'autoplay-bench-'));
  try {
    mkdirSync(join(home, 'data'));
    for (const format of formats)
      writeFileSync(join(home, 'data', `${format}.${format}`), WRITERS[format](rowsOf(numbers / formats.length)));
    return numbers / (await cpuSampler(async () => (await loadDataFolder('data', home)).knobs.length)());
  } finally {
    rmSync(home, { recursive: true });
  }
}

export default async function measure(): Promise<Figure[]> {
  const formats = Object.keys(WRITERS);
  const figures: Figure[] = [
    {
      name: '50,000 numbers in all four formats, from a cold start',
      value: await secondsFor(formats, NUMBERS),
      unit: ' s',
    },
  ];
  for (const format of formats) {
    const [some, most] = [await secondsFor([format], NUMBERS), await secondsFor([format], 5 * NUMBERS)];
    const detail = `${threeDigits(most)} against ${threeDigits(some)} s`;
    figures.push({
      name: `250,000 numbers in one ${format} file, against 50,000`,
      value: most / some,
      unit: '×',
      atMost: 8,
      detail,
    });
  }
  return figures;
}
