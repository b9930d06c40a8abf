// Decides what each field of a record is. A table with a row for each game, turn and seat needs no deciding.
import { foldCase } from '../../match/names.ts';
import { quoted } from '../cells.ts';
import { BATCH_COLUMN, type ColumnMap, type Key, keyOf, MATCH_PREFIX } from '../column-names.ts';
import type { LogRecord } from '../log-file.ts';
import type { ReadOptions } from '../options.ts';
import { isNamed, NAMES, OPPONENT, PLAYS_AS, plainName, TEAM } from '../vocabulary.ts';
import { Clues } from './clues.ts';
import { Columns, hasOutcome, type Layout } from './columns.ts';
import { GameLayouts } from './game-layout.ts';
import { refuseListedWinners, refuseNumberedResult, refuseOwnNumberedResult, refuseTotals } from './not-games.ts';
import { type Sample, type Source, sourcesOf } from './sample.ts';
import type { Owned, Seating } from './seating.ts';
import { findSeats, givenSeats } from './seats.ts';
import { byPlayersKeys } from './seats-by-nesting.ts';
import { byWinnersAlone } from './seats-by-winners.ts';

/** Of the different sets of keys in the sample. */
const MOST_KINDS_TRIED = 50;

const owned = (source: Source): Owned => ({ source, name: source.name });

export class Layouts {
  /** Whether some records are turns, which others may then close. */
  readonly hasTurnRows: boolean;
  private readonly commonest?: LogRecord;
  private readonly clues: Clues;
  private readonly games: GameLayouts;

  constructor(
    private readonly sample: Sample,
    private readonly map: ColumnMap,
    private readonly options: ReadOptions,
  ) {
    this.clues = new Clues(sample, options);
    this.games = new GameLayouts(sample, this.clues, map);
    const counts = new Map<LogRecord['fields'], { record: LogRecord; count: number }>();
    for (const record of sample.records) {
      const seen = counts.get(record.fields) ?? { record, count: 0 };
      counts.set(record.fields, seen);
      seen.count++;
    }
    const kinds = [...counts.values()].sort((a, b) => b.count - a.count);
    const drafts = kinds.slice(0, MOST_KINDS_TRIED).map(({ record }) => ({ record, layout: this.tryDraft(record) }));
    this.hasTurnRows = drafts.some(({ layout }) => layout && !layout.isFinal);
    this.commonest = drafts.find(({ layout }) => layout && hasOutcome(layout))?.record;
  }

  /** Undefined for a record that is no game and no part of one, such as settings or a batch's totals. */
  of(record: LogRecord): Layout | undefined {
    const sources = sourcesOf(record, this.map);
    for (const { header, name } of sources) {
      this.map.see(header);
      if (header && !name)
        record.file.leaveOut(`The column ${quoted(header)}, whose name --map gives to another.`, record.line);
    }
    if (!this.hasTurnRows && this.isSummary(record)) return undefined;
    return this.draft(record, this.hasTurnRows);
  }

  private tryDraft(record: LogRecord): Layout | undefined {
    try {
      return this.draft(record, false);
    } catch {
      // It may close other records. If not, it is refused when its turn comes.
      return undefined;
    }
  }

  private isSummary(record: LogRecord): boolean {
    const { commonest } = this;
    if (!commonest || commonest.fields === record.fields) return false;
    const topKeys = ({ fields }: LogRecord): Set<string> =>
      new Set(fields.map(({ path }) => foldCase(String(path[0]))));
    const [usual, own] = [topKeys(commonest), topKeys(record)];
    const shared = [...own].filter((key) => usual.has(key)).length;
    const isOdd = 2 * shared < usual.size || (2 * shared <= own.size && shared < usual.size);
    // A game that crashed may have little but its id.
    const isGame = [...own].some((key) => usual.has(key) && isNamed(key, NAMES.game));
    if (isGame && ![...own, ...record.cells].some((text) => /summary|total|wins|games/i.test(String(text))))
      return false;
    if (!isOdd || record.file === commonest.file) return isOdd;
    const layout = this.tryDraft(record);
    return layout ? !hasOutcome(layout) : record.file.isFound;
  }

