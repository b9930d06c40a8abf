// The win matrix's own figures: mean points, with the intervals that a gate would give them.
import type { Experiment } from '../../batch/experiment/experiment.ts';
import { combine, estimateSample, measure, SHOWN_CONFIDENCE } from '../gates/measurement.ts';
import { type MatchRows, withDistinctEndings } from '../gates/read-rows.ts';
import type { Interval } from '../statistics/intervals.ts';
import { Rows } from '../statistics/rows.ts';
import { onSharedSeeds } from '../studies/pool.ts';
import { POINTS } from './read.ts';

/** A larger field has no cells: there would be up to millions, of a game or two each. */
export const MOST_WITH_CELLS = 64;

export interface WinRate {
  name: string;
  /** Mean points: a win is 1, and a two-seat draw or cap is 0.5. */
  value: number | null;
  /** Set when unknown endings make the value only a bound. */
  bound?: 'lower' | 'upper';
  /** Allows for every way that capped games could have ended. */
  interval: Interval;
  /** Set when it differs from `even` by more than chance, allowing for the number of rates shown. */
  lean?: 'strong' | 'weak';
  games: number;
  capped: number;
  /** The different seeds among `games`. */
  samples: number;
}

/** Some seats' points, and the positions of the variants that they come from. */
interface Tally {
  rows: Rows;
  tables: Set<number>;
}

const newTally = (): Tally => ({ rows: new Rows(), tables: new Set() });

function tallyIn<Key>(tallies: Map<Key, Tally>, key: Key): Tally {
  if (!tallies.has(key)) tallies.set(key, newTally());
  return tallies.get(key) as Tally;
}

export class WinRates {
  private readonly everybody = newTally();
  private readonly byValue = new Map<string, Tally>();
  /** By a value and its opponent. Against itself, a value has the points of the first seat. */
  private readonly byPair = new Map<string, Tally>();
  private knownEven?: ReturnType<typeof measure>;

  /** @param positions Of the variants that are read, in the experiment. */
  constructor(
    private readonly experiment: Experiment,
    private readonly positions: readonly number[],
  ) {}

  add({ variant, rows }: MatchRows, names: readonly (string | undefined)[]): void {
    const seatOf = new Map(rows.map((row, at) => [row, at % names.length]));
    // A log that gives no lengths leaves every game open-ended, also those that somebody won.
    const capped = rows[0].capped && !rows.some(({ ending, value }) => !ending && value === 1);
    const addTo = (tally: Tally, belongs: (seat: number) => boolean): void => {
      tally.tables.add(this.positions[variant]);
      for (const row of withDistinctEndings(rows, (own) => belongs(seatOf.get(own) as number)))
        tally.rows.push({ ...row, capped });
    };
    addTo(this.everybody, () => true);
    const present = new Set(names.filter((name) => name !== undefined));
    const isMirror = names.every((name) => name === names[0]);
    for (const name of present) {
      const tally = tallyIn(this.byValue, name);
      // A mirror match is even by definition, and would pull the value's rate toward that.
      if (!isMirror) addTo(tally, (seat) => names[seat] === name);
    }
    if (this.byValue.size > MOST_WITH_CELLS) {
      if (this.byPair.size > 0) this.byPair.clear();
      return;
    }
    for (const name of present) {
      for (const opponent of present) {
        if (opponent === name && !isMirror) continue;
        const tally = tallyIn(this.byPair, JSON.stringify([name, opponent]));
        addTo(tally, (seat) => (isMirror ? seat === 0 : names[seat] === name));
      }
    }
  }

  /** The rate at which all seats would be equal. */
  get even(): ReturnType<typeof measure> {
    if (this.knownEven) return this.knownEven;
    const rows = this.rowsOf(this.everybody);
    this.knownEven = measure(POINTS, { rows, matches: rows }, SHOWN_CONFIDENCE);
    return this.knownEven;
  }

  /** A value's rate against one opponent, or against all. It leans at the confidence that is given for its seeds. */
  rate(name: string, opponent: string | undefined, leansAt: (seeds: number) => number): WinRate {
    const rows = this.rowsOf(
      opponent === undefined ? this.byValue.get(name) : this.byPair.get(JSON.stringify([name, opponent])),
    );
    const estimates = estimateSample(POINTS, { rows, matches: rows });
    const { value, bound, interval, seeds, games } = combine(estimates, SHOWN_CONFIDENCE);
    const [[low, high], { span }] = [combine(estimates, leansAt(rows.seeds)).interval, this.even];
    const lean = (low ?? 0) > (span[1] ?? 1) ? 'strong' : (high ?? 1) < (span[0] ?? 0) ? 'weak' : undefined;
    let capped = 0;
    rows.forEach((row) => {
      capped += Number(row.capped);
    });
    return { name, value, bound, interval, lean, games, capped, samples: seeds };
  }

  private rowsOf(tally?: Tally): Rows {
    return tally ? onSharedSeeds(tally.rows, this.experiment, [...tally.tables]) : new Rows();
  }
}
