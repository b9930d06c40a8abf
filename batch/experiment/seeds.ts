import { showValue } from '../../sim/core/schema-issues.ts';
import type { SeedRange } from './experiment.ts';
import type { Source } from './source.ts';

type SeedsKey = number | string | (number | string)[];

const SPELLINGS = 'Write a count (10), a range (1000..1099) or a list ([3, 7, 9]), in whole numbers from 0.';

function parseRange(item: number | string): SeedRange | undefined {
  const match = /^\s*(\d+)\s*(?:\.\.\s*(\d+)\s*)?$/.exec(String(item));
  if (!match) return undefined;
  const range: SeedRange = [Number(match[1]), Number(match[2] ?? match[1])];
  return range.every(Number.isSafeInteger) && range[0] <= range[1] ? range : undefined;
}

export function resolveSeeds(source: Source, seeds: SeedsKey): SeedRange[] {
  const isCount = !Array.isArray(seeds) && /^\s*\d+\s*$/.test(String(seeds));
  const ranges = [isCount ? `1..${seeds}` : seeds].flat().map((item, index) => {
    const range = parseRange(item);
    if (range) return range;
    throw source.fault(['seeds', index], `seeds cannot be ${showValue(isCount ? seeds : item)}. ${SPELLINGS}`);
  });

  const ascending = ranges.map((range, index) => ({ range, index })).sort((a, b) => a.range[0] - b.range[0]);
  for (let at = 1; at < ascending.length; at++) {
    const { range, index } = ascending[at];
    if (range[0] <= ascending[at - 1].range[1]) {
      throw source.fault(['seeds', index], `seed ${range[0]} is listed twice, and would count twice. Remove one.`);
    }
  }
  return ranges;
}

export function countSeeds(ranges: readonly SeedRange[]): number {
  return ranges.reduce((count, [first, last]) => count + last - first + 1, 0);
}
