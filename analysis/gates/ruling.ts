import type { Band, Gate } from '../../batch/experiment/experiment.ts';
import { changesBySeed, sharingSeeds } from '../statistics/change.ts';
import { type Row, Rows, seedFinder } from '../statistics/rows.ts';
import { counted } from '../wording.ts';
import { dropoutsOf, hasDropped } from './dropouts.ts';
import { influenceAgainst, seedsAgainst, seedsWhere } from './explain.ts';
import { type JudgedSample, type Measurement, rowsFor, type Versus } from './measurement.ts';
import { isAbove, isBelow, type Verdict, verdictOf } from './verdict.ts';

export interface Ruling {
  verdict: Verdict;
  /** The seeds that a reader should look at first. */
  seeds: number[];
  /** Makes a test of the sample's rows, taken in order, for all that are behind the verdict. */
  behind?(): (row: Row) => boolean;
  note?: string;
  /** Set when only more seeds are lacking. */
  wantsSeeds?: boolean;
  /** Set when no number of seeds would decide it. */
  isUndecidable?: boolean;
  /** Set when the verdict does not come from the statistic, so that no flip risk can be given. */
  isOverruled?: boolean;
}

type Evidence = Pick<Ruling, 'seeds' | 'behind'>;

export function undecided(note: string, evidence: Evidence = { seeds: [] }): Ruling {
  return { verdict: 'inconclusive', note, ...evidence };
}

function rowsWhere(sides: readonly Rows[], holds: (row: Row) => boolean): Evidence {
  return { seeds: seedsWhere(sides, holds), behind: () => holds };
}

function tooFew({ minGames }: Gate, sample: JudgedSample, seeds: number): Ruling {
  const where = sample.versus ? ' on both sides' : '';
  const note =
    seeds === 0
      ? `No game is eligible${where}.`
      : `Only ${counted(seeds, 'seed is', 'seeds are')} eligible${where}, and the gate needs ${minGames}.`;
  const behind = rowsWhere([sample.rows], ({ exclusion, ending }) => Boolean(exclusion || ending));
  return { ...undecided(note, behind), wantsSeeds: true };
}

/** Whether the least and the greatest reading lie beyond luck on different sides of a threshold. */
function isUndecidable({ readings }: Measurement, band: Band): boolean {
  const byValue = readings.toSorted((a, b) => Number(a.value) - Number(b.value));
  const [least, greatest] = [byValue[0].interval[1] ?? Infinity, byValue[byValue.length - 1].interval[0] ?? -Infinity];
  const cannotPass = isBelow(least, band) || isAbove(greatest, band);
  return cannotPass && !isBelow(greatest, band) && !isAbove(least, band);
}

function unknownNote({ uses, matches, versus }: JudgedSample, sides: readonly Rows[]): string {
  const [uncertain, games] = [sides.map((rows) => rows.uncertain), [matches.size, versus?.matches.size ?? 0]].map(
    (counts) => counts.reduce((total, count) => total + count),
  );
  const some = `${uncertain.toLocaleString('en-US')} of ${counted(games, 'game')}`;
  const isCapped = seedsWhere(sides, ({ ending, capped }) => Boolean(ending && capped)).length > 0;
  if (uses?.firstTurn && !(isCapped && (uses.winner || uses.length))) {
    return `In ${some} a first_turn never came, and the verdict depends on how late that counts. Judge the share in which it comes by some turn.`;
  }
  if (!isCapped) return `${some} record no winner, and the verdict depends on who won. Import a column that says.`;
  const what = uses?.winner || uses?.reason ? 'how they would have ended' : 'how long they would have run';
  return `${some} stopped undecided, and the verdict depends on ${what}. Raise the turn limit or, if it is a rule of the game, set capped_games: draw.`;
}

function dependsOnEndings(sample: JudgedSample, measurement: Measurement, band: Band): Ruling {
  const sides = [sample.rows, ...(sample.versus ? [sample.versus.rows] : [])];
  const behind = rowsWhere(sides, ({ ending }) => Boolean(ending));
  return { ...undecided(unknownNote(sample, sides), behind), isUndecidable: isUndecidable(measurement, band) };
}

/** A row for each paired seed, with its own change. */
function changeRows({ statistic, change = 'absolute' }: Gate, sample: JudgedSample, versus: Versus): Rows {
  const changes = new Rows();
  if (!versus.paired) return changes;
  const [before, after] = sharingSeeds(rowsFor(statistic, versus), rowsFor(statistic, sample));
  for (const own = changesBySeed(before, after, change); own.next(); ) {
    changes.push({ seed: own.seed, match: 0, value: own.numerator, denominator: 1 });
  }
  return changes;
}

/** The rows that move a value toward its threshold. For a change, those of the seeds that do. */
function rowsAgainst(gate: Gate, band: Band, sample: JudgedSample, value: number): Evidence {
  const { versus } = sample;
  const statistic = versus ? ({ kind: 'mean' } as const) : gate.statistic;
  const rows = versus ? changeRows(gate, sample, versus) : sample.rows;
  const influenceOf = influenceAgainst(statistic, band, value);
  const isAgainst = (row: Row): boolean => influenceOf(row) !== undefined;
  const bySeed = (): ((row: Row) => boolean) => {
    const hasSeed = seedFinder(rows, isAgainst);
    return (row) => !row.exclusion && hasSeed(row.seed);
  };
  return { seeds: seedsAgainst(statistic, band, rows, value), behind: versus ? bySeed : () => isAgainst };
}

export function rule(gate: Gate, band: Band, sample: JudgedSample, measurement: Measurement): Ruling {
  const { value, span, interval, seeds, change } = measurement;
  const { versus, vanishedFrom } = sample;
  if (band.atLeast === undefined && band.atMost === undefined) return undecided('This group has no band. Give it one.');
  if (vanishedFrom) {
    return undecided(
      `This group is in ${vanishedFrom}, and in none of these games. If that is meant, leave it out with where.`,
    );
  }
  if (value === null && sample.rows.uncertain > 0) return dependsOnEndings(sample, measurement, band);
  if (seeds < gate.minGames) return tooFew(gate, sample, seeds);
  if (value === null) {
    const isFromZero = change?.from === 0 && change.to !== null;
    const note = isFromZero
      ? 'A change from zero has no relative size. Use change: absolute.'
      : 'The divisor sums to zero.';
    return undecided(
      note,
      rowsWhere([sample.rows], () => true),
    );
  }

  const dropouts = dropoutsOf(sample, versus);
  if (dropouts) {
    const behind = rowsWhere([sample.rows, ...(versus ? [versus.rows] : [])], hasDropped);
    const note = `${dropouts.note} If that is meant, leave them out with where.`;
    return { ...undecided(note, behind), isUndecidable: dropouts.isClear, isOverruled: true };
  }

  const byValue = verdictOf(span, band);
  if (byValue === 'inconclusive') return dependsOnEndings(sample, measurement, band);
  const verdict = gate.confidence === undefined ? byValue : verdictOf(interval, band);
  if (verdict === 'pass') return { verdict, seeds: [] };
  const behind = rowsAgainst(gate, band, sample, value);
  if (verdict === 'fail') return { verdict, ...behind };
  // `distinct` is read on the experiment's own seeds, so added ones change nothing.
  const isFixed = gate.statistic.kind === 'distinct';
  return {
    ...undecided('The interval reaches across the threshold.', behind),
    wantsSeeds: true,
    isUndecidable: isFixed,
  };
}
