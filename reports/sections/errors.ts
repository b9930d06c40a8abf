import { MOST_ERROR_SEEDS } from '../../analysis/errors.ts';
import type { ErrorGroup } from '../../analysis/results.ts';
import { counted } from '../../analysis/wording.ts';
import type { NoteBlock, Section } from '../blocks.ts';
import { describeMatch } from '../replay-wording.ts';
import { section, text } from './parts.ts';

const MOST_CAUSES = 5;

/** Such as "seed 3", or "3 matches, in search (seeds 1, 2, 4)". */
function describeGroup({ count, seeds, in_search: isInSearch }: ErrorGroup): string {
  const named = `${seeds.length === 1 ? 'seed' : 'seeds'} ${seeds.join(', ')}`;
  const where = isInSearch ? ', in search' : '';
  if (count === 1) return named + where;
  const more = count > seeds.length && seeds.length === MOST_ERROR_SEEDS ? ', …' : '';
  return `${counted(count, 'match', 'matches')}${where} (${named}${more})`;
}

/** @param errored How many matches crashed or hung in all, if that may be more than the groups hold. */
export function errorsSection(groups: readonly ErrorGroup[], errored = 0): Section | undefined {
  const causes = groups.map(
    (group, index): NoteBlock => ({
      kind: 'note',
      topic: describeGroup(group),
      status: 'error',
      testCase: { name: describeMatch(group), message: group.message },
      notes: [{ text: group.message, log: group.log ?? undefined, command: group.command }],
      minor: index >= MOST_CAUSES,
    }),
  );
  const rest = groups.reduce((left, { count }) => left - count, errored);
  const others = `${counted(rest, 'more match', 'more matches')} failed for other causes: see the errors view of "autoplay sql".`;
  const lead = `A match that crashed or hung counts in no figure.${groups.length > 1 ? ' The commonest cause is first.' : ''}`;
  return section({ id: 'errors', title: 'Errors', link: 'Errors', lead, besideVerdict: true }, [
    ...causes,
    text([rest > 0 && others]),
  ]);
}
