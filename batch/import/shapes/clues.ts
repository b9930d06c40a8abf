import { foldCase } from '../../match/names.ts';
import { flagValue } from '../cells.ts';
import { keyOf } from '../column-names.ts';
import type { ReadOptions } from '../options.ts';
import { isNamed, NAMES, OPPONENT, ORDERED_SIDES, plainName, VERSUS } from '../vocabulary.ts';
import { isSeatless, scoreIn, sideOf } from '../winner-words.ts';
import type { Columns } from './columns.ts';
import type { Sample, Source } from './sample.ts';
import type { Owned } from './seating.ts';

export const LONGEST_SEAT_LIST = 16;

/** What the sample's values show of a column, where its name is not enough. */
export class Clues {
  constructor(
    readonly sample: Sample,
    private readonly options: ReadOptions,
  ) {}

  /** `match` may as well hold "a vs b". */
  isId({ name }: Source): boolean {
    return this.sample.distinct(name).every((text) => !VERSUS.test(text));
  }

  tellsSeatsApart({ name }: Source, all: Columns): boolean {
    const { sample } = this;
    const id = all.id;
    const turn = all.sourceOf('turn')?.name;
    const within = id ?? turn;
    if (within === undefined) return false;
    return sample.once(`tells seats apart ${name} ${within}`, () => {
      const texts = sample.texts(name);
      const differing = sample.continuing(within).filter((at) => texts[at] !== texts[at - 1]);
      // Two rows of one seed with the players swapped are two games.
      const results = sample.texts(all.find([...NAMES.won, ...NAMES.result])?.source.name ?? '');
      // Both sides' views of one game have opposite results.
      const areViews = !differing.some(
        (at) => results[at] === results[at - 1] && results[at] !== '' && !isSeatless(results[at]),
      );
      const isSwapped = (at: number): boolean =>
        sample.names.some(
          (other) =>
            other !== name &&
            !(areViews && OPPONENT.test(plainName(other))) &&
            !isNamed(other, [...NAMES.winner, ...NAMES.result]) &&
            sample.texts(other)[at] === texts[at - 1] &&
            sample.texts(other)[at - 1] === texts[at] &&
            !sample.isNumeric(other),
        );
      return (
        differing.length >= 0.4 * sample.cells(name).filter(Boolean).length &&
        differing.length > 0 &&
        !differing.slice(0, 20).every(isSwapped)
      );
    });
  }

  holdsFlags({ name }: Source): boolean {
    return this.sample.once(`flags ${name}`, () =>
      this.sample.distinct(name).every((text) => flagValue(text) !== undefined || isSeatless(text)),
    );
  }

  /** Whether a `result` column names winners: by score, as "X wins", or by one of the seats' sides or names. */
  holdsWinners(source: Source, known: ReadonlySet<string> = new Set()): boolean {
    const texts = this.sample.distinct(source.name);
    const sides = new Set([...known, ...ORDERED_SIDES.flat()].map(sideOf));
    const named = this.sample.winners(source.name);
    if (named.length > 0 && this.sample.isNumeric(source.name))
      return known.size > 0 && named.every((text) => /^(?:-1|0\.5|[012](?:\.0)?)$/.test(text));
    const names = (text: string): boolean =>
      (known.size > 0 ? scoreIn(text) !== undefined : /^(?:1-0|0-1)$/.test(text)) ||
      sides.has(sideOf(text)) ||
      (text.length === 1 && [...known, 'd'].some((side) => sideOf(side)[0] === text.toLowerCase())) ||
      /\w[\s_-]*(?:wins?|won)\b/i.test(text);
    return (
      texts.length > 0 &&
      (named.length > 0 || known.size > 0) &&
      ((this.options.winners?.length ?? 0) > 1 || 2 * named.filter(names).length >= named.length)
    );
  }

  lengthIn(columns: Columns): Owned | undefined {
    return columns.find(
      NAMES.length,
      (source) =>
        this.sample.isNumeric(source.name) &&
        this.sample.listLengths(source.name).length === 0 &&
        this.sample.distinct(source.name).every((text) => !/[.,]\d*[1-9]/.test(text) || /^\d+[.,]\d{3}$/.test(text)),
    );
  }

