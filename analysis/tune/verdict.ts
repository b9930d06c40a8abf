import { listed, percent } from '../findings/phrases.ts';
import type { BatchVerdict } from '../results.ts';
import type { Observation } from './candidate.ts';
import { findConflicts } from './conflicts.ts';
import type { TuneResult } from './results.ts';
import type { Search } from './search.ts';

export type Ruling = Pick<TuneResult, 'verdict' | 'conflicts' | 'notes'>;

/** What the leader's games show. */
export interface Evidence {
  /** Over the search and the fresh seeds together. */
  overall: Observation[];
  /** The gates that the fresh seeds alone do not show to hold beyond luck. */
  unproven: string[];
}

const MORE_GAMES = 'Raise max_games to settle it.';
const MOST_GATES_NAMED = 3;

function missNote({ target, shares, shortfall, value }: Observation): string[] {
  if (target.kind === 'eligibility') {
    return [`"${target.gate}" has too few eligible games to reach its min_games in a usual run.`];
  }
  if (shares)
    return [
      `These values break "${target.gate}": the share goes from ${percent(shares.from)} to ${percent(shares.to)}.`,
    ];
  return shortfall && value !== null ? [`"${target.gate}" holds only thanks to games that are capped or missing.`] : [];
}

function unprovenNote(gates: readonly string[]): string {
  const names = listed(
    gates.map((name) => `"${name}"`),
    MOST_GATES_NAMED,
  );
  return `The fresh seeds pass ${names} by so little that it could be luck. ${MORE_GAMES}`;
}

/** A roster's last values play only fresh seeds, so its evidence is those and the guards. */
export function ruleOnRoster(confirmed: BatchVerdict, { overall, unproven }: Evidence): Ruling {
  const broken = overall.filter(({ holds }) => !holds).flatMap(missNote);
  if (confirmed !== 'error' && broken.length > 0) return { verdict: 'fail', conflicts: [], notes: broken };
  if (confirmed === 'pass' && unproven.length > 0)
    return { verdict: 'inconclusive', conflicts: [], notes: [unprovenNote(unproven)] };
  const advice =
    'A group may miss by luck, or because its knob is at the end of its range. Raise max_games, or widen the range.';
  return { verdict: confirmed, conflicts: [], notes: confirmed === 'fail' ? [advice] : [] };
}

/**
 * A pass needs the confirmation to pass beyond luck, and the gates to hold over all the leader's games too. The search
 * picks whatever was lucky, so only seeds that it never saw can bound the risk.
 */
export function ruleOnTuning(search: Search, confirmed: BatchVerdict, { overall, unproven }: Evidence): Ruling {
  const missed = overall.filter((observation) => !observation.holds);
  const ruling = (verdict: BatchVerdict, ...notes: string[]): Ruling => ({ verdict, conflicts: [], notes });
  if (confirmed === 'error') return ruling('error');
  if (missed.length === 0) {
    if (confirmed === 'pass' && unproven.length === 0) return ruling('pass');
    if (confirmed === 'pass') return ruling('inconclusive', unprovenNote(unproven));
    const how = confirmed === 'fail' ? 'not on the fresh seeds alone' : 'the fresh seeds alone leave a gate undecided';
    return ruling(confirmed, `The gates hold over all the games of these values, but ${how}. ${MORE_GAMES}`);
  }

  const conflicts = findConflicts(search);
  const notes = [...new Set(missed.flatMap(missNote))];
  if (confirmed === 'pass' && notes.length === 0) {
    notes.push('These values passed on the fresh seeds, but miss once their games in the search are counted too.');
  }
  if (conflicts.length === 0) notes.push(`A passing setting may lie near these values. ${MORE_GAMES}`);
  return { verdict: 'fail', conflicts, notes };
}
