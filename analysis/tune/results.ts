import type { KnobValue, KnobValues } from '../../sim/core/knobs.ts';
import type { BatchResult, BatchVerdict, MatchErrors } from '../results.ts';
import type { ScreenedEffect } from '../studies/screen.ts';

// These are what `tune --json` prints and the library returns. Fields are only ever added.

export interface TuneResult extends MatchErrors {
  experiment: string;
  /** `pass` only when `set` held on seeds that the search never saw. */
  verdict: BatchVerdict;
  /** The value found for every searched knob, or those of a roster that change. Unless the verdict is `pass`, it is the nearest miss. */
  set: KnobValues;
  /** The other knobs that the file or `--set` gave a value. `set` was confirmed only together with these. */
  fixed: KnobValues;
  knobs: TunedKnob[];
  /** Under `--cache`, `cached` of those played came from the store, and `replayed` of those were played again as a test. */
  games: { budget: number; played: number; search: number; confirmation: number; cached?: number; replayed?: number };
  /** The first and last seed of each stage. */
  seeds: { search: [number, number]; confirmation: [number, number] | null };
  /** After a screen: its clear effects and those of the chosen knobs, each over the middle half of the knob's range. */
  screening?: ScreenedEffect[];
  path: TuneRound[];
  /** Every setting that was played, in the order in which they were first tried. */
  candidates: TuneCandidate[];
  /** When nothing passes: groups of gates that no setting seems to meet together. A group of one is out of reach. */
  conflicts: string[][];
  /** The stored batch that played `set` on fresh seeds. Left out when a crash ended the search. */
  confirmation?: BatchResult;
  /** What a reader must know to trust the verdict, in sentences. */
  notes: string[];
  /** The file that `set` was saved into. */
  written?: string;
  /** The data files that `set` was saved into, each with the lines that changed. */
  written_data?: { file: string; lines: { line: number; from: string; to: string }[] }[];
  /** The path of the HTML report, if one was written. */
  report?: string;
}

export interface TunedKnob {
  name: string;
  /** In a roster, the group that it belongs to. */
  group?: string;
  from: KnobValue;
  to: KnobValue;
  range: [KnobValue, KnobValue];
}

/** Some candidates, played on the same new seeds. */
export interface TuneRound {
  /** From 1. */
  round: number;
  /** Positions in `candidates`. */
  played: number[];
  seeds: number;
  /** The games played by the end of this round, earlier ones included. */
  games: number;
  /** The position in `candidates` of the best so far, and its values. */
  leader: number;
  set: KnobValues;
  /** The search's estimate of the chance that the leader passes every gate on fresh seeds. */
  chance: number;
}

export interface TuneCandidate {
  set: KnobValues;
  /** The sum of its knobs' moves, each as a share of that knob's range. */
  change: number;
  seeds: number;
  /** Whether every gate's value lay within its thresholds, over those seeds. */
  holds: boolean;
  gates: { name: string; variant: string; group?: string; value: number | null; holds: boolean }[];
}
