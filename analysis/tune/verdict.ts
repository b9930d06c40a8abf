import type { BatchVerdict } from '../results.ts';
import type { Reading } from './candidate.ts';
import { findConflicts } from './conflicts.ts';
import type { TuneResult } from './results.ts';
import type { Search } from './search.ts';

type Ruling = Pick<TuneResult, 'verdict' | 'conflicts' | 'notes'>;

const MORE_GAMES = 'Raise max_games to settle it.';

/**
 * A pass needs the confirmation to pass, and also the gates to hold over all the leader's games. Without the second,
 * a setting that misses narrowly would often pass by luck.
 */
export function ruleOnTuning(search: Search, confirmed: BatchVerdict, overall: readonly Reading[]): Ruling {
  const missed = overall.filter((reading) => !reading.holds);
  const ruling = (verdict: BatchVerdict, ...notes: string[]): Ruling => ({ verdict, conflicts: [], notes });
  if (confirmed === 'error') return ruling('error');
  if (missed.length === 0) {
    if (confirmed === 'pass') return ruling('pass');
    const how = confirmed === 'fail' ? 'not on the fresh seeds alone' : 'the fresh seeds alone leave a gate undecided';
    return ruling(confirmed, `The gates hold over all the games of these values, but ${how}. ${MORE_GAMES}`);
  }

  const conflicts = findConflicts(search);
  const rarelyEligible = new Set(missed.filter(({ target }) => target.isEligibility).map(({ target }) => target.gate));
  const notes = [...rarelyEligible].map(
    (gate) => `"${gate}" has too few eligible games to reach its min_games in a usual run.`,
  );
  if (confirmed === 'pass' && notes.length === 0) {
    notes.push('These values passed on the fresh seeds, but miss once their games in the search are counted too.');
  }
  if (conflicts.length === 0) notes.push(`A passing setting may lie near these values. ${MORE_GAMES}`);
  return { verdict: 'fail', conflicts, notes };
}
