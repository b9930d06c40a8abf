// A setting can meet a gate by making the awkward games stall, or drop out of it. So neither share may rise.
import { CLEARLY } from '../gates/dropouts.ts';
import type { Sample } from '../gates/sample.ts';
import { groupBy } from '../group-by.ts';
import { estimateChange } from '../statistics/change.ts';
import { leavesOutZero, sum } from '../statistics/intervals.ts';
import { isRecorded, type Row, type Rows } from '../statistics/rows.ts';
import { type Observation, shareError } from './candidate.ts';
import type { GateSamples } from './ledger.ts';

/** How far a share may rise above that of the present values. */
export const MOST_RISE = 0.05;

const CAP_GATE = /^\s*(not\s+)?capped\s*$/i;

function flagged(rows: Rows, isSet: (row: Row) => boolean): Rows {
  return rows.map((row) =>
    isRecorded(row) ? { seed: row.seed, match: row.match, value: Number(isSet(row)), denominator: 1 } : undefined,
  );
}

const cappedShare = ({ matches }: Sample): number =>
  matches.filter(({ capped }) => capped === true).size / matches.size;

function guard(name: string, { variant, matches }: Sample, from: number, to: number): Observation {
  const key = JSON.stringify([name, variant]);
  return {
    target: { key, gate: name, variant, kind: 'guard', strictness: 0, atMost: MOST_RISE },
    value: to - from,
    error: shareError(to, matches.seeds),
    holds: to - from <= MOST_RISE,
    shares: { from, to },
  };
}

function capGuards(own: readonly GateSamples[], present: readonly GateSamples[]): Observation[] {
  // A gate on the capped games says itself how many there may be.
  if (own.some(({ gate }) => CAP_GATE.test(gate.expression))) return [];
  const [now, before] = [own, present].map((all) =>
    groupBy(
      all.flatMap(({ samples }) => samples),
      ({ variant }) => variant,
    ),
  );
  return [...now].flatMap(([variant, [sample]]) => {
    const [earlier] = before.get(variant) ?? [];
    return earlier ? [guard('no more capped games', sample, cappedShare(earlier), cappedShare(sample))] : [];
  });
}

/** The share of a variant's rows that a gate leaves out, before and now: of them all, or of a group that is clearly worse. */
function excludedShares(before: readonly Sample[], now: readonly Sample[]): [from: number, to: number] {
  const shareOf = (samples: readonly Sample[], vanished = 0): number =>
    1 - sum(samples.map(({ rows }) => rows.eligible)) / (sum(samples.map(({ rows }) => rows.size)) + vanished || 1);
  const own = new Map(now.map((sample) => [sample.group, sample]));
  const lost = before.filter(({ group }) => !own.has(group)).map(({ rows, matches }) => rows.eligible / matches.size);
  const shares: [number, number][] = [[shareOf(before), shareOf(now, sum(lost) * now[0].matches.size)]];
  for (const earlier of before.length > 1 ? before : []) {
    const later = own.get(earlier.group);
    if (!later || shareOf([later]) - shareOf([earlier]) <= MOST_RISE) continue;
    const [from, to] = [earlier, later].map(({ rows }) => flagged(rows, ({ exclusion }) => exclusion !== undefined));
    const rise = estimateChange({ kind: 'share' }, from, to, { change: 'absolute', paired: false });
    if (leavesOutZero(rise.intervalAt(CLEARLY))) shares.push([shareOf([earlier]), shareOf([later])]);
  }
  return shares.reduce((worst, pair) => (pair[1] - pair[0] > worst[1] - worst[0] ? pair : worst));
}

function exclusionGuards({ gate, samples }: GateSamples, present: GateSamples): Observation[] {
  // To a count, a game that is left out is one in which the condition fails.
  if (gate.statistic.kind === 'count') return [];
  return [...groupBy(samples, ({ variant }) => variant)].flatMap(([variant, now]) => {
    const before = present.samples.filter((sample) => sample.variant === variant);
    const name = `no more games left out of ${gate.name}`;
    return before.length > 0 ? [guard(name, now[0], ...excludedShares(before, now))] : [];
  });
}

/** How a setting's shares of capped and excluded games stand to those of the present values. */
export function guardObservations(own: readonly GateSamples[], present: readonly GateSamples[]): Observation[] {
  return [...capGuards(own, present), ...own.flatMap((gate, index) => exclusionGuards(gate, present[index]))];
}
