import { LIMITS } from '../../experiment/limits.ts';
import { foldCase } from '../../match/names.ts';
import { keyOf, meaningOf } from '../column-names.ts';
import { isNamed, NAMES, OPPONENT, PLAYS_AS, plainName, SEAT_WORD, wordsOf } from '../vocabulary.ts';
import type { Sample, Source } from './sample.ts';
import { MOST_UNNAMED_SEATS, type Owned, type SeatColumns, type Seating } from './seating.ts';

/** A name without a seat's mark, and whether a word such as "player" went with that. */
export function without(name: string, side: string): { rest: string; stem?: string } | undefined {
  const { name: bare, perMatch } = meaningOf(name);
  const words = wordsOf(bare);
  const mark = wordsOf(side).map(({ text }) => text);
  const fits = (at: number): boolean => mark.length > 0 && mark.every((text, i) => words[at + i]?.text === text);
  const hasStem = (at: number): boolean => at > 0 && SEAT_WORD.test(words[at - 1].text);
  const places = [...words.keys()].filter(fits);
  const at = places.find(hasStem) ?? places[0];
  if (perMatch || at === undefined) return undefined;
  const before = bare.slice(0, words[hasStem(at) ? at - 1 : at].start).replace(/[\s_.:([-]+$/, '');
  const after = bare.slice(words[at + mark.length - 1].end).replace(/^(?:'s)?[\s_.:)\]-]+/, '');
  const rest = [before, after].filter(Boolean).join(/\s/.test(bare) ? ' ' : '_');
  return { rest: rest && name.slice(0, -bare.length) + rest, stem: hasStem(at) ? words[at - 1].text : undefined };
}

/** Gives each side the columns that it marks. Unless the sides were given, a column needs a twin, so first_blood stays. */
export function byMarks(sources: readonly Source[], sides: readonly string[], areGiven = false): SeatColumns[] {
  const seats = sides.map((side) => ({ side, columns: [] as Owned[] }));
  const marked = sources.flatMap((source) => {
    if (keyOf(source.name) && !sides.some((side) => foldCase(side) === foldCase(source.name))) return [];
    const found = seats.flatMap((seat) => {
      const cut = without(source.name, seat.side);
      return cut ? [{ source, seat, ...cut }] : [];
    });
    // player1_tier_2 is the first seat's, and mcts_fast_score is not mcts's.
    return found.sort((a, b) => Number(!a.stem) - Number(!b.stem) || a.rest.length - b.rest.length).slice(0, 1);
  });
  const counts = new Map<string, number>();
  for (const { rest } of marked) counts.set(plainName(rest), (counts.get(plainName(rest)) ?? 0) + 1);
  for (const { source, seat, rest, stem } of marked) {
    const isSure =
      stem ||
      isNamed(rest, [...NAMES.won, ...PLAYS_AS, /^seat$/]) ||
      (areGiven && (seat.side.length > 1 || rest === ''));
    if (!isSure && counts.get(plainName(rest)) === 1) continue;
    const isSecondName = rest === '' && seat.columns.some(({ name }) => name === '');
    seat.columns.push({ source, name: isSecondName ? (stem ?? 'side') : rest });
  }
  return seats;
}

export function marking(
  sources: readonly Source[],
  sides: readonly string[],
  order: Seating['order'],
): Seating | undefined {
  const seats = byMarks(sources, sides).filter(({ columns }) => columns.length > 0);
  return seats.length >= 2 ? { seats, order } : undefined;
}

/** By the columns of the import's first records, so that all its files agree. */
export function inColumnOrder(sample: Sample, seating?: Seating): Seating | undefined {
  const { names } = sample;
  const start = ({ columns }: SeatColumns): number => {
    const places = columns.filter(({ source }) => !source.tag).map(({ source }) => names.indexOf(source.name));
    return Math.min(names.length, ...places.filter((place) => place >= 0));
  };
  return seating && { ...seating, seats: seating.seats.toSorted((a, b) => start(a) - start(b)) };
}

/** p0_gold and p1_gold, Rank(Player-0), agent_a. With `anyStem` also deck1 and deck2. */
export function byNumbers(sources: readonly Source[], anyStem: boolean): Seating | undefined {
  const marks = new Set<string>();
  for (const { name } of sources) {
    const words = wordsOf(name).map(({ text }) => text);
    for (const [at, word] of words.entries()) {
      if (anyStem || SEAT_WORD.test(words[at - 1] ?? '')) marks.add(word);
    }
  }
  const run = (series: readonly string[]): string[] =>
    series.slice(
      0,
      [...series, ''].findIndex((mark) => !marks.has(mark)),
    );
  const numbers = Array.from({ length: LIMITS.seats }, (_, seat) => String(seat + (marks.has('0') ? 0 : 1)));
  const seating =
    marking(sources, run(numbers), 'play') ??
    marking(sources, run(['one', 'two', 'three', 'four']), 'play') ??
    marking(sources, run([...'abcdef']), 'fixed');
  if (!anyStem || !seating) return seating;
  // A board's cells are numbered too, and so are two rooks and three pawns.
  const { seats } = seating;
  const areAlike = seats.every(({ columns }) => columns.length === seats[0].columns.length);
  return areAlike && seats.length <= MOST_UNNAMED_SEATS ? seating : undefined;
}

/** One side's view: what has no mark is its own, unless the opponent has no twin of it. */
export function byOpponent(sources: readonly Source[]): Seating | undefined {
  const word = sources.flatMap(({ name }) => wordsOf(name).slice(0, 1)).find(({ text }) => OPPONENT.test(text))?.text;
  if (!word) return undefined;
  const [theirs] = byMarks(sources, [word], true);
  const others = sources.filter((source) => !theirs.columns.some((column) => column.source === source));
  const mine = ['player', 'agent', 'my', 'our', 'own', 'hero', 'bot', 'ai', 'engine', 'model'];
  const own = others.flatMap((source): Owned[] => {
    const mark = mine.find((text) => wordsOf(source.name)[0]?.text === text);
    const name = mark ? (without(source.name, mark)?.rest ?? '') : source.name;
    const hasTwin = theirs.columns.some((column) =>
      [name, source.header].map(plainName).includes(plainName(column.name)),
    );
    const isOwn =
      [NAMES.won, NAMES.player, NAMES.seat, NAMES.first].some((names) => isNamed(name, names)) &&
      !isNamed(name, NAMES.winner);
    return mark || hasTwin || isOwn || /^(?:seat|position)$/i.test(name) ? [{ source, name }] : [];
  });
  const side = own.find(({ name }) => name === '')?.source.name ?? 'player';
  return { seats: [{ side, columns: own }, theirs], order: 'fixed' };
}

/** Columns such as thief_won and guard_won, or "X Wins" and "O Wins". */
export function byWonColumns(sources: readonly Source[]): Seating | undefined {
  const sides = sources.flatMap(({ name }) => /^(.+?)[\s_.-]*(?:won|wins?|Won|Wins?)$/.exec(name)?.[1] ?? []);
  return marking(sources, sides, 'fixed');
}
