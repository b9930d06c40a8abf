import type { MatchFault } from '../match/fault.ts';
import type { Flaw, Trace } from '../match/trace.ts';

/** What `check` looks for, and what holds of a game in which it is not found. */
export const CHECKS = {
  crash: 'every match is played and recorded without an error',
  'never-ends': 'games end',
  'no-legal-action': 'the seat to move always has a legal action',
  'shallow-copy': 'search leaves the real state alone',
  'hidden-information': 'no player can use what its seat cannot see',
  'pending-move': 'moves that are made at once are written so',
  'nan-metric': 'metrics are finite numbers',
  'undeclared-metric': 'it records only the names that it declares',
  nondeterminism: 'the same match always ends alike',
  'state-leak': 'no state leaks from one match into the next',
  'ignored-seed': 'different seeds give different games',
  'ignored-data': 'it reads the data that it is given',
  'frame-effect': 'frames can be drawn, and do not change the game',
} as const;

export type CheckKind = keyof typeof CHECKS;

/** What is wrong, how to fix it, and where in a match it first shows. */
export interface Fault {
  kind: CheckKind;
  message: string;
  /** How to fix it. */
  mend: string;
  turn?: number;
  seat?: number;
  metric?: string;
  /** The end of what the game printed. */
  log?: string;
}

/** A fault, and the match that shows it, if one match does. */
export interface CheckFinding extends Fault {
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
  checks: { kind: CheckKind; name: string; verdict: 'pass' | 'fail' | 'skipped' }[];
  findings: CheckFinding[];
  /** For a process: what its engine still has to do before it can be played. */
  to_do: ToDo[];
  /** What was left out of the data files, or seems to have no effect. */
  notes: string[];
}

export interface ToDo {
  step: string;
  /** A line of the protocol. */
  example?: string;
}

function describeFlaw(flaw: Flaw): Fault {
  const where = flaw.turn === undefined ? 'in the outcome' : `for seat ${flaw.seat} on turn ${flaw.turn}`;
  const [message, fix] =
    flaw.kind === 'nan-metric'
      ? [
          `the metric "${flaw.metric}" is NaN or infinite ${where}, so gates count it as missing.`,
          'Look for a division by zero or an unset value. Record null where there is truly no value.',
        ]
      : [
          `"${flaw.metric}" is recorded ${where} but not declared, so no gate can use it.`,
          "Add it to the game's records.",
        ];
  return { ...flaw, message, mend: fix };
}

function describeFault({ kind, message, fix, log }: MatchFault): Fault {
  return {
    kind: kind === 'fatal' ? 'crash' : kind,
    message: fix ? message.replace(` ${fix}`, '') : message,
    mend: fix ?? 'Fix the error in the game; the seed and players shown here repeat it.',
    log,
  };
}

/** What was wrong in one match. If it failed, the last says why. */
export function faultsOf({ flaws, fault }: Trace): Fault[] {
  return [...flaws.map(describeFlaw), ...(fault ? [describeFault(fault)] : [])];
}
