import type { Interval } from '../statistics/intervals.ts';
import type { Verdict } from './verdict.ts';

// These are part of what `--json` prints. Fields are only ever added.

/** One statistic, for one variant and group. */
export interface Figure {
  name: string;
  variant: string;
  group?: string;
  /** Under `matchups`, the variants that this group occurs in. */
  matchups?: string[];
  /** As the file spells it: share, median, p90 and so on. */
  statistic: string;
  expression: string;
  where?: string;
  value: number | null;
  /** Set when unknown endings make the value only a bound. */
  bound?: 'lower' | 'upper';
  interval: Interval;
  /** The rows that count: matches, or seats under `by`. */
  games: number;
  excluded: number;
  /** The different seeds among `games`. */
  samples: number;
}

export interface GateResult extends Figure {
  verdict: Verdict;
  at_least?: number;
  at_most?: number;
  /** Set when the whole interval was judged. */
  confidence?: number;
  blocking: boolean;
  /** The chance that as many fresh seeds would give another verdict. Null when too little is known. */
  flip_risk?: number | null;
  /** About how many seeds in all would take the interval clear of the threshold, if it is not and more can. */
  seeds_needed?: number;
  /** Set when unknown endings or missing rows would leave it inconclusive on any number of seeds. */
  undecidable?: true;
  /** For a gate on content, on its first result: every name that does not pass, the worst first. */
  offenders?: string[];
  /** Set when `value` is a change from this variant, or from `baseline`. */
  versus?: string;
  change?: 'absolute' | 'relative';
  paired?: boolean;
  /** Set when every seed of the baseline has been played, so that more cannot narrow the interval. */
  baseline_exhausted?: true;
  /** The two statistics behind a change: that of `versus`, and that of `variant`. */
  from?: number | null;
  to?: number | null;
  /** The same gate on the baseline's games. */
  baseline?: { verdict: Verdict; value: number | null };
  /** The first few seeds behind a verdict other than pass, the most telling first. */
  seeds: number[];
  /** What a reader must know to trust the verdict, in sentences. */
  notes: string[];
}
