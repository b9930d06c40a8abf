import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Loader } from '../../../batch/games/modules/loader.ts';
import { compare, cpuSampler, describeRates, type Figure } from '../measure.ts';

const RULES = `export enum Terrain { Hill = 2 }
  export class Dice { static sides = 6; static roll(x: number): number { return x ^ Dice.sides; } }
  export function step(x: number): number { const next = (y: number) => y + 1; return next(Math.imul(x, 31)); }`;
const LOOP = `export let x = 1;
  export function spin() { let y = x; for (let i = 0; i < 1e7; i++) y = Dice.roll(step(y) + Terrain.Hill); x = y; return 1e7; }`;
const FILES = {
  'rules.ts': RULES,
  'index.ts': "export * from './rules';",
  'whole.ts': `${RULES}\n${LOOP}`,
  'split.ts': `import { Dice, step, Terrain } from './index';\n${LOOP}`,
};

export default async function measure(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'autoplay-bench-'));
  const samplerOf = async (file: string) =>
    cpuSampler(((await new Loader(join(folder, file)).run([])) as { spin(): number }).spin);
  try {
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
    const rates = await compare(await samplerOf('split.ts'), await samplerOf('whole.ts'));
    const name = 'a hot loop through `export *`, against one in a single file';
    return [{ name, value: rates.ratio, unit: '×', atLeast: 0.8, detail: describeRates(rates, 'steps/s') }];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
