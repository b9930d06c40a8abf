import type { DerivedMetric, SeatMetric } from '../../batch/experiment/experiment.ts';
import { foldCase } from '../../batch/match/names.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import type { Endings } from './endings.ts';
import { embed } from './expression.ts';
import type { Field, Shape } from './shape.ts';
import { tableIn, type Window } from './windows.ts';

export const MATCH_NAMES = ['variant', 'seed', 'rotation', 'turns', 'capped', 'reason', 'winners', 'winner_seat'];
export const SEAT_NAMES = ['seat', 'player', 'won'];
export const ACROSS_SEATS = ['highest', 'lowest', 'total'];

export interface RowOptions {
  /** The folded names that the query mentions. Other columns are left out, which makes it much faster. */
  mentions?: ReadonlySet<string>;
  /** Takes each seat's metrics from its last row at or before this turn. */
  atTurn?: number;
  window?: Window;
  /** Repeats a match's rows for each way that it could have ended, numbered in `#ending`. */
  endings?: Endings;
}

/** The columns that tell one match's rows from another's. */
export const matchKey = ({ endings }: RowOptions): string => (endings ? 'match_id, "#ending"' : 'match_id');

/** Seats' rows that come several times in a match, told apart by `key`, with `columns` to carry along. */
export interface Occasions {
  seats: string;
  key: string;
  columns: readonly string[];
}

const as = (sql: string, name: string): string => `${sql} AS ${sqlName(name)}`;
const stored = ({ column, name }: Field, table: string): string => as(`${table}.${sqlName(column)}`, name);
const struct = (names: readonly string[], value: (column: string, name: string) => string): string =>
  `struct_pack(${names.map((name) => `${sqlName(name)} := ${value(sqlName(name), name)}`).join(', ')})`;

export function reduction({ reducer, expression }: SeatMetric): string {
  const value = `TRY${embed(expression)}`;
  const finite = `CASE WHEN isfinite(${value}::DOUBLE) THEN ${value}::DOUBLE END`;
  switch (reducer) {
    case 'first_turn':
      return `min(turn) FILTER (${value})`;
    case 'turns_where':
    case 'events':
      return `sum(${value}::INTEGER)`;
    case 'mean':
      // Ordered, because a parallel sum of doubles varies in its last bits.
      return `avg(${finite} ORDER BY turn)`;
    default:
      return `${reducer}(${finite})`;
  }
}

/** Writes the SQL for the rows that gates and views see. Every expression given to it must have been checked. */
export class RowQueries {
  constructor(
    readonly shape: Shape,
    readonly seatMetrics: readonly SeatMetric[],
    /** Each after those that it uses. */
    readonly metrics: readonly DerivedMetric[],
  ) {}

  /** The numbers that each seat has. */
  get seatNumbers(): string[] {
    return [...this.shape.perSeat.metrics, ...this.seatMetrics].map(({ name }) => name);
  }

  /** All that each seat has. */
  get seatFields(): string[] {
    return [...SEAT_NAMES, ...this.shape.perSeat.labels.map(({ name }) => name), ...this.seatNumbers];
  }

  get seatStructs(): string[] {
    return Array.from({ length: this.shape.seats }, (_, seat) => `p${seat}`);
  }

  /** The match's own columns beyond the fixed ones: the game's, then the file's. */
  get matchFields(): string[] {
    return [...this.shape.perMatch.metrics, ...this.shape.perMatch.labels, ...this.metrics].map(({ name }) => name);
  }

  /** One row per match and seat: `match_id` and the seat's fields. */
  seats(options: RowOptions = {}): string {
    const { batch, perSeat } = this.shape;
    const used = <Item extends { name: string }>(items: readonly Item[]): Item[] =>
      items.filter(({ name }) => isMentioned(name, options));
    const metrics = used(perSeat.metrics);
    const looksBack = options.atTurn !== undefined && metrics.length > 0;
    const reduced = used(this.seatMetrics);

    const columns = [
      's.match_id, s.seat, s.player, s.won',
      ...used(perSeat.labels).map((label) => stored(label, 's')),
      ...metrics.map((metric) => stored(metric, looksBack ? 'earlier' : 's')),
      ...reduced.map(({ name, reducer }, index) =>
        as(reducer === 'events' ? `coalesce(r${index}."#value", 0)::DOUBLE` : `r${index}."#value"::DOUBLE`, name),
      ),
    ];
    const sources = [
      `${tableIn(batch.id, 'seats', options.window)} s`,
      ...(looksBack ? [`(${this.rowsAtTurn(metrics, options)}) earlier USING (match_id, seat)`] : []),
      ...reduced.map((metric, index) => `(${this.reduce(metric, options)}) r${index} USING (match_id, seat)`),
    ];
    return `SELECT ${columns.join(', ')} FROM ${sources.join(' LEFT JOIN ')}`;
  }

