import { foldCase } from '../../match/names.ts';
import { compareIds } from '../cells.ts';
import { HOLDS_PLAYERS, HOLDS_SEATS, IS_SORTED, isNamed, NAMES, ORDERED_SIDES, plainName } from '../vocabulary.ts';
import { numberIn } from '../winner-words.ts';
import type { Sample, Source } from './sample.ts';
import { MOST_UNNAMED_SEATS, type Owned, type SeatColumns, type Seating } from './seating.ts';

/** The seats under one key, with whatever other keys hold by the same names or positions. */
export function nestedUnder(sources: readonly Source[], holder: string, depth: number): Seating | undefined {
  const isHolder = ({ path }: Source): boolean => path.length > depth && path.slice(0, depth).join('_') === holder;
  const ids = [...new Set(sources.filter(isHolder).map(({ path }) => path[depth]))];
  const isList = typeof ids[0] === 'number';
  const isNumbered = ids.every((id) => numberIn(String(id)) !== undefined);
  const sides = ORDERED_SIDES.find((known) => ids.every((id) => known.includes(foldCase(String(id)))));
  if (!isList && isNumbered) ids.sort((a, b) => compareIds(String(a), String(b)));
  const seats = ids.map((id): SeatColumns => {
    const columns = sources.flatMap((source): Owned[] => {
      const at = isHolder(source) ? depth : source.path.indexOf(id, 1);
      if (at < 0 || source.path[at] !== id) return [];
      const own = source.path.slice(at + 1).join('_');
      const outer = source.path.slice(0, at).join('_');
      const isBare =
        HOLDS_PLAYERS.test(plainName(outer)) ||
        (isHolder(source) && HOLDS_SEATS.test(plainName(outer)) && !/_(?!names|ids)/.test(outer));
      if (own === '') return [{ source, name: isBare ? '' : outer }];
      return [{ source, name: isHolder(source) ? own : `${outer}_${own}` }];
    });
    return { side: isList ? undefined : String(id), columns };
  });
  const isInOrder = isList ? !IS_SORTED.test(plainName(holder)) : isNumbered || sides !== undefined;
  return seats.length > 0 ? { seats, order: isInOrder ? 'play' : 'none' } : undefined;
}

/** Each key that holds others, with how many keys lead to it. */
export function holdersIn(sources: readonly Source[]): [string, number][] {
  const holders = sources.flatMap(({ path }) =>
    path.slice(1).map((_, at): [string, number] => [path.slice(0, at + 1).join('_'), at + 1]),
  );
  return [...new Map(holders)];
}

export function byNesting(sources: readonly Source[], winners: readonly string[]): Seating | undefined {
  const seatings = holdersIn(sources).flatMap(([holder, depth]) => {
    const seating = nestedUnder(sources, holder, depth);
    if (!seating) return [];
    const { seats } = seating;
    const isSeatlike = seats[0].side === undefined || seats.every(({ side }) => numberIn(side ?? '') !== undefined);
    const isNamedSo = HOLDS_SEATS.test(plainName(holder));
    // player_stats: { gold, hp } is one player's.
    const holdsObjects = sources.some(
      ({ path }) => path.length > depth + 1 && path.slice(0, depth).join('_') === holder,
    );
    const hasWinner =
      seats.length > 1 &&
      seats.some(({ side }) => side !== undefined && numberIn(side) === undefined && winners.includes(side));
    const tellsOfSeats = seats.length > 1 && isNamed(holder, [HOLDS_PLAYERS, ...NAMES.result, ...NAMES.won]);
    const isSure =
      seats[0].side === undefined ||
      (isSeatlike && tellsOfSeats) ||
      (isNamedSo && (isSeatlike || holdsObjects || !/_/.test(holder)));
    return isSure || hasWinner ? [{ seating, rank: Number(!isSure) + Number(!isNamedSo) }] : [];
  });
  return seatings.sort((a, b) => a.rank - b.rank)[0]?.seating;
}

/** A list with a value for each seat, such as scores, is all that tells of them. */
export function byLists(sources: readonly Source[], sample: Sample): Seating | undefined {
  for (const { name } of sources) {
    const [count, ...others] = sample.listLengths(name);
    if (!(count >= 2 && count <= MOST_UNNAMED_SEATS) || others.length > 0 || isNamed(name, NAMES.winner)) continue;
    return { seats: Array.from({ length: count }, () => ({ columns: [] })), order: 'play' };
  }
  return undefined;
}

/** Each record has a score under each player's name: as many in every record, but in ever new line-ups. */
export function byPlayersKeys(columns: readonly Owned[], sample: Sample): Seating | undefined {
  const players = sample.once('players as keys', () => {
    const isIn = (name: string, at: number): boolean => sample.cells(name)[at] !== undefined;
    const names = sample.names.filter(
      (name) => sample.isNumeric(name) && sample.records.some((_, at) => !isIn(name, at)),
    );
    const lineUps = sample.records.map((_, at) => names.filter((name) => isIn(name, at)));
    const isLineUp = ({ length }: string[]): boolean =>
      length >= 2 && length <= MOST_UNNAMED_SEATS && length === lineUps[0].length;
    return lineUps.every(isLineUp) && new Set(lineUps.map((some) => some.toSorted().join())).size > 2 ? names : [];
  });
  // A player may first come after the sample.
  const seats = columns
    .filter(({ name }) => players.includes(name) || (players.length > 0 && sample.cells(name).length === 0))
    .map(({ source, name }) => ({ side: name, columns: [{ source, name: 'score' }] }));
  return seats.length >= 2 ? { seats, order: 'none' } : undefined;
}
