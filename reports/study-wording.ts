import type { PassingRange, SweepResult } from '../analysis/studies/results.ts';

const MOST_RANGES_LISTED = 12;

function rangeSentence({ knob, from, to, at }: PassingRange): string {
  const span = from === to ? `at ${knob} = ${from}` : `for ${knob} from ${from} to ${to}`;
  const others = Object.entries(at).map(([name, value]) => `${name} = ${value}`);
  return `All gates hold ${span}${others.length > 0 ? `, with ${others.join(' and ')}` : ''}.`;
}

/** Where in a sweep all gates hold. */
export function rangeSentences({ ranges, points }: SweepResult): string[] {
  if (ranges.length > 0) {
    const more = ranges.length - MOST_RANGES_LISTED;
    return [
      ...ranges.slice(0, MOST_RANGES_LISTED).map(rangeSentence),
      ...(more > 0 ? [`… and ${more} more, in --json.`] : []),
    ];
  }
  // With no gate that has to hold, every point passes.
  if (points.some(({ verdict }) => verdict === 'pass')) return [];
  const undecided = points.filter(({ verdict }) => verdict === 'inconclusive');
  const hope = undecided.length > 0 ? ` At ${undecided[0].variant} none fails, but one is inconclusive.` : '';
  return [`At no point of the sweep do all gates hold.${hope}`];
}
