import type { Band, Gate } from '../../batch/experiment/experiment.ts';
import { countSeeds, type Observation } from '../statistics/estimate.ts';
import { counted } from '../wording.ts';
import type { Measurement } from './measurement.ts';
import { type Exclusion, eligible, type Sample } from './sample.ts';
import { isAbove, isBelow } from './verdict.ts';
import { type JudgedSample, seedSet, type Versus } from './versus.ts';

const MOST_SEEDS_NAMED = 20;

export function seedsOf(rows: readonly { seed: number }[]): number[] {
  const seeds = new Set<number>();
  for (const { seed } of rows) if (seeds.add(seed).size === MOST_SEEDS_NAMED) break;
  return [...seeds];
}

/** The rows that pull a value toward the threshold that it misses or nears, the most extreme first. */
export function rowsAgainst<Row extends Observation & { exclusion?: Exclusion }>(
  gate: Pick<Gate, 'statistic'>,
  band: Band,
  sample: { rows: readonly Row[] },
  value: number,
): Row[] {
  const rows = sample.rows.filter(({ exclusion }) => exclusion === undefined);
  const { kind } = gate.statistic;
  if (kind === 'distinct') return rows;
  const tooLow = value - (band.atLeast ?? -Infinity) < (band.atMost ?? Infinity) - value;
  if (kind === 'share' || kind === 'count') return rows.filter((row) => row.value === (tooLow ? 0 : 1));
  const own = (row: Row): number => row.value / row.denominator;
  return rows
    .filter((row) => (tooLow ? isBelow(own(row), band) : isAbove(own(row), band)))
    .sort((a, b) => (tooLow ? own(a) - own(b) : own(b) - own(a)) || 0);
}

/** Why rows were left out, a sentence for each cause. `where` speaks for itself unless it left too few. */
export function exclusionNotes(gate: Gate, sample: Sample, tooFew: boolean): string[] {
  if (sample.byStage && sample.rows.length === 0) return ['No match reported an event of kind "stage".'];
  const perSeat = gate.by.length > 0 ? 'seat' : 'game';
  const noun = sample.byStage ? 'stage' : perSeat;
  const causes: [Exclusion, string][] = [
    ['ended early', `ended before turn ${gate.atTurn}`],
    ['missing', 'had no value'],
  ];
  if (tooFew) causes.unshift(['ineligible', `did not meet "${gate.where}"`]);
  const excluded = sample.rows.filter(({ exclusion }) => exclusion !== undefined);
  const notes = causes.flatMap(([cause, what]) => {
    const count = excluded.filter(({ exclusion }) => exclusion === cause).length;
    return count > 0 ? [`${count} of ${counted(sample.rows.length, noun)} ${what}.`] : [];
  });
  if (sample.ungrouped)
    notes.push(`${counted(sample.ungrouped, noun)} had no ${gate.by.join(' or ')}, and joined no group.`);
  return notes;
}

/** What would decide a gate that lacks only seeds. */
export function seedAdvice(needed: number | undefined, versus?: Versus): string {
  const about = needed === undefined ? undefined : `About ${counted(needed, 'seed')} would decide it`;
  if (versus?.paired && versus.seedsLeft === 0) {
    return `${about ? `${about}, but the` : 'The'} baseline has only ${counted(versus.shared, 'seed')} to pair with. Save it with more.`;
  }
  return about ? `${about}.` : 'Play more seeds.';
}

/** Says so when a change does not rest on every seed, paired. */
export function pairingNotes({ rows, versus }: JudgedSample, { seeds }: Measurement): string[] {
  if (!versus) return [];
  if (!versus.paired) return [`Compared unpaired, since too few of these seeds were played in ${versus.name}.`];
  const played = countSeeds(rows);
  const ownEligible = seedSet(eligible(rows));
  const lost = [...seedSet(versus.rows)].filter((seed) => ownEligible.has(seed)).length - seeds;
  return [
    ...(versus.shared < played
      ? [`Only ${versus.shared} of the ${counted(played, 'seed')} were played in ${versus.name}, and count.`]
      : []),
    ...(lost > 0 ? [`${counted(lost, 'seed is', 'seeds are')} left out, as not eligible in ${versus.name}.`] : []),
  ];
}

/** Says so when a length gate's threshold lies beyond what the turn limit lets a game show. */
export function limitNotes(gate: Gate, band: Band, turnLimit: number | null): string[] {
  const { kind } = gate.statistic;
  const isLength = gate.expression.toLowerCase() === 'turns' && (kind === 'mean' || kind === 'quantile');
  if (!isLength || turnLimit === null) return [];
  const advice = (threshold: number): string =>
    `under a ${turnLimit}-turn limit. Raise turn_limit above ${threshold} to test it.`;
  if (band.atLeast !== undefined && band.atLeast > turnLimit)
    return [`This gate can never pass ${advice(band.atLeast)}`];
  if (band.atMost === undefined || band.atMost < turnLimit) return [];
  return [`This gate can never fail ${band.atLeast === undefined ? '' : 'for long games '}${advice(band.atMost)}`];
}