  /** Whether a column such as `round` counts a game's turns, and not the games. */
  countsTurns({ name }: Source, all: Columns, outcome?: Source): boolean {
    const { sample } = this;
    const id = all.id;
    const pairs = sample.continuing(id);
    const values = sample.texts(name).map(Number.parseFloat);
    const rising = pairs.filter((at) => values[at] > values[at - 1]).length;
    const present = values.filter((value) => !Number.isNaN(value)).length;
    return (
      rising > 0 &&
      rising >= 0.5 * (present - 1) &&
      !this.changes(outcome, pairs) &&
      (id !== undefined || !this.isAlwaysGiven(outcome, name))
    );
  }

  /** Whether records that have a `turn` each hold a whole game. */
  isOnePerGame(all: Columns, outcome?: Source): boolean {
    const { sample } = this;
    const turn = (all.sourceOf('turn') as Source).name;
    if (!this.isAlwaysGiven(outcome, turn)) return false;
    const { id } = all;
    const pairs = sample.continuing(id);
    const count = sample.texts(turn).filter(Boolean).length;
    if (id !== undefined && pairs.length > 0) return foldCase(turn) === 'turns' || this.changes(outcome, pairs);
    if (id !== undefined)
      return sample.distinct(id).length >= count && (count === 1 || sample.distinct(turn).length > 1);
    const turns = sample.texts(turn).map(Number);
    const rising = pairs.filter((at) => turns[at] > turns[at - 1]);
    const falling = pairs.filter((at) => turns[at] < turns[at - 1]);
    const run = rising.length >= falling.length ? rising : falling;
    return run.length <= 0.7 * pairs.length || this.changes(outcome, run);
  }

  /** The column that says who won by a flag, such as `won` or `result`. An empty one does if no other is there. */
  flagsIn(columns: Columns, names: readonly RegExp[] = [...NAMES.won, ...NAMES.result]): Owned | undefined {
    const holdsFlags = (source: Source): boolean => this.holdsFlags(source);
    return (
      columns.find(names, (source) => holdsFlags(source) && this.sample.distinct(source.name).length > 0) ??
      columns.find(names, holdsFlags)
    );
  }

  /**
   * Takes the column that says how a seat did, if it has one.
   * @param seats How many a game can have. A rank past that is one on a ladder.
   */
  takeOwnOutcome(seat: Columns, isStandard: boolean, seats = LONGEST_SEAT_LIST): boolean {
    const { sample } = this;
    const isNumeric = ({ name }: Source): boolean => sample.isNumeric(name);
    const isRank = (source: Source): boolean =>
      isNumeric(source) &&
      sample.distinct(source.name).every((text) => Number(text) <= seats) &&
      (!isStandard || sample.distinct(source.name).includes('1'));
    return (
      seat.take(
        'won',
        seat.left.find(({ name }) => keyOf(name) === 'won'),
      ) ||
      seat.take('won', this.flagsIn(seat)) ||
      seat.take('payoff', seat.find(NAMES.result, isNumeric), true) ||
      seat.take('rank', seat.find([...NAMES.rank, /^(?:ranks|placements)$/], isRank), true) ||
      seat.take(
        'payoff',
        seat.find(NAMES.payoff, (source) => isNumeric(source) && (!isStandard || source.header !== source.name)),
        true,
      )
    );
  }

  isAlwaysGiven(outcome: Source | undefined, beside: string): boolean {
    const count = (name: string): number => this.sample.texts(name).filter(Boolean).length;
    return outcome !== undefined && count(outcome.name) > 0.5 * count(beside);
  }

  /** Whether an outcome changes often between these records and those before them, as it does from game to game. */
  private changes(outcome: Source | undefined, records: readonly number[]): boolean {
    const texts = this.sample.texts(outcome?.name ?? '');
    const isOngoing = (text: string): boolean => !text || isSeatless(text) || /^(?:-1|0|false)$/i.test(text);
    return records.some((at) => !isOngoing(texts[at - 1]) && texts[at] !== '' && texts[at] !== texts[at - 1]);
  }
}
