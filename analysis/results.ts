import type { GameCounts } from '../batch/store/batches.ts';
import type { BaselineResult } from './compare/results.ts';
import type { Finding, Lead } from './findings/finding.ts';
import type { Verdict } from './gates/verdict.ts';
import type { Interval } from './statistics/intervals.ts';
import type { StudyResults } from './studies/results.ts';

// These are what `--json` prints and the library returns. Fields are only ever added.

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
  /** Set when capped games make the value only a bound. */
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

export interface MatchError {
  variant: string;
  seed: number;
  rotation: number;
  message: string;
  /** The end of what the game printed. */
  log: string | null;
  /** The command that plays the match again. */
  command: string;
}

export type BatchVerdict = Verdict | 'error';

export interface BatchResult extends StudyResults {
  batch: string;
  verdict: BatchVerdict;
  /** Null for a partial batch. */
  digest: string | null;
  /** Whether some planned matches were never played. */
  partial: boolean;
  game: { name: string; version: string };
  games: GameCounts;
  gates: GateResult[];
  summary: Figure[];
  /** Questions for a playtest, if the experiment lists any. They never touch the verdict. */
  manual_checks?: { question: string; status: 'open' }[];
  findings: Finding[];
  /** How the lead moves in each variant. Empty when the game records no standing. */
  leads: Lead[];
  /** The first few matches that crashed or hung. */
  errors: MatchError[];
  /** Set under `until_decided`: the most seeds that a variant played, and how many looks share the risk. */
  until_decided?: { seeds: number; max_seeds: number; looks: number; decided: boolean };
  baseline?: BaselineResult;
  /** The path of the baseline file, if one was asked for. Null when a partial or crashed batch could not give one. */
  saved_baseline?: string | null;
  /** The path of the HTML report, if one was written. */
  report?: string;
}

export interface BatchListing extends Pick<BatchResult, 'batch' | 'digest' | 'partial' | 'game' | 'games'> {
  experiment: string;
  created_at: string;
  git_commit: string | null;
}