  private draft(record: LogRecord, mayClose: boolean): Layout | undefined {
    const { sample, options } = this;
    const sources = sourcesOf(record, this.map).filter(({ name }) => name);
    const all = new Columns(sources.map(owned));
    all.take(
      'batch',
      all.left.find(({ name }) => name === BATCH_COLUMN),
    );
    all.takeNamed('game', 'seed', 'variant', 'rotation', 'turn', 'reason', 'capped', 'open_ended', 'event_log');
    const seat = all.left.find(({ name }) => keyOf(name) === 'seat');
    const player = all.left.find(({ name }) => keyOf(name) === 'player');
    const turns = all.left.find(
      ({ name, source }) => foldCase(name) === 'turns' && sample.listLengths(source.name).length === 0,
    );
    const isStandard = (seat ?? player) !== undefined && (all.has('turn') || turns !== undefined);
    if (isStandard) all.take('turn', turns);
    if (!all.has('game') && (!isStandard || !all.id))
      all.take(
        'game',
        all.find(NAMES.game, (source) => this.clues.isId(source)),
      );
    if (!isStandard) {
      if (!all.has('seed')) all.take('seed', all.find(NAMES.seed));
      all.take(
        'reason',
        all.find(NAMES.reason, ({ name }) => !sample.isNumeric(name)),
      );
      all.take(
        'capped',
        all.find(NAMES.capped, (source) => this.clues.holdsFlags(source)),
      );
    }

    const perSeat =
      seat ?? player ?? all.find([...NAMES.seat, ...NAMES.player], (source) => this.clues.tellsSeatsApart(source, all));
    const hasRowPerSeat = perSeat !== undefined && this.clues.tellsSeatsApart(perSeat.source, all);
    const hasOpponent = sources.some(({ name }) => OPPONENT.test(plainName(name)));
    const rest = all.left.map(({ source }) => source);
    const winner = (all.find(NAMES.winner) ?? all.find(NAMES.result))?.source ?? this.othersWinner();
    let seating = options.seats && givenSeats(rest, options.seats, sample);
    if (!options.seats && !hasRowPerSeat && (hasOpponent || !(isStandard || seat)))
      seating = findSeats(rest, sample, winner);
    if (seating) return this.games.of(record, all, seating, mayClose);
    if (!perSeat || !(hasRowPerSeat || isStandard || seat)) return this.ofSeatless(record, all, mayClose);
    const layout = this.ofSeat(all, perSeat, isStandard);
    if (!hasRowPerSeat && all.id && sample.continuing(all.id).length === 0)
      refuseOwnNumberedResult(record, all, sample);
    return layout;
  }

  /** An unfinished game's record may lack the key, and has the same seats as those with it. */
  private othersWinner(): Source | undefined {
    const name = this.sample.once('winner', () => this.sample.names.find((other) => isNamed(other, NAMES.winner)));
    return name === undefined ? undefined : { name, header: name, path: [name], index: -1 };
  }

  /** A row for each seat. */
  private ofSeat(all: Columns, perSeat: Owned, isStandard: boolean): Layout {
    const { sample } = this;
    all.takeNamed('seat', 'player', 'won');
    if (!all.has('seat') && !all.has('player'))
      all.take(isNamed(perSeat.name, NAMES.seat) ? 'seat' : 'player', perSeat);
    if (!isStandard)
      all.take(
        'player',
        all.find(NAMES.player.slice(0, 1), ({ name }) => !sample.isNumeric(name)),
      );
    const pairs = sample.continuing(all.id);
    const varies = ({ name }: Source): boolean =>
      pairs.some((at) => sample.texts(name)[at] !== sample.texts(name)[at - 1]);
    const isFinal =
      !all.has('turn') &&
      !all.take(
        'turn',
        all.find(NAMES.step, (source) => sample.isNumeric(source.name) && varies(source)),
      );
    if (isFinal) all.take('turn', this.clues.lengthIn(all));
    if (!all.has('won')) {
      const turns = sample.texts(all.sourceOf('turn')?.name ?? '');
      const isOwnFlag = ({ name }: Source): boolean => {
        const texts = sample.texts(name);
        const differs = (at: number): unknown =>
          texts[at] && texts[at - 1] && texts[at] !== texts[at - 1] && (isFinal || turns[at] === turns[at - 1]);
        return !sample.isNumeric(name) ? sample.distinct(name).length > 0 : pairs.some(differs);
      };
      const winner = all.find(NAMES.winner, (source) => !(this.clues.holdsFlags(source) && isOwnFlag(source)));
      if (!all.take('winner', winner) && !this.clues.takeOwnOutcome(all, isStandard)) {
        const names = new Set(
          ['seat', 'player'].flatMap((key) => sample.distinct(all.sourceOf(key as Key)?.name ?? '')),
        );
        all.take(
          'winner',
          all.find(NAMES.result, (source) => this.clues.holdsWinners(source, names)),
        );
      }
    }
    if (all.has('winner')) all.take('plays_as', all.find([...TEAM, ...PLAYS_AS]), true);
    const roles = isStandard ? [...all.roles, ...all.left] : all.finish('');
    return { unit: 'seat', isFinal, shared: [], seats: [{ roles }], order: 'play' };
  }

