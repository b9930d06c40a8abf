// Finds the seats that a `winner` cell means: by their player, their side, their team, their number or a score.
import { InputError } from '../../../sim/core/input-error.ts';
import { DRAWN, flagValue, plainId, quoted } from '../cells.ts';
import type { Stage } from '../staging/stage.ts';
import { plainName } from '../vocabulary.ts';
import {
  isBareNumber,
  isDrawLetter,
  type NoWinner,
  noWinnerIn,
  numberIn,
  scoreIn,
  sideOf,
  subjectOf,
} from '../winner-words.ts';
import type { WinnerColumn } from './winner-column.ts';

const MOST_VALUES_SHOWN = 8;

export interface Contender {
  /** The word or number that the file knows the seat by. */
  side?: string;
  /** Its colour or team in this game, or the seat that a column gives it. */
  playsAs?: string;
  player?: string;
  labels: readonly unknown[];
}

/** The seats that won, or why none did. `ambiguous` is a name that several seats have, and `blank` says nothing. */
export type Winners = number[] | NoWinner | 'loss' | 'ambiguous' | 'blank';

const withoutAside = (text: string): string => text.replace(/(?<=\w) ?\([^()]*\)/, '');

const where = (seats: readonly Contender[], fits: (seat: Contender) => unknown): number[] =>
  [...seats.keys()].filter((seat) => fits(seats[seat]));
const onlyOne = (seats: number[]): Winners | undefined => (seats.length > 1 ? 'ambiguous' : some(seats));
const some = (seats: number[]): number[] | undefined => (seats.length > 0 ? seats : undefined);

/** The seat with that label, or else with all of it but an aside, as in minimax(depth 3). */
const byLabel = (text: string, seats: readonly Contender[]): Winners | undefined =>
  onlyOne(where(seats, ({ labels }) => labels.includes(text))) ??
  onlyOne(where(seats, ({ labels }) => labels.includes(withoutAside(text))));

/** Says what is wrong with a cell. The reader adds where it is. */
class Unclear extends Error {}

export class WinnerReader {
  /** @param isSolo Whether the column says how a game of one seat went. */
  constructor(
    private readonly column: WinnerColumn,
    private readonly stage: Stage,
    private readonly isSolo: boolean,
  ) {}

  read(text: string, seats: readonly Contender[], place: string): Winners {
    try {
      return this.readOne(text, seats) ?? this.readList(text, seats);
    } catch (error) {
      throw error instanceof Unclear ? new InputError(`${place}: ${error.message}`) : error;
    }
  }

  private readList(text: string, seats: readonly Contender[]): number[] {
    const parts = text.split(/\s*[,;|&+]\s*/).map((part) => this.readOne(part, seats));
    if (parts.length > 1 && parts.every(Array.isArray)) return [...new Set(parts.flat())].sort((a, b) => a - b);
    const { header, texts, holds } = this.column;
    const known = seats.map(({ side, player }, seat) => quoted(player ?? side ?? String(seat))).join(', ');
    const advice = [
      this.isSolo
        ? `${quoted(header)} is ${quoted(text)}, which may be a win or a loss. Name the values that are wins with --winners 'A|B', or each side's with --winners A,B.`
        : `the winner is ${quoted(text)}, but the seats are ${known}. Name the seats or their columns with --seats A,B, or the value that stands for each seat with --winners A,B, and several as 'A|C,B'.`,
      `If it means a draw, pass --draws ${quoted(text)}, and if no result, --unfinished ${quoted(text)}.`,
      holds === 'result' && `If the column names no winners, pass --map reason=${quoted(header)}.`,
      texts.length <= MOST_VALUES_SHOWN && `It holds ${texts.map(quoted).join(', ')}.`,
    ];
    throw new Unclear(advice.filter(Boolean).join(' '));
  }

