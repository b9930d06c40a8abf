import { LIMITS } from '../limits.ts';

const KEY_COLUMNS = ['match_id', 'variant', 'seed', 'rotation'];
const SEAT_COLUMNS = new Set([...KEY_COLUMNS, 'turn', 'seat', 'player', 'won']);
const MATCH_COLUMNS = new Set([
  ...KEY_COLUMNS,
  ...['turns', 'capped', 'open_ended', 'reason', 'winners', 'winner_seat', 'digest'],
  ...['winner', 'highest', 'lowest', 'total'],
]);

/** Marks the stored column of a label, so that a label and a metric of one name cannot collide. */
export const LABEL_PREFIX = 'label:';

/** A name as SQL compares it: only ASCII letters lose their case. */
export function foldCase(name: string): string {
  return name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

function nameProblem(name: string, isTaken: (folded: string) => boolean): string | undefined {
  if (name.trim() === '') return 'a metric or label has an empty name. Give it one.';
  const shown = JSON.stringify(name.slice(0, LIMITS.nameLength));
  if (name.length > LIMITS.nameLength) return `the name ${shown}… is over ${LIMITS.nameLength} characters. Shorten it.`;
  if (/[\p{Cc}\p{Cs}]/u.test(name)) return `the name ${shown} holds a control character. Rename it.`;
  const folded = foldCase(name);
  if (isTaken(folded) || folded.startsWith(LABEL_PREFIX) || folded.startsWith('#') || folded === '__proto__') {
    return `the name ${shown} is taken by a column that autoplay fills in itself. Rename it.`;
  }
  return undefined;
}

/** Why a seat's metric or label cannot have this name, if it cannot. */
export function seatNameProblem(name: string): string | undefined {
  return nameProblem(name, (folded) => SEAT_COLUMNS.has(folded));
}

/** Why a match's metric cannot have this name, if it cannot. */
export function matchNameProblem(name: string): string | undefined {
  return nameProblem(name, (folded) => MATCH_COLUMNS.has(folded) || /^p\d+$/.test(folded));
}