  /** One row per match: the row that a gate sees, and `match_id`, `digest`, `open_ended` and `#turns`. */
  matches(options: RowOptions = {}): string {
    const { batch, perMatch } = this.shape;
    const { endings, window } = options;
    const key = matchKey(options);
    const structs = this.structsOfSeats(options);
    const columns = [
      ...MATCH_NAMES.map((name) => (name === 'turns' && !endings ? as('turns::BIGINT', name) : `m.${name}`)),
      ...(structs.length > 0 ? [`structs.* EXCLUDE (${key})`] : []),
      ...[...perMatch.metrics, ...perMatch.labels]
        .filter(({ name }) => isMentioned(name, options))
        .map((field) => stored(field, 'm')),
      'm.digest, m.open_ended, m.match_id',
      endings ? 'm."#turns", m."#ending", m."#isOpen"' : 'm.turns AS "#turns"',
    ];
    const seats = this.inEachEnding(this.seats(options), options);
    const grouped = `SELECT ${key}, ${structs.join(', ')} FROM (${seats}) GROUP BY ${key}`;
    const join = structs.length > 0 ? `JOIN (${grouped}) structs USING (${key})` : '';
    return this.metrics
      .filter(({ name }) => isMentioned(name, options))
      .reduce(
        (inner, { name, expression }) => `SELECT *, ${as(`TRY${embed(expression)}`, name)} FROM (${inner})`,
        `SELECT ${columns.join(', ')} FROM ${endings?.matchesIn(window) ?? tableIn(batch.id, 'matches', window)} m ${join}`,
      );
  }

  /** One row per match and seat, for gates with `by`: the match's row, the seat's fields, `points`, `me` and `opponent`. */
  seatsInMatches(options: RowOptions = {}, occasions?: Occasions): string {
    const key = matchKey(options);
    const together = occasions ? `${key}, s.${occasions.key}` : key;
    const fields = this.usedSeatFields(options);
    const bare = fields.filter((name) => !this.hidesSeatField(name));
    const hidden = this.matchFields.filter(
      (name) => isMentioned(name, options) && bare.some((other) => foldCase(other) === foldCase(name)),
    );
    const seatCount = `count(*) OVER (PARTITION BY ${together})`;
    const isDraw = this.shape.batch.game.cooperative ? 'false' : `${seatCount} = 2 AND len(m.winners) = 0`;
    const seatRow = struct(fields, (column) => `s.${column}`);
    const otherRow = `CASE WHEN s.seat = 0 THEN lead(${seatRow}) OVER seats ELSE lag(${seatRow}) OVER seats END`;
    const extras = {
      points: `(CASE WHEN s.won THEN 1 WHEN ${isDraw} THEN 0.5 ELSE 0 END)::DOUBLE`,
      me: seatRow,
      opponent: `CASE WHEN ${seatCount} = 2 THEN ${otherRow} END`,
    };
    const shadowed = [
      ...hidden,
      ...this.matchFields.filter((name) => foldCase(name) in extras && isMentioned(name, options)),
    ];
    const columns = [
      shadowed.length > 0 ? `m.* EXCLUDE (${shadowed.map(sqlName).join(', ')})` : 'm.*',
      ...bare.map((name) => `s.${sqlName(name)}`),
      ...(occasions?.columns ?? []),
      ...Object.entries(extras).flatMap(([name, sql]) => (isMentioned(name, options) ? [as(sql, name)] : [])),
    ];
    const seats = this.inEachEnding(occasions?.seats ?? this.seats(options), options);
    return `SELECT ${columns.join(', ')} FROM (${this.matches(options)}) m JOIN (${seats}) s USING (${key})
      WINDOW seats AS (PARTITION BY ${together} ORDER BY s.seat)`;
  }

