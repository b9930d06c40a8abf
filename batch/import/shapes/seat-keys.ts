import {
  isNamed,
  MAY_TELL_ORDER,
  NAMES,
  ORDERED_SIDES,
  PLAYS_AS,
  plainName,
  SEAT_WORD,
  TEAM,
  TELLS_ORDER,
  wordsOf,
} from '../vocabulary.ts';
import type { Clues } from './clues.ts';
import type { Columns } from './columns.ts';
import type { Sample, Source } from './sample.ts';
import type { Owned, Seating } from './seating.ts';

const ENOUGH_GAMES = 10;
const FEW_VALUES = 4;

/** Among each seat's columns, finds those that say who played it, in what colour, and when. */
export class SeatKeys {
  constructor(
    private readonly sample: Sample,
    private readonly clues: Clues,
  ) {}

  take(seats: readonly Columns[], seating: Seating, isOwnView: boolean, winner?: Source): void {
    const holder = winner && seats.length > 1 ? this.holderOfWinners(seats, winner) : undefined;
    for (const [index, seat] of seats.entries()) {
      if (isOwnView && index === 0) this.takeOwnPlace(seat, seats.length);
      this.takePlayer(seat, holder);
      if (seats.length > 1) {
        seat.takeNamed('seat');
        seat.take('plays_as', seat.find([...TEAM, ...PLAYS_AS]), true);
      }
      // A list may be down to its last seat.
      const isOfSeat = ({ path }: Source): boolean => seats.length > 1 || path.some((key) => typeof key === 'number');
      if (seating.seats[index].side === undefined)
        seat.take('side', seat.find([/^(?:(?:player|seat|agent)_)?(?:id|index|idx)$/], isOfSeat), true);
      if (seats.length === 1) continue;
      for (const column of seat.left) column.name ||= 'side';
    }
  }

  /** The column, if any, which shows that the players change places although no key puts them in order. */
  swappedBy(all: Columns, seats: readonly Columns[]): string | undefined {
    if (seats.length === 1 || seats.some((seat) => seat.has('seat') || seat.has('first'))) return undefined;
    const varies = ({ name }: Source): boolean => this.sample.distinct(name).length > 1;
    const ofSeats = seats.flatMap((seat) => seat.find([...PLAYS_AS, ...NAMES.first, TELLS_ORDER], varies) ?? []);
    const hasFew = (source: Source): boolean =>
      varies(source) && this.sample.distinct(source.name).length <= FEW_VALUES;
    const namesPlayers = (source: Source): boolean => varies(source) && !this.sample.isNumeric(source.name);
    const ofGame =
      all.find([TELLS_ORDER], (source) => varies(source) && !isOfEnd(source)) ??
      all.find([MAY_TELL_ORDER], (source) => hasFew(source) && !isOfEnd(source)) ??
      all.find([/^(?:white|black)$/], namesPlayers);
    return (ofSeats[0] ?? ofGame)?.source.header;
  }

  private takePlayer(seat: Columns, holder?: string): void {
    const { sample } = this;
    const bare = seat.left.find(({ name }) => name === '');
    const isId =
      bare && wordsOf(bare.source.name).some(({ text }) => text !== 'p' && SEAT_WORD.test(text.replace(/s$/, '')));
    if (bare && sample.isNumeric(bare.source.name) && !isId && holder !== '') bare.name = 'score';
    else seat.take('player', bare);
    seat.takeNamed('player');
    const isText = ({ name }: Source): boolean => !sample.isNumeric(name);
    seat.take('player', seat.find(NAMES.player.slice(0, 1), isText));
    seat.take('player', seat.find(NAMES.player, isText) ?? seat.left.find(({ name }) => name === holder), true);
  }

  /** Where a record shows one side's view, the place that this side had. */
  private takeOwnPlace(seat: Columns, seats: number): void {
    const isSide = ({ name }: Source): boolean =>
      ORDERED_SIDES.some((sides) => this.sample.distinct(name).every((text) => sides.includes(text.toLowerCase())));
    if (seat.take('seat', seat.find(NAMES.seat, isSide), true)) return;
    const isPlace = ({ name }: Source): boolean => /^(?:0,1|1,2)$/.test(this.sample.distinct(name).toSorted().join());
    if (seats === 2 && seat.take('seat', seat.find([/^(?:player|position|index|idx)$/, ...NAMES.seat], isPlace)))
      return;
    const first = seat.find(NAMES.first, (source) => this.clues.holdsFlags(source));
    seat.take('first', first, true);
  }

  /** The name of the seats' columns in which every winner is found, such as `id` or `deck`. They name the players. */
  private holderOfWinners(seats: readonly Columns[], winner: Source): string | undefined {
    const { sample } = this;
    const holds = (columns: readonly Owned[]): boolean => {
      const winners = sample.texts(winner.name);
      const places = sample
        .decided(winner.name)
        .map((at) => ({
          text: winners[at],
          seat: columns.findIndex(({ source, item }) => sample.textOf(source, item, at) === winners[at]),
        }))
        .filter(({ text, seat }) => seat >= 0 || !(Number(text) < 1));
      if (places.length === 0 || places.some(({ seat }) => seat < 0)) return false;
      if (!sample.isNumeric(winner.name) || columns[0].source === winner) return true;
      if (/^(?:player_)?id$/i.test(columns[0].name)) return true;
      // A flag, a rank or a small score can hold the winner's number by chance.
      if (columns.every(({ source }) => this.clues.holdsFlags(source))) return false;
      const varies = places.some(({ seat }) => seat !== places[0].seat);
      return columns[0].name === '' || (varies && places.length >= ENOUGH_GAMES);
    };
    return seats[0].left.find(({ name }) => {
      const columns = seats.flatMap((seat) => seat.left.find((other) => other.name === name) ?? []);
      const isCandidate = columns.length === seats.length && !isNamed(name, [...TEAM, ...PLAYS_AS, /^seat$/]);
      return (
        isCandidate && sample.once(`${columns.map(({ source }) => source.name)} hold winners`, () => holds(columns))
      );
    })?.name;
  }
}

/** As winner_color and last_side are. */
const isOfEnd = ({ name }: Source): boolean => /^(?:win|los|last|final|end)/.test(plainName(name));