  /** A record with no seats in it: the end of other records' game, a game known only by its winner, or a solo run. */
  private ofSeatless(record: LogRecord, all: Columns, mayClose: boolean): Layout | undefined {
    const { sample } = this;
    const namesWinner = (source: Source): boolean =>
      !this.clues.holdsFlags(source) || sample.isNumeric(source.name) || sample.distinct(source.name).length === 0;
    const winner =
      all.find(NAMES.winner, namesWinner) ?? all.find(NAMES.result, (source) => this.clues.holdsWinners(source));
    if (mayClose && sample.once('seated', () => this.hasSeatedTurns())) {
      all.take('winner', winner ?? all.find(NAMES.result));
      all.take(
        'drawn',
        all.find(NAMES.drawn, (source) => this.clues.holdsFlags(source)),
      );
      const tells = (['winner', 'drawn', 'reason', 'capped', 'seed', 'variant', 'event_log'] as const).some(
        (key) => all.has(key) && !all.sourceOf(key)?.tag,
      );
      all.take('turn', this.clues.lengthIn(all));
      return tells
        ? { unit: 'closing', isFinal: true, shared: all.finish(MATCH_PREFIX), seats: [], order: 'play' }
        : undefined;
    }
    if (winner) {
      const names = sample.winners(winner.name);
      const given = this.options.seats ?? this.options.winners;
      if (!given) refuseListedWinners(record, sample);
      const seating: Seating | undefined = given
        ? { seats: given.map((side) => ({ side, columns: [] })), order: 'play' }
        : byWinnersAlone(names);
      if (seating) return this.games.of(record, all, seating, mayClose);
      const advice = sample.isNumeric(winner.name)
        ? 'Name the value for each seat, and any for a draw, as in --winners 0,1,2, or --winners 1,2 --draws 0.'
        : 'Name the columns of the players with --seats A,B, or the players themselves if all of them are in every game. If a seat has several names, pass --winners "A|C,B". Name any value for a draw with --draws.';
      throw record.file.fault(
        record.line,
        `${quoted(winner.source.header)} names winners such as ${names.slice(0, 3).map(quoted).join(', ')}, but nothing shows who else played. ${advice}`,
      );
    }
    const hasWon = this.clues.flagsIn(all, [...NAMES.won, ...NAMES.result, /_(?:won|win)$/]);
    if (!hasWon) refuseTotals(record, all.left, this.clues);
    const keyed = hasWon ? undefined : byPlayersKeys(all.left, sample);
    if (keyed) return this.games.of(record, all, keyed, mayClose);
    // Scores alone may as well be settings or totals, unless each row is said to be a game.
    const isDeclared = this.options.duplicates === 'split' && !mayClose && !this.commonest;
    if (!hasWon && !all.has('turn') && !this.clues.lengthIn(all) && !all.id && !isDeclared) return undefined;
    const result = all.find(NAMES.won) ? undefined : all.find(NAMES.result);
    const columns = all.left.map((column) => (column === hasWon ? { ...column, name: 'won' } : column));
    const layout = this.games.of(record, all, { seats: [{ columns }], order: 'play' }, mayClose);
    if (result) refuseNumberedResult(record, result.source, sample);
    return layout;
  }

  private hasSeatedTurns(): boolean {
    const kinds = new Map(this.sample.records.map((record) => [record.fields, record]));
    return [...kinds.values()].slice(0, MOST_KINDS_TRIED).some((record) => {
      const layout = this.tryDraft(record);
      return (
        layout &&
        !layout.isFinal &&
        (layout.unit === 'seat' || layout.seats.some(({ roles }) => roles.length > 0 && layout.seats.length > 1))
      );
    });
  }
}
