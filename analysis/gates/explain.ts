import type { Band, Gate, Statistic } from '../../batch/experiment/experiment.ts';
import { listed } from '../findings/phrases.ts';
import { countSharedSeeds, isEligible, isRecorded, type Row, type Rows } from '../statistics/rows.ts';
import { counted } from '../wording.ts';
import type { JudgedSample, Measurement, Versus } from './measurement.ts';
import type { Sample } from './sample.ts';
import { isAbove, isBelow } from './verdict.ts';

const MOST_SEEDS_NAMED = 20;
const MOST_GROUPS_NAMED = 5;

/** The first few seeds that have such a row, in any ending. */
export function seedsWhere(sides: readonly Rows[], holds: (row: Row) => boolean): number[] {
  const seeds = new Set<number>();
  for (const rows of sides) {
    for (const row = rows.cursor(); seeds.size < MOST_SEEDS_NAMED && row.next(); ) if (holds(row)) seeds.add(row.seed);
  }
  return [...seeds];
}

/** Scores how far a row moves a value toward the threshold that it misses or nears. It is undefined if it does not. */
export function influenceAgainst({ kind }: Statistic, band: Band, value: number): (row: Row) => number | undefined {
  const tooLow = value - (band.atLeast ?? -Infinity) < (band.atMost ?? Infinity) - value;
  return (row) => {
    if (!isEligible(row)) return undefined;
    if (kind === 'distinct') return 0;
    if (kind === 'share' || kind === 'count') return row.value === (tooLow ? 0 : 1) ? 0 : undefined;
    const own = row.value / row.denominator;
    if (tooLow) return isBelow(own, band) ? -own : undefined;
    return isAbove(own, band) ? own : undefined;
  };
}

/** The first few seeds whose rows count against a gate, the most extreme first. */
export function seedsAgainst(statistic: Statistic, band: Band, rows: Rows, value: number): number[] {
  const influenceOf = influenceAgainst(statistic, band, value);
  let worst: { seed: number; influence: number }[] = [];
  rows.forEach((row) => {
    const influence = influenceOf(row);
    const rival = worst.find(({ seed }) => seed === row.seed) ?? worst[MOST_SEEDS_NAMED - 1];
    if (influence === undefined || (rival && influence <= rival.influence)) return;
    worst = [...worst.filter((other) => other !== rival), { seed: row.seed, influence }].sort(
      (a, b) => b.influence - a.influence || 0,
    );
  });
  return worst.map(({ seed }) => seed);
}

/** Why rows were left out, a sentence for each cause. `where` speaks for itself unless it left too few. */
export function exclusionNotes(gate: Gate, { rows, byStage, ungrouped }: Sample, tooFew: boolean): string[] {
  if (byStage && rows.size === 0) return ['No match reported an event of kind "stage".'];
  const perSeat = gate.by.length > 0 ? 'seat' : 'game';
  const noun = byStage ? 'stage' : perSeat;
  const { excluded } = rows;
  const causes: [number, string][] = [
    [tooFew ? excluded.ineligible : 0, `did not meet "${gate.where}"`],
    [excluded['ended early'], `ended before turn ${gate.atTurn}`],
    [excluded.missing + excluded.unknown, 'had no value'],
  ];
  const notes = causes.flatMap(([count, what]) =>
    count > 0 ? [`${count.toLocaleString('en-US')} of ${counted(rows.size, noun)} ${what}.`] : [],
  );
  if (ungrouped) notes.push(`${counted(ungrouped.count, noun)} had no ${gate.by.join(' or ')}, and joined no group.`);
  return notes;
}

export function leftOutNotes({ emptied = [], withoutMirrors }: Sample): string[] {
  return [
    emptied.length > 0 && `Not judged, since where leaves out all their games: ${listed(emptied, MOST_GROUPS_NAMED)}.`,
    withoutMirrors && 'Mirror matches are left out, since they are even by definition.',
  ].filter((note) => typeof note === 'string');
}

/** Says so when a count is not of all the seeds that were played. */
export function countNotes({ statistic: { kind } }: Gate, { perSeeds, matches }: Sample): string[] {
  if (perSeeds === undefined || (kind !== 'count' && kind !== 'distinct')) return [];
  const [own, played] = [counted(perSeeds, 'seed'), matches.seeds.toLocaleString('en-US')];
  return [
    kind === 'count'
      ? `This is the count per ${own}, over all ${played}.`
      : `This is of the first ${own} of ${played}.`,
  ];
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
export function pairingNotes({ rows, versus, vanishedFrom }: JudgedSample, { seeds }: Measurement): string[] {
  if (!versus || vanishedFrom) return [];
  if (!versus.paired) return [`Compared unpaired, since too few of these seeds were played in ${versus.name}.`];
  const played = rows.seeds;
  const lost = countSharedSeeds(rows, versus.rows, isEligible, isRecorded) - seeds;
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
