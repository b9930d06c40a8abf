import { distance } from 'fastest-levenshtein';

/** A fault in what the user gave us. Its message says where, what and how to fix it, and is shown without a stack. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

const MOST_NAMES_LISTED = 12;
const LONGEST_NAME_COMPARED = 200;
const LONG_NAME = 7;

/** The valid name that `name` most plausibly misspells, if any. */
export function nearestName(name: string, validNames: Iterable<string>): string | undefined {
  const typed = name.slice(0, LONGEST_NAME_COMPARED).toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 3.5)) + 1;
  for (const valid of validNames) {
    const known = valid.toLowerCase();
    const lacksOnlyItsPath = known.endsWith(`.${typed}`);
    const edits = lacksOnlyItsPath ? 1 : distance(typed, known);
    if (edits < least && edits < Math.max(typed.length, known.length)) {
      least = edits;
      nearest = valid;
    }
  }
  return nearest;
}

/** Like `nearestName`, for places where unknown names are allowed, so that only a slip of the hand may count. */
export function misspeltName(name: string, validNames: Iterable<string>): string | undefined {
  const nearest = nearestName(name, validNames) ?? '';
  const slips = nearest.length >= LONG_NAME ? 2 : 1;
  return nearest && distance(name.toLowerCase(), nearest.toLowerCase()) <= slips ? nearest : undefined;
}

/** The sentence that follows "unknown name": the nearest valid one, or else the first few that there are. */
export function suggestName(name: string, validNames: Iterable<string>): string {
  const names = [...validNames];
  const nearest = nearestName(name, names);
  if (nearest !== undefined) return `Did you mean ${nearest}?`;
  if (names.length === 0) return 'There are none to choose from.';
  const more = names.length > MOST_NAMES_LISTED ? ` and ${names.length - MOST_NAMES_LISTED} more` : '';
  return `Choose from ${names.slice(0, MOST_NAMES_LISTED).join(', ')}${more}.`;
}
