import { LIMITS } from '../../experiment/limits.ts';
import { compareIds } from '../cells.ts';
import { AGGREGATE, LOSER, OF_A_POSITION, ORDERED_SIDES, plainName, VERSUS } from '../vocabulary.ts';
import { isDrawLetter, numberIn, scoreIn, sideOf, subjectOf } from '../winner-words.ts';
import type { Sample, Source } from './sample.ts';
import type { Seating } from './seating.ts';
import { byMarks, inColumnOrder, marking, without } from './seats-by-names.ts';

/** The name of a second seat that the files show only by its losing. */
export const UNNAMED_RIVAL = 'other';

/** The columns in which each game's winner is found. */
export function byWinnersColumns(sources: readonly Source[], sample: Sample, winner: Source): Seating | undefined {
  const names = sample.once(`columns of ${winner.name}`, () => {
    const winners = sample.texts(winner.name);
    const decided = sample.decided(winner.name);
    const hits = (name: string): number[] => decided.filter((at) => sample.texts(name)[at] === winners[at]);
    const others = sample.names.filter(
      (name) =>
        name !== winner.name &&
        !/^(?:winn|victor)/i.test(name) &&
        !OF_A_POSITION.test(plainName(name)) &&
        !sample.isNumeric(name),
    );
    const holding = others.filter((name) => hits(name).length > 0);
    return new Set(holding.flatMap(hits)).size >= 0.9 * decided.length ? holding : [];
  });
  const own = sources.filter(({ name }) => names.includes(name)).map(({ name }) => name);
  return own.length >= 2 ? { seats: byMarks(sources, own, true), order: 'fixed' } : undefined;
}

/** north_left and south_left, where north or south wins. A side that never wins has all that the others share. */
export function byWinnersWords(
  sources: readonly Source[],
  sample: Sample,
  winners: readonly string[],
): Seating | undefined {
  const cuts = (side: string): string[] =>
    sources.flatMap(({ name }) => without(name, side)?.rest ?? []).map(plainName);
  const known = winners
    .filter((side) => numberIn(side) === undefined)
    .slice(0, LIMITS.seats)
    .map((side) => (cuts(side).length > 0 ? side : subjectOf(side)))
    .filter((side, at, all) => cuts(side).length > 0 && all.indexOf(side) === at);
  if (known.length === 0) return undefined;
  const shared = cuts(known[0]).filter((rest) => rest && known.every((side) => cuts(side).includes(rest)));
  const others = sources.flatMap(({ name }) => (shared[0] && without(name, shared[0])?.rest) || []);
  const silent = others.filter(
    (side) =>
      !AGGREGATE.test(plainName(side)) &&
      !known.some((other) => plainName(other) === plainName(side)) &&
      (known.length === 1 || shared.length > 1) &&
      shared.every((rest) => cuts(side).includes(rest)),
  );
  return inColumnOrder(sample, marking(sources, [...known, ...silent], 'fixed'));
}

export function byLoser(sources: readonly Source[], winner: Source): Seating | undefined {
  const loser = sources.find(({ name }) => LOSER.test(plainName(name)));
  if (!loser) return undefined;
  return {
    seats: byMarks(sources, [winner.name, loser.name], true).map(({ columns }) => ({ columns })),
    order: 'none',
  };
}

/** "ash vs elm" in one cell, where ash or elm wins. */
export function byMatchup(sources: readonly Source[], sample: Sample, winners: readonly string[]): Seating | undefined {
  const source = sources.find(({ name }) =>
    sample.once(`is a matchup ${name}`, () => {
      const pairs = sample.distinct(name).map((text) => text.split(VERSUS));
      const names = new Set(pairs.flat());
      return pairs.length > 0 && pairs.every(({ length }) => length === 2) && winners.every((text) => names.has(text));
    }),
  );
  return source && { seats: [0, 1].map((item) => ({ columns: [{ source, name: '', item }] })), order: 'fixed' };
}

/** Nothing tells of the seats but who won. */
export function byWinnersAlone(winners: readonly string[]): Seating | undefined {
  const numbers = winners.map(numberIn);
  const unnamed: Seating = { seats: [{ columns: [] }, { columns: [] }], order: 'play' };
  if (numbers.every((number) => number !== undefined)) {
    // 0, 1 and 2 are three seats, or two and a draw.
    const isOfTwo = Math.max(...numbers) <= 2 && !(numbers.includes(0) && numbers.includes(2));
    return isOfTwo ? unnamed : undefined;
  }
  const named = winners.every(({ length }) => length === 1) ? winners.filter((text) => !isDrawLetter(text)) : winners;
  const sides = [...new Set(named.map((text) => (scoreIn(text) ? 'white' : sideOf(text))))];
  const ordered = ORDERED_SIDES.find((known) => sides.every((side) => known.slice(0, 2).includes(side)));
  if (ordered) return { seats: ordered.slice(0, 2).map((side) => ({ side, columns: [] })), order: 'play' };
  if (sides.length > 2) return undefined;
  const names = [...new Map(named.map((name) => [sideOf(name), name])).values()].sort(compareIds);
  return { seats: [...names, UNNAMED_RIVAL].slice(0, 2).map((side) => ({ side, columns: [] })), order: 'fixed' };
}