  private readOne(text: string, seats: readonly Contender[]): Winners | undefined {
    const { winners, draws, unfinished } = this.stage.options;
    const isIt = (values: string): boolean => values.split('|').some((value) => plainId(value) === plainId(text));
    if (draws?.some(isIt)) return 'draw';
    if (unfinished?.some(isIt)) return 'unknown';
    if (winners) {
      if (winners.length < seats.length) {
        throw new Unclear(
          `this game has ${seats.length} seats, but --winners gives ${winners.length}. Give a value for each seat. If the winners are teams, make them the seats with --seats A,B.`,
        );
      }
      const seat = winners.slice(0, seats.length).findIndex(isIt);
      return seat >= 0 ? [seat] : (noWinnerIn(text) ?? (this.isSolo ? 'loss' : byLabel(text, seats)));
    }
    if (this.isSolo) return this.byOwnResult(text);
    if (isBareNumber(text)) return this.byBareNumber(Number(text), seats);
    const named = where(seats, ({ player }) => player === text);
    if (named.length === 1) return named;
    const nobody = named.length === 0 ? noWinnerIn(text) : undefined;
    return nobody ?? this.byScore(text, seats) ?? this.byWords(text, seats);
  }

  private byOwnResult(text: string): Winners | undefined {
    const flag = flagValue(text);
    if (flag === undefined) return noWinnerIn(text);
    return flag === 1 ? [0] : flag === DRAWN ? 'draw' : 'loss';
  }

  /** 1-0 is White's win where there is a White. Otherwise the points are in the order of the seats. */
  private byScore(text: string, seats: readonly Contender[]): Winners | undefined {
    const score = scoreIn(text);
    if (!score || seats.length > 2) return undefined;
    if (score[0] === score[1]) return 'draw';
    const seat = score[0] > score[1] ? 0 : 1;
    const [white] = this.bySide('white', seats) ?? [];
    if (white !== undefined && score[0] + score[1] === 1) return [seat === 0 ? white : 1 - white];
    if (this.stage.seating.swappedBy) throw this.swapped('--winners 1-0,0-1');
    return [seat];
  }

  /** Several seats can share a colour or a team. A side may be cut to its first letter. */
  private bySide(said: string, seats: readonly Contender[]): number[] | undefined {
    const fits = (side = ''): boolean =>
      side !== '' && (sideOf(side) === said || (side.length === 1 && side.toLowerCase() === said[0]));
    return (
      some(where(seats, ({ side }) => side && sideOf(side) === said)) ??
      some(where(seats, ({ playsAs }) => fits(playsAs)))
    );
  }

  private byWords(text: string, seats: readonly Contender[]): Winners | undefined {
    const number = numberIn(text);
    const said = sideOf(withoutAside(text));
    const subject = subjectOf(text);
    const named = where(seats, ({ player }) => player && [subject, said].includes(plainName(player)));
    if (number !== undefined && (named.length === 0 || /\(.*\d\)/.test(text))) return this.byNumber(number, seats);
    const isWord = ({ side = '0' }: Contender): boolean => numberIn(side) === undefined;
    const hasInitial = ({ side, playsAs }: Contender): boolean =>
      text.length === 1 && [side, playsAs].some((word) => word && sideOf(word)[0] === said);
    const place = seats.some(isWord) ? -1 : ['first', 'second'].indexOf(said);
    return (
      (number === undefined ? this.bySide(said, seats) : undefined) ??
      onlyOne(named) ??
      onlyOne(where(seats, ({ player }) => player && withoutAside(player) === text)) ??
      byLabel(text, seats) ??
      onlyOne(where(seats, hasInitial)) ??
      (place >= 0 ? [place] : isDrawLetter(text) ? 'draw' : undefined)
    );
  }

