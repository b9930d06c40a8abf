import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { median } from '../../analysis/statistics/intervals.ts';
import { withTemporaryFolder } from '../../batch/store/workspace.ts';
import { type Figure, threeDigits } from './measure.ts';

export const AUTOPLAY = fileURLToPath(new URL('../../cli/main.js', import.meta.url));
export const PIG = fileURLToPath(new URL('../../../examples/pig.ts', import.meta.url));

const SAMPLE_EVERY_MS = 50;
/** These are verdicts. Any other code means that the command did not do its work. */
const FINISHED_CODES = [0, 1, 3];

export interface Cost {
  seconds: number;
  /** The most resident memory that it and its child processes held at once. NaN where there is no /proc. */
  megabytes: number;
}

function residentMegabytes(pid: number | string | undefined): number {
  try {
    const kilobytes = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    return [...children].reduce((total, child) => total + residentMegabytes(child), Number(kilobytes) / 1024);
  } catch {
    return 0;
  }
}

/** Runs Node with these arguments, and times it by the wall clock, since threads and waits are what is measured. */
export async function commandCost(args: readonly string[], cwd?: string): Promise<Cost> {
  const start = performance.now();
  const child = spawn(process.execPath, args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
  let peak = 0;
  const sampling = setInterval(() => {
    peak = Math.max(peak, residentMegabytes(child.pid));
  }, SAMPLE_EVERY_MS);
  const [code] = await once(child, 'exit').finally(() => clearInterval(sampling));
  if (!FINISHED_CODES.includes(code)) throw new Error(`node ${args.join(' ')} ended with code ${code}.`);
  return { seconds: (performance.now() - start) / 1000, megabytes: peak || Number.NaN };
}

/** The cost of `autoplay run`, with a new store in a folder that is gone afterwards. */
export function runCost(...args: string[]): Promise<Cost> {
  return withTemporaryFolder((folder) => commandCost([AUTOPLAY, 'run', ...args], folder));
}

/** One cost of a large job as a multiple of a small one's: the median over some rounds. */
export function costFigure(
  name: string,
  rounds: [large: Cost, small: Cost][],
  key: keyof Cost,
  atMost: number,
): Figure {
  const [what, unit] = key === 'seconds' ? ['time', 's'] : ['peak memory', 'MB'];
  const [large, small] = [0, 1].map((size) => threeDigits(median(rounds.map((costs) => costs[size][key]))));
  return {
    name: `${name}, in ${what}`,
    value: median(rounds.map((costs) => costs[0][key] / costs[1][key])),
    unit: '×',
    atMost,
    detail: `${large} against ${small} ${unit}`,
  };
}
