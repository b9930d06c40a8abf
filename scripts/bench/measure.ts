import { median } from '../../analysis/statistics/intervals.ts';

/** Does some work, and says how many units of it a second of CPU time would do. */
export type Sampler = () => number | Promise<number>;

/** One line of the benchmark's output. */
export interface Figure {
  readonly name: string;
  readonly value: number;
  /** Printed straight after the value, such as "×" or " MB". */
  readonly unit: string;
  readonly atLeast?: number;
  readonly atMost?: number;
  /** The rates behind a ratio. */
  readonly detail?: string;
}

/** The default export of a case file. */
export type BenchCase = () => Promise<Figure[]>;

const ROUNDS = 9;

/** Times `work`, which returns how many units it did, by this process's CPU time. */
export function cpuSampler(work: () => number | Promise<number>): Sampler {
  return async () => {
    const start = process.cpuUsage();
    const units = await work();
    const { user, system } = process.cpuUsage(start);
    return units / ((user + system) / 1e6);
  };
}

/** Medians over the rounds. `ratio` is that of each round's own ratio, subject over baseline. */
export interface Comparison {
  readonly subject: number;
  readonly baseline: number;
  readonly ratio: number;
}

/** Samples the two by turns, after one round to warm up, so that a noisy moment slows both alike. */
export async function compare(subject: Sampler, baseline: Sampler, rounds = ROUNDS): Promise<Comparison> {
  const samples: [number, number][] = [];
  for (let round = 0; round <= rounds; round++) samples.push([await subject(), await baseline()]);
  samples.shift();
  return {
    subject: median(samples.map(([ours]) => ours)),
    baseline: median(samples.map(([, theirs]) => theirs)),
    ratio: median(samples.map(([ours, theirs]) => ours / theirs)),
  };
}

export function threeDigits(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

/** "1,300,000 against 2,800,000 iterations/s" */
export function describeRates({ subject, baseline }: Comparison, unit: string): string {
  return `${threeDigits(subject)} against ${threeDigits(baseline)} ${unit}`;
}