  private byBareNumber(number: number, seats: readonly Contender[]): Winners | undefined {
    const { header, holds, areNames, seatNumbers, numbers } = this.column;
    const { swappedBy, hasTeams } = this.stage.seating;
    const asSeat = `--map winner_seat=${quoted(header)}`;
    if (areNames) {
      const named = where(seats, ({ player }) => player === String(number));
      if (holds !== 'name' && seatNumbers?.includes(number) && !named.includes(seatNumbers.indexOf(number))) {
        throw new Unclear(
          `the winner ${number} could be a seat or a player. Pass ${asSeat} or --map winner_name=${quoted(header)}.`,
        );
      }
      return onlyOne(named) ?? (number < 1 ? 'draw' : undefined);
    }
    const given = seats.map(({ playsAs }) => Number(playsAs));
    const areGiven = numbers.every((other) => given.includes(other) || other === -1);
    if (areGiven && !hasTeams && given.includes(number))
      return where(seats, ({ playsAs }) => Number(playsAs) === number);
    const couldBeTeams = areGiven && hasTeams;
    if (couldBeTeams && holds === undefined && given.some((team, seat) => team !== seatNumbers?.[seat])) {
      throw new Unclear(
        `the winner ${number} could be a seat or a team. Pass ${asSeat} or --map winning_team=${quoted(header)}.`,
      );
    }
    if (swappedBy && seats.every(({ side = '0' }) => numberIn(side) === undefined)) throw this.swapped('--winners 0,1');
    return this.byNumber(number, seats);
  }

  private byNumber(number: number, seats: readonly Contender[]): Winners | undefined {
    const { header, holds, seatNumbers, numbers } = this.column;
    if (holds === 'team') {
      const team = some(where(seats, ({ playsAs }) => playsAs && numberIn(playsAs) === number));
      if (team) return team;
      if (seats.length > 2 && !this.stage.seating.hasTeams) {
        throw new Unclear(
          `${quoted(header)} names a team, but no seat has one. Give each seat a team column. If each seat is a team, pass --map winner_seat=${quoted(header)}.`,
        );
      }
      if (this.stage.seating.hasTeams) return number < 1 ? 'draw' : undefined;
    }
    if (!seatNumbers) throw new Unclear(unclearNumbers(numbers, seats.length));
    const nobody = this.column.isRunning ? 'nobody yet' : 'a draw';
    const meaningOf = (value: number): string =>
      `${value} is ${seatNumbers.includes(value) ? `p${seatNumbers.indexOf(value)}` : nobody}`;
    if (!seats.some(({ playsAs }) => playsAs))
      this.stage.remarks.note(`Winners: ${numbers.slice(0, MOST_VALUES_SHOWN).map(meaningOf).join(', ')}.`);
    if (!seatNumbers.includes(number)) return this.column.isRunning ? 'blank' : 'draw';
    const own = seats.findIndex(({ side }) => side !== undefined && numberIn(side) === number);
    const seat = own >= 0 && seatNumbers[0] < seatNumbers[1] ? own : seatNumbers.indexOf(number);
    return seat < Math.max(seats.length, 2) ? [seat] : undefined;
  }

  private swapped(flag: string): Unclear {
    return new Unclear(
      `${quoted(this.stage.seating.swappedBy ?? '')} shows that the players change places, so ${quoted(this.column.header)} could follow the order of play or that of the columns. For the columns', pass ${flag}. Otherwise write the winner's name.`,
    );
  }
}

/** Spells out each way to read some numbers. */
function unclearNumbers(numbers: readonly number[], seats: number): string {
  const from = (first: number): string => Array.from({ length: Math.max(2, seats) }, (_, at) => first + at).join();
  const ways = numbers.includes(-1)
    ? [seats <= 2 && '--winners=1,-1 --draws 0', `--winners ${from(0)} --draws=-1`]
    : [`--winners ${from(0)}`, seats <= 2 && '--winners 1,0', `--winners ${from(1)} --draws 0`];
  return `the winners are ${numbers.slice(0, MOST_VALUES_SHOWN).join(', ')}, which does not show what each means. Name the value for each seat in order, and any for a draw, as in ${ways.filter(Boolean).join(', or ')}.`;
}
