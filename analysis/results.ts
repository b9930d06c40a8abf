import type { ImportRemarks } from '../batch/import/summary.ts';
import type { GameCounts } from '../batch/store/batches.ts';
import type { BaselineResult } from './compare/results.ts';
import type { Finding, Lead } from './findings/finding.ts';
import type { Figure, GateResult } from './gates/results.ts';
import type { Verdict } from './gates/verdict.ts';

// These are what `--json` prints and the library returns. Fields are only ever added.

export type { Figure, GateResult };

export interface MatchError {
  variant: string;
  seed: number;
  rotation: number;
  message: string;
  /** The end of what the game printed. */
  log: string | null;
  /** The command that plays the match again. Empty for an import, which has no game. */
  command: string;
}

/** The matches that failed for one cause, shown by the first of them. */
export interface ErrorGroup extends MatchError {
  count: number;
  /** The first few. */
  seeds: number[];
  /** Whether the rules failed on a line of play that search only tried. */
  in_search: boolean;
}

export interface MatchErrors {
  /** The first few matches that crashed or hung. */
  errors: MatchError[];
  /** The commonest causes, in that order. */
  error_groups: ErrorGroup[];
}

export type BatchVerdict = Verdict | 'error';

/** Each listed analysis adds its own fields, in its own file. */
export interface BatchResult extends MatchErrors {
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
  /** Set when findings did not read every game: says how many they did. */
  findings_sample?: string;
  /** How the lead moves in each variant. Empty when the game records no standing. */
  leads: Lead[];
  /** Set under `until_decided`: the most seeds that a variant played, and how many interim analyses share the risk. */
  until_decided?: { seeds: number; max_seeds: number; looks: number; decided: boolean };
  /** Where `variants` stand beside a study: its fields in each. Those of the first are also the result's own. */
  studies?: StratumResult[];
  baseline?: BaselineResult;
  /** For an imported batch: what its import warned of, and left out. */
  import_remarks?: ImportRemarks;
  /** The path of the baseline file, if one was asked for. Null when a partial or crashed batch could not give one. */
  saved_baseline?: string | null;
  /** The path of the HTML report, if one was written. */
  report?: string;
}

export interface StratumResult extends Partial<BatchResult> {
  variant: string;
}

export interface BatchListing extends Pick<BatchResult, 'batch' | 'digest' | 'partial' | 'game' | 'games'> {
  experiment: string;
  created_at: string;
  git_commit: string | null;
}
