// What all the files together show of the `winner` column. Above all, whether its numbers count from 0 or from 1.
import type { Stage } from '../staging/stage.ts';
import { plainName } from '../vocabulary.ts';
import { isBareNumber, isSeatless, numberIn } from '../winner-words.ts';
import type { Numbering } from './numbering.ts';

/** What a column's name can say that it holds. The first that fits counts. */
const HOLDS = {
  seat: /_(?:index|idx|seat)$/,
  team: /team/,
  name: /_(?:name|id)$/,
  result: /^(?!.*winn).*(?:result|outcome|score|reward|value)/,
};

export interface WinnerColumn {
  header: string;
  /** Its different values. */
  texts: string[];
  /** Those that are numbers, in order, and are not declared to be draws. */
  numbers: number[];
  holds?: keyof typeof HOLDS;
  /** By seat, its number. Any other is a draw. Undefined when the numbers could be read in two ways. */
  seatNumbers?: number[];
  /** Whether each of its numbers is a player's name, or else below 1. */
  areNames: boolean;
  /** Whether games that are still going on have a value too, such as -1, which is then no draw. */
  isRunning: boolean;
}

/** @param sides The numbers that the files give their seats, if any. */
function seatNumbersOf(numbers: number[], sides: number[], seats: number, isIndex: boolean): number[] | undefined {
  const from = (first: number): number[] => Array.from({ length: seats }, (_, seat) => first + seat);
  const has = (number: number): boolean => numbers.includes(number);
  const within = (allowed: readonly number[]): boolean => numbers.every((number) => allowed.includes(number));
  if (sides.length > 0 && within(sides)) return sides;
  if (seats === 2 && has(0.5) && within([0, 0.5, 1])) return [1, 0];
  if (sides[0] === 0) return within([...sides, -1]) ? sides : undefined;
  // Until the last seat has won, 0 may as well be the first seat as a draw, and -1 the second.
  if (has(seats) && within([...from(1), has(0) ? 0 : -1])) return from(1);
  if (sides.length > 0) return has(sides[1]) && within([...sides, -1]) ? sides : undefined;
  return (isIndex && within([...from(0), -1])) || (has(0) && within(from(0))) ? from(0) : undefined;
}

async function numberedSides(stage: Stage): Promise<number[]> {
  const isRowOfSeat = `${stage.sql('record')} IS NULL AND ${stage.seating.isList === undefined}`;
  const ids = stage.buffer.has('side') ? await stage.distinct('side') : await stage.distinct('seat', isRowOfSeat);
  return ids.flatMap((id) => numberIn(id) ?? []).sort((a, b) => a - b);
}

/** One game alone cannot show a change, so there any value before its last turn counts. */
async function isRunning(stage: Stage): Promise<boolean> {
  const games = ['game', 'variant', 'rotation'].filter((key) => stage.buffer.has(key)).join();
  const changing = stage.options.isOneGame ? 'turn' : 'winner';
  const rows = `rows WHERE winner IS NOT NULL AND ${stage.sql('closing')} IS NULL`;
  const sql = `SELECT 1 FROM ${rows} GROUP BY ${games} HAVING min(${changing}) <> max(${changing}) LIMIT 1`;
  return (await stage.store.all(sql)).length > 0;
}

export async function describeWinnerColumn(stage: Stage, { seats }: Numbering): Promise<WinnerColumn> {
  const header = stage.headerOf('winner') ?? '';
  const texts = await stage.distinct('winner');
  if (texts.length === 0) return { header, texts, numbers: [], areNames: false, isRunning: false };
  const { draws = [], unfinished = [] } = stage.options;
  const name = plainName(stage.map.rename([header])[0] ?? header);
  const holds = (Object.keys(HOLDS) as (keyof typeof HOLDS)[]).find((kind) => HOLDS[kind].test(name));
  const players = new Set(await stage.distinct('player'));
  const winners = texts
    .flatMap((text) => (players.has(text) ? [text] : text.split(/\s*,\s*/)))
    .filter((text) => !isSeatless(text) && !draws.includes(text) && !unfinished.includes(text));
  const numbered = winners.filter((text) => !players.has(text) || isBareNumber(text));
  const numbers = [...new Set(numbered.flatMap((text) => numberIn(text) ?? []))].sort((a, b) => a - b);
  const sides = await numberedSides(stage);
  // In a result, 1 may well say that the first seat won.
  const isSigned = holds === 'result' && winners.every((text) => /^(?:-?1|0)$/.test(text));
  const isIndex = holds === 'seat' || stage.seating.isList === true;
  const countsFromZero = holds === 'seat' && /(?:index|idx)$/.test(name) && sides[0] === 1 && numbers.includes(0);
  return {
    header,
    texts,
    numbers,
    holds,
    isRunning: await isRunning(stage),
    seatNumbers: isSigned
      ? undefined
      : seatNumbersOf(numbers, countsFromZero ? [] : sides, Math.max(2, seats), isIndex),
    areNames:
      holds !== 'seat' &&
      numbers.some((number) => players.has(String(number))) &&
      numbers.every((number) => number < 1 || players.has(String(number))),
  };
}
