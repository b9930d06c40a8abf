import { InputError } from '../../sim/core/input-error.ts';
import { LIMITS } from '../experiment/limits.ts';

const KEY_COLUMNS = ['match_id', 'variant', 'seed', 'rotation'];
const SEAT_COLUMNS = new Set([...KEY_COLUMNS, 'turn', 'seat', 'player', 'won']);
const MATCH_COLUMNS = new Set([
  ...KEY_COLUMNS,
  ...['turns', 'capped', 'open_ended', 'reason', 'winners', 'winner_seat', 'digest'],
  ...['winner', 'highest', 'lowest', 'total'],
]);

/** Marks the stored column of a label, so that a label and a metric of one name cannot collide. */
export const LABEL_PREFIX = 'label:';

const MOST_NAMES_KEPT = 2000;

/** Memoises a function of a name, since every match brings the same names. */
function memoised<Result>(compute: (name: string) => Result): (name: string) => Result {
  const known = new Map<string, Result>();
  return (name) => {
    if (known.size === MOST_NAMES_KEPT) known.clear();
    if (!known.has(name)) known.set(name, compute(name));
    return known.get(name) as Result;
  };
}

/** A name as SQL compares it: only ASCII letters lose their case. */
export const foldCase = memoised((name) => name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()));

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
export const seatNameProblem = memoised((name) => nameProblem(name, (folded) => SEAT_COLUMNS.has(folded)));

/** Why a match's metric cannot have this name, if it cannot. */
export const matchNameProblem = memoised((name) =>
  nameProblem(name, (folded) => MATCH_COLUMNS.has(folded) || /^p\d+$/.test(folded)),
);

/** The names that one match has used, each checked once. */
export class NameRegister {
  private readonly spellings = new Map<string, string>();

  constructor(private readonly problemOf: (name: string) => string | undefined) {}

  admit(name: string): void {
    const problem = this.problemOf(name);
    if (problem) throw new InputError(problem);
    const folded = foldCase(name);
    const twin = this.spellings.get(folded) ?? name;
    if (twin !== name)
      throw new InputError(`"${twin}" and "${name}" differ only in case, which SQL ignores. Rename one.`);
    this.spellings.set(folded, name);
    if (this.spellings.size > LIMITS.metricsPerGame) {
      throw new InputError(`the game records more than ${LIMITS.metricsPerGame} metrics, which is the limit.`);
    }
  }
}
