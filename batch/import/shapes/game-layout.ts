import { flagValue, quoted } from '../cells.ts';
import { type ColumnMap, type Key, MATCH_PREFIX } from '../column-names.ts';
import type { LogRecord } from '../log-file.ts';
import { isNamed, NAMES, OPPONENT, plainName } from '../vocabulary.ts';
import { numberIn, sideOf } from '../winner-words.ts';
import { type Clues, LONGEST_SEAT_LIST } from './clues.ts';
import { Columns, type Layout, OUTCOME_KEYS } from './columns.ts';
import { refuseOwnNumberedResult, refuseParts, refuseTotals } from './not-games.ts';
import type { Sample, Source } from './sample.ts';
import { SeatKeys } from './seat-keys.ts';
import type { Owned, Seating } from './seating.ts';

const isDecided = (all: Columns, seats: readonly Columns[]): boolean =>
  all.has('winner') || seats.some((seat) => OUTCOME_KEYS.some((key) => seat.has(key)));

/** Whether the record tells the game as its first seat saw it. */
const isOwnView = ({ seats }: Seating): boolean => seats.length === 1 || OPPONENT.test(plainName(seats[1].side ?? ''));

/** Lays out the records that hold all of a game's seats. */
export class GameLayouts {
  private readonly seatKeys: SeatKeys;

  constructor(
    private readonly sample: Sample,
    private readonly clues: Clues,
    private readonly map: ColumnMap,
  ) {
    this.seatKeys = new SeatKeys(sample, clues);
  }

  /** @param mayClose Whether other records are turns, whose game this may end. */
  of(record: LogRecord, all: Columns, seating: Seating, mayClose: boolean): Layout {
    const { sample, clues } = this;
    const seats = this.dealColumns(all, seating);
    // A solo run's columns are all its seat's.
    const general = seats.length === 1 && all.left.length === 0 ? seats[0] : all;
    const move = (key: Key, column?: Owned): boolean => {
      const isTaken = all.take(key, column);
      if (isTaken) general.drop(column);
      return isTaken;
    };
    const isUnique = ({ name }: Source): boolean =>
      sample.distinct(name).length === sample.cells(name).filter(Boolean).length;
    if (!all.id) move('game', general.find(NAMES.gameOfRecord, isUnique));
    this.seatKeys.take(seats, seating, isOwnView(seating), all.sourceOf('winner'));
    this.takeOutcome(record, all, seats, seating);
    if (isOwnView(seating)) refuseOwnNumberedResult(record, seats[0], sample);

    const outcome = all.sourceOf('winner') ?? seats.flatMap((seat) => seat.sourceOf('won') ?? [])[0];
    const step = all.has('turn')
      ? undefined
      : general.find(NAMES.step, (source) => clues.countsTurns(source, all, outcome));
    const isFinal = all.has('turn') ? clues.isOnePerGame(all, outcome) : !move('turn', step);
    if (isFinal && !all.has('turn')) move('turn', clues.lengthIn(general));
    if (isFinal && !mayClose) refuseParts(record, all, seats, clues, outcome);
    if (isFinal && !isDecided(all, seats)) {
      // Its words are not known, so they will be refused with the flags that explain them.
      const isWords = ({ name }: Source): boolean => sample.distinct(name).length > 0 && !sample.isNumeric(name);
      all.take('winner', general.find(NAMES.result, isWords));
    }
    const swappedBy = this.seatKeys.swappedBy(all, seats);
    return {
      unit: isFinal ? 'game' : 'turn',
      isFinal,
      shared: all.finish(MATCH_PREFIX),
      seats: seats.map((seat, index) => ({ side: seating.seats[index].side, roles: seat.finish('') })),
      order: swappedBy && seating.order === 'play' ? 'fixed' : seating.order,
      swappedBy,
    };
  }

  /** Moves each seat's columns out of the record's. The winner's may be both. */
  private dealColumns(all: Columns, seating: Seating): Columns[] {
    const theirs = new Set(seating.seats.flatMap(({ columns }) => columns.map(({ source }) => source)));
    const namesWinner = (source: Source): boolean => !(theirs.has(source) && this.clues.holdsFlags(source));
    if (seating.seats.length > 1 || theirs.size < all.left.length)
      all.take('winner', this.winnerIn(all, seating, namesWinner));
    all.left = all.left.filter(({ source }) => !theirs.has(source));
    const seats = seating.seats.map(({ columns }) => {
      for (const { name } of columns) this.map.see(name);
      const names = this.map.rename(columns.map(({ name }) => name));
      return new Columns(
        columns.flatMap((column, at) => (names[at] === undefined ? [] : [{ ...column, name: names[at] }])),
      );
    });
    if (seats.length > 1) this.dealLists(all, seats);
    return seats;
  }

