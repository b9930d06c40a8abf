// Finds the seats in a record that holds a whole game, or a whole turn.
import { InputError, suggestName } from '../../../sim/core/input-error.ts';
import { foldCase } from '../../match/names.ts';
import { quoted } from '../cells.ts';
import { isNamed, NAMES, ORDERED_SIDES, OTHER_SIDES, plainName } from '../vocabulary.ts';
import { sideOf } from '../winner-words.ts';
import type { Sample, Source } from './sample.ts';
import type { Owned, Seating } from './seating.ts';
import { byMarks, byNumbers, byOpponent, byWonColumns, inColumnOrder, marking, without } from './seats-by-names.ts';
import { byLists, byNesting, holdersIn, nestedUnder } from './seats-by-nesting.ts';
import { byLoser, byMatchup, byWinnersColumns, byWinnersWords } from './seats-by-winners.ts';

const namesPlayer = ({ name }: Owned): boolean => name === '' || isNamed(name, NAMES.player) || name === 'player';

/** The seats that `--seats` names. Without any of them, a record has none. */
export function givenSeats(sources: readonly Source[], given: readonly string[], sample: Sample): Seating | undefined {
  if (given.length > 1) {
    const seats = byMarks(sources, given, true);
    const winners = sample.names
      .filter((name) => isNamed(name, [...NAMES.winner, ...NAMES.result]))
      .flatMap((name) => sample.distinct(name));
    const isKnown = (side: string): boolean =>
      sample.names.some((name) => without(name, side)) || winners.some((text) => sideOf(text) === sideOf(side));
    const areColumns = given.some((side) => sample.names.some((name) => foldCase(name) === foldCase(side)));
    const unknown = areColumns || !given.some(isKnown) ? given.find((side) => !isKnown(side)) : undefined;
    if (unknown === undefined)
      return seats.some(({ columns }) => columns.length > 0) ? { seats, order: 'play' } : undefined;
    throw new InputError(`--seats: no column is marked ${quoted(unknown)}. ${suggestName(unknown, sample.names)}`);
  }
  const [holder, depth] = holdersIn(sources).find(([name]) => plainName(name) === plainName(given[0])) ?? [];
  if (holder !== undefined) return nestedUnder(sources, holder, depth as number);
  const [only] = byMarks(sources, given, true);
  if (only.columns.length > 0) return { seats: [only], order: 'play' };
  if (sample.names.some((name) => without(name, given[0]))) return undefined;
  throw new InputError(
    `--seats: no key or column is called ${quoted(given[0])}. ${suggestName(given[0], sample.names)}`,
  );
}

/** Of the ways to find seats in a record, the one that best accounts for the winners. */
export function findSeats(sources: readonly Source[], sample: Sample, winner?: Source): Seating | undefined {
  const winners = winner ? sample.winners(winner.name) : [];
  const nested = byNesting(sources, winners);
  if (nested) return nested;
  const hasWinner = winner !== undefined && isNamed(winner.name, NAMES.winner);
  const found = [
    byNumbers(sources, false),
    ...ORDERED_SIDES.map((sides) =>
      sides[0] === 'white' ? inColumnOrder(sample, marking(sources, sides, 'play')) : marking(sources, sides, 'play'),
    ),
    byOpponent(sources),
    byWinnersWords(sources, sample, winners),
    ...OTHER_SIDES.map((sides) => (winner ? inColumnOrder(sample, marking(sources, sides, 'fixed')) : undefined)),
    winner && byWinnersColumns(sources, sample, winner),
    byWonColumns(sources),
    hasWinner ? byNumbers(sources, true) : undefined,
    hasWinner ? byLoser(sources, winner) : undefined,
    hasWinner ? byMatchup(sources, sample, winners) : undefined,
    sample.once('has winners', () => sample.names.some((name) => isNamed(name, NAMES.winner)))
      ? byLists(sources, sample)
      : undefined,
  ].filter((seating) => seating !== undefined);
  if (found.length < 2) return found[0];
  const explained = ({ seats }: Seating): number => {
    const sides = new Set(seats.map(({ side }) => sideOf(side ?? '')));
    const names = seats.flatMap(({ columns }) =>
      columns.filter(({ source }) => source !== winner && !sample.isNumeric(source.name)),
    );
    const known = new Set(names.flatMap(({ source }) => sample.distinct(source.name)));
    return winners.filter((text) => known.has(text) || sides.has(sideOf(text))).length;
  };
  const score = (seating: Seating): number =>
    4 * explained(seating) +
    2 * Number(seating.order === 'play') +
    Number(seating.seats.every(({ columns }) => columns.some(namesPlayer)));
  return found.reduce((best, seating) => (score(seating) > score(best) ? seating : best));
}
