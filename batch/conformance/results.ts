/** What `check` looks for, and what holds of a game in which it is not found. */
export const CHECKS = {
  crash: 'every match is played and recorded without an error',
  'never-ends': 'games end',
  'no-legal-action': 'the seat to move always has a legal action',
  'shallow-copy': 'search leaves the real state alone',
  'nan-metric': 'metrics are finite numbers',
  'undeclared-metric': 'it records only the names that it declares',
  nondeterminism: 'the same match always ends alike',
  'state-leak': 'no state leaks from one match into the next',
  'ignored-seed': 'different seeds give different games',
  'frame-effect': 'frames can be drawn, and do not change the game',
} as const;

export type FindingKind = keyof typeof CHECKS;

/** What is wrong, how to mend it, and where in a match it first shows. */
export interface Fault {
  kind: FindingKind;
  message: string;
  mend: string;
  turn?: number;
  seat?: number;
  metric?: string;
  /** The end of what the game printed. */
  log?: string;
}

/** A fault, and the match that shows it, if one match does. */
export interface Finding extends Fault {
  seed?: number;
  players?: string[];
}

export interface CheckResult {
  game: string;
  version: string;
  verdict: 'pass' | 'fail';
  /** How many matches were played, repeats included. */
  matches: number;
  /** A check is skipped when it does not apply, or when another finding stands in its way. */
  checks: { kind: FindingKind; name: string; verdict: 'pass' | 'fail' | 'skipped' }[];
  findings: Finding[];
}