  /** Of `winner` and `winner_color`, the first that speaks of these seats. */
  private winnerIn(all: Columns, seating: Seating, fits: (source: Source) => boolean): Owned | undefined {
    const first = all.find(NAMES.winner, fits);
    if (!all.find(NAMES.winner, (source) => source !== first?.source)) return first;
    const sides = new Set([...this.wordsFor(seating)].map(sideOf));
    const isKnown = (text: string): boolean => numberIn(text) !== undefined || sides.has(sideOf(text));
    return all.find(NAMES.winner, (source) => fits(source) && this.sample.winners(source.name).some(isKnown)) ?? first;
  }

  /** All that the seats could be called by. */
  private wordsFor({ seats }: Seating): Set<string> {
    const values = ({ source }: Owned): readonly string[] => this.sample.distinct(source.name);
    return new Set(seats.flatMap(({ side = '', columns }) => [side, ...columns.flatMap(values)]));
  }

  /** A list with one value for each seat, such as scores, is dealt out to them. */
  private dealLists(all: Columns, seats: readonly Columns[]): void {
    const { sample } = this;
    const mostSeats = sample.once('most seats', () => {
      const places = sample.names.map((name) => Number(/_(\d+)(?:_|$)/.exec(name)?.[1] ?? 0));
      return Math.min(LONGEST_SEAT_LIST, 1 + Math.max(0, ...places));
    });
    for (const column of all.left) {
      const { source, name } = column;
      const lengths = sample.listLengths(name);
      const fits = lengths.includes(seats.length) && (lengths.length === 1 || Math.max(...lengths) <= mostSeats);
      if (!fits || isNamed(name, NAMES.length)) continue;
      for (const [item, seat] of seats.entries())
        seat.left.push({ source, name: /^(?:player_)?names$/i.test(name) ? 'name' : name, item });
      all.drop(column);
    }
  }

  /** Who won: by a flag for each seat, a winner, a seat's own result, or else the record's `result`. */
  private takeOutcome(record: LogRecord, all: Columns, seats: readonly Columns[], seating: Seating): void {
    const { clues } = this;
    const hasFlags = seats.every((seat) => clues.flagsIn(seat));
    if (!hasFlags && !all.has('winner'))
      refuseTotals(
        record,
        [all, ...seats].flatMap(({ left }) => left),
        clues,
      );
    if (hasFlags || !all.has('winner')) {
      const isFixed = seats.length > 1 && seating.seats[0].side !== undefined && seating.order !== 'none';
      for (const seat of seats) clues.takeOwnOutcome(seat, false, isFixed ? seats.length : undefined);
    }
    if (!isDecided(all, seats)) this.takeResult(record, all, seats, seating);
    const drawn = all.find(NAMES.drawn, (source) => clues.holdsFlags(source));
    // Beside a winner, `draws` may be a running total.
    if (!(all.has('winner') && /s$/i.test(drawn?.name ?? ''))) all.take('drawn', drawn);
  }

  private takeResult(record: LogRecord, all: Columns, [own]: readonly Columns[], seating: Seating): void {
    const { sample, clues } = this;
    const flags = all.find(
      [...NAMES.result, ...NAMES.won],
      (source) => clues.holdsFlags(source) && sample.distinct(source.name).length > 0,
    );
    const signed = all.find([...NAMES.result, ...NAMES.payoff], ({ name }) => {
      const values = sample.distinct(name).map(Number);
      return values.includes(-1) && values.every((value) => [-1, 0, 1].includes(value));
    });
    if (isOwnView(seating) && (own.take('won', flags) || own.take('payoff', signed))) {
      all.drop(flags ?? signed);
      return;
    }
    const known = this.wordsFor(seating);
    const winners = all.find(NAMES.result, (source) => clues.holdsWinners(source, known));
    if (!all.take('winner', winners) && flags) throw this.unclearResult(record, flags.source, seating);
  }

  private unclearResult(record: LogRecord, source: Source, { seats }: Seating): Error {
    const values = this.sample.winners(source.name);
    const [win = 'WIN', loss = 'LOSS'] = [1, 0].map((flag) =>
      values.find((text) => (flagValue(text) === 1) === (flag === 1)),
    );
    const rest =
      seats.length === 2
        ? ` If it is the first seat's, pass --map winner=${quoted(source.header)} --winners=${win},${loss}.`
        : '';
    return record.file.fault(
      record.line,
      `${quoted(source.header)} does not say whose result it is.${rest} Otherwise add a winner column.`,
    );
  }
}