  /** Whether, in a gate with `by`, this name means one of autoplay's columns and not a seat's metric. */
  hidesSeatField(name: string): boolean {
    const own = [...MATCH_NAMES, ...ACROSS_SEATS, ...this.seatStructs, 'winner', 'points', 'me', 'opponent'];
    return [...own, 'digest', 'open_ended'].includes(foldCase(name));
  }

  /** Whether a seat's field is a turn that may never have come. */
  isFirstTurn(name: string): boolean {
    // A baseline holds its seat metrics as plain ones, and only its experiment says how they were reduced.
    const defined = [...this.seatMetrics, ...this.shape.batch.experiment.seatMetrics];
    return defined.find((metric) => foldCase(metric.name) === foldCase(name))?.reducer === 'first_turn';
  }

  private inEachEnding(seats: string, options: RowOptions): string {
    const { endings, window } = options;
    if (!endings) return seats;
    const firstTurns = this.seatNumbers.filter((name) => isMentioned(name, options) && this.isFirstTurn(name));
    const changed = [
      'list_contains(e.winners, s.seat) AS won',
      ...firstTurns.map((name) => as(`coalesce(s.${sqlName(name)}, e."#never")`, name)),
    ];
    return `SELECT s.* REPLACE (${changed.join(', ')}), e."#ending"
      FROM (${seats}) s JOIN ${endings.matchesIn(window)} e USING (match_id)`;
  }

  private usedSeatFields(options: RowOptions): string[] {
    return this.seatFields.filter((name) => SEAT_NAMES.includes(name) || isMentioned(name, options));
  }

  private structsOfSeats(options: RowOptions): string[] {
    const seatRow = struct(this.usedSeatFields(options), (column) => column);
    const structs = new Map(this.seatStructs.map((name, seat) => [name, `first(${seatRow}) FILTER (seat = ${seat})`]));
    structs.set('winner', `CASE WHEN count(*) FILTER (won) = 1 THEN first(${seatRow}) FILTER (won) END`);

    const numbers = this.seatNumbers.filter((name) => isMentioned(name, options));
    if (numbers.length > 0) {
      // With one seat's value missing, the highest, lowest and total are unknown.
      const ifAllKnown = (column: string, sql: string): string =>
        `CASE WHEN count(${column}) = count(*) THEN ${sql} END`;
      // A turn that never came is not missing, but later than any other.
      const lowest = (column: string, name: string): string =>
        this.isFirstTurn(name) ? `min(${column})` : ifAllKnown(column, `min(${column})`);
      const order = this.shape.seats > 2 ? ' ORDER BY seat' : '';
      structs.set(
        'highest',
        struct(numbers, (column) => ifAllKnown(column, `max(${column})`)),
      );
      structs.set('lowest', struct(numbers, lowest));
      structs.set(
        'total',
        struct(numbers, (column) => ifAllKnown(column, `sum(${column}${order})`)),
      );
    }
    return [...structs].filter(([name]) => isMentioned(name, options)).map(([name, sql]) => as(sql, name));
  }

  private rowsAtTurn(metrics: readonly Field[], { atTurn, window }: RowOptions): string {
    const columns = metrics.map(({ column }) => as(`arg_max_null(${sqlName(column)}, turn)`, column));
    return `SELECT match_id, seat, ${columns.join(', ')} FROM ${tableIn(this.shape.batch.id, 'turns', window)}
      WHERE turn <= ${atTurn} GROUP BY match_id, seat`;
  }

  private reduce(metric: SeatMetric, { atTurn, window }: RowOptions): string {
    const table = tableIn(this.shape.batch.id, metric.reducer === 'events' ? 'events' : 'turns', window);
    const sofar = atTurn === undefined ? '' : `WHERE turn <= ${atTurn}`;
    return `SELECT match_id, seat, ${reduction(metric)} AS "#value" FROM ${table} ${sofar} GROUP BY match_id, seat`;
  }
}

export function isMentioned(name: string, { mentions }: RowOptions): boolean {
  return mentions?.has(foldCase(name)) ?? true;
}
