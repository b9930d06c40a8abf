// Who had which content, from when, and how they stood at that time. It is read once, into a few bytes for each name held.
import { LIMITS } from '../../batch/experiment/limits.ts';
import { storedTableOf } from '../../batch/store/layout.ts';
import { readChunks } from '../../batch/store/read-chunk.ts';
import { sqlName, sqlText } from '../../batch/store/sql-text.ts';
import { STAGE_EVENT } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { PLAYER } from '../findings/contests.ts';
import { type PlayedGame, readPlayedGames } from '../findings/played-games.ts';
import { inferTeams } from '../findings/teams.ts';
import type { Scope } from '../scope/scope.ts';
import type { Window } from '../scope/windows.ts';
import { NumberList, wholeNumbers } from '../statistics/design.ts';
import { Periods, readStandings, type Standings } from './standings.ts';

/** Events and turns are read whole, so a window may hold several times the usual rows. */
const WINDOW_GROWTH = 8;
const LEAST_STORED_TURNS = 10;
const GAMES_FOR_TEAMS = 1_000;

/** When a seat first had a name: before play began, during it, or on the last turn, when the game was as good as over. */
export const [DEALT, IN_PLAY, AT_THE_END] = [0, 1, 2];

export interface Content {
  kind: string;
  name: string;
}

/** The names of each kind of event. */
export interface Catalogue {
  /** Those that occur, and with them those that the game declares. */
  seen: Map<string, string[]>;
  all: Map<string, string[]>;
  /** The kinds that the game declares, or else all. */
  usual: string[];
}

export async function readCatalogue({ store, batch }: Scope): Promise<Catalogue> {
  const found = await store.all<{ kind: string; names: string[] }>(`
    SELECT kind, list(DISTINCT name) AS names FROM ${storedTableOf(batch.id, 'topics')}
    WHERE name IS NOT NULL GROUP BY kind ORDER BY kind`);
  const seen = new Map(found.map(({ kind, names }) => [kind, names.sort()]));
  const all = new Map(Object.entries(batch.game.content ?? {}).map(([kind, names]) => [kind, [...names]]));
  const declared = [...all.keys()];
  for (const [kind, names] of seen) all.set(kind, [...new Set([...(all.get(kind) ?? []), ...names])]);
  return { seen, all, usual: declared.length > 0 ? declared : [...all.keys()].filter((kind) => kind !== STAGE_EVENT) };
}

/** How many named events come after the first turn. They cost several times what dealt content does. */
export async function countEventsInPlay({ store, batch }: Scope): Promise<number> {
  const [{ count }] = await store.all<{ count: number }>(`
    SELECT count(*) AS count FROM ${storedTableOf(batch.id, 'event_rows')}
    WHERE turn > 1 AND topic IN (SELECT topic FROM ${storedTableOf(batch.id, 'topics')} WHERE name IS NOT NULL)`);
  return count;
}

export const hasTooManyNames = (names: readonly string[]): boolean => names.length > LIMITS.contentNames;

/** The games of a batch, by column. A side is a team, a lone seat, or all the seats of a cooperative game. */
export class Holdings {
  readonly games = {
    id: wholeNumbers(),
    seed: new NumberList(new Float64Array(0)),
    variant: wholeNumbers(),
    turns: wholeNumbers(),
    isUnknown: new NumberList(new Uint8Array(0)),
    /** Where its sides begin, and last where they end. */
    sides: wholeNumbers(),
  };
  readonly sides = {
    points: new NumberList(new Float32Array(0)),
    seats: new NumberList(new Uint8Array(0)),
    /** Its seats, or for a lone side its variant, and its players: each a position in `factors`. */
    place: wholeNumbers(),
    players: wholeNumbers(),
    /** For each period, its lead at a turn in it, or NaN once it has stopped playing. */
    leads: new NumberList(new Float32Array(0)),
    held: wholeNumbers(),
  };
  readonly held = {
    /** A position in `names`. */
    name: wholeNumbers(),
    turn: wholeNumbers(),
    arrival: new NumberList(new Uint8Array(0)),
    /** How many of the side's seats have it. */
    seats: new NumberList(new Uint8Array(0)),
    /** The side's lead before that turn. */
    lead: new NumberList(new Float32Array(0)),
  };
  readonly factors = new Map<string, number>();

  constructor(
    readonly names: readonly Content[],
    readonly variants: readonly string[],
    readonly periods: Periods,
    /** The metric that leads are measured in. */
    readonly standing?: string,
    /** Set when too few turns are stored to tell how sides stood. What arrives in play then has no part in a lift. */
    readonly lacksTurns = false,
  ) {
    this.games.sides.push(0);
    this.sides.held.push(0);
  }

  get size(): number {
    return this.games.id.length;
  }

  /** @param firsts A seat, a name and a turn, again and again, in the order of turn. The seat is -1 for all of them. */
  add(game: PlayedGame, players: readonly string[], firsts: readonly number[], standings?: Standings): void {
    const { games, sides, held, periods } = this;
    const start = Math.max(1, Math.min(firsts[2] ?? 0, standings?.firstTurn(game) ?? 1));
    for (const [side, team] of game.teams.entries()) {
      const places = new Map<number, number>();
      for (let at = 0; at < firsts.length; at += 3) {
        const [seat, name, turn] = [firsts[at], firsts[at + 1], firsts[at + 2]];
        if (seat >= 0 && !team.includes(seat)) continue;
        const [place, seats] = [places.get(name), seat < 0 ? team.length : 1];
        if (place !== undefined) {
          held.seats.values[place] = Math.min(team.length, held.seats.values[place] + seats);
          continue;
        }
        places.set(name, held.name.length);
        held.name.push(name);
        held.turn.push(turn);
        held.seats.push(seats);
        held.arrival.push(turn <= start ? DEALT : turn < game.turns && !this.lacksTurns ? IN_PLAY : AT_THE_END);
        held.lead.push((turn > start && standings?.leadBefore(game, side, turn)) || 0);
      }
      sides.held.push(held.name.length);
      const isDraw = game.winners.length === 0 && game.teams.length === 2;
      sides.points.push(isDraw ? 0.5 : Number(team.some((seat) => game.winners.includes(seat))));
      sides.seats.push(team.length);
      sides.place.push(this.factorOf(game.teams.length > 1 ? `seats ${team}` : `variant ${game.variant}`));
      sides.players.push(
        this.factorOf(
          team.length === 1
            ? players[team[0]]
            : team
                .map((seat) => players[seat])
                .sort()
                .join(),
        ),
      );
      for (let period = 0; period < periods.count; period++) {
        const turn = periods.turnIn(period, game.id);
        sides.leads.push(
          turn > start && turn < game.turns && standings ? standings.leadBefore(game, side, turn) : Number.NaN,
        );
      }
    }
    games.sides.push(sides.points.length);
    games.id.push(game.id);
    games.seed.push(game.seed);
    games.variant.push(this.variants.indexOf(game.variant));
    games.turns.push(game.turns);
    games.isUnknown.push(Number(game.isUnknown));
  }

  private factorOf(key: string): number {
    return this.factors.get(key) ?? this.factors.set(key, this.factors.size).size - 1;
  }
}

/** A player is its AI and its options, but for any option that names the content itself. */
function playerNamer({ batch }: Scope, names: readonly Content[]): (game: PlayedGame) => string[] {
  const taken = new Set(names.map(({ name }) => name));
  const options = batch.experiment.variants.flatMap(({ players }) =>
    players.flatMap((own) => Object.entries(own.options)),
  );
  const isContent = new Set(options.filter(([, value]) => taken.has(String(value))).map(([option]) => option));
  const kept = [...new Set(options.map(([option]) => option))].filter((option) => !isContent.has(option));
  return (game) =>
    game.seats.map((own, seat) =>
      kept.reduce((key, option) => `${key}/${own[option]}`, `player ${PLAYER(game, seat)}`),
    );
}

/** The metric whose last value goes most closely with winning. */
async function likeliestStanding({ store, batch, queries }: Scope): Promise<string | undefined> {
  const metrics = queries.shape.perSeat.metrics.map(({ name }) => name);
  if (metrics.length === 0) return undefined;
  const seats = storedTableOf(batch.id, 'seats');
  const closeness = metrics.map(
    (name) => `round(abs(corr(won::INTEGER, CASE WHEN abs(${sqlName(name)}) < 1e100 THEN ${sqlName(name)} END)), 3)`,
  );
  const [{ found }] = await store.all<{ found: (number | null)[] }>(
    `SELECT [${closeness.join(', ')}] AS found FROM ${seats}`,
  );
  const known = found.map((value) => value || 0);
  return metrics[known.indexOf(Math.max(...known))];
}

/** By match id, the first turn on which each seat had each name, as `Holdings.add` takes them. */
async function readFirsts(
  { store, batch }: Scope,
  topics: string,
  ids: Int32Array,
  window: Window,
): Promise<Map<number, number[]>> {
  const result = await store.connection.run(`
    SELECT match_id, coalesce(seat, -1) AS seat, topic, min(turn) AS turn FROM ${storedTableOf(batch.id, 'event_rows')}
    WHERE ${window.ids} AND topic IN (SELECT topic FROM (${topics})) GROUP BY ALL`);
  const byMatch = new Map<number, number[]>();
  for (const [match, seat, topic, turn] of readChunks(result) as Iterable<Int32Array[]>) {
    for (let at = 0; at < match.length; at++) {
      // Packed, so that sorting them makes the order the same however DuckDB grouped them.
      const key = (turn[at] * (LIMITS.seats + 1) + seat[at] + 1) * ids.length + ids[topic[at]];
      const own = byMatch.get(match[at]);
      if (own) own.push(key);
      else byMatch.set(match[at], [key]);
    }
  }
  for (const [match, keys] of byMatch) {
    const [firsts, seen] = [[] as number[], new Set<number>()];
    for (const key of Float64Array.from(keys).sort()) {
      const [name, rest] = [key % ids.length, Math.floor(key / ids.length)];
      const [seat, turn] = [(rest % (LIMITS.seats + 1)) - 1, Math.floor(rest / (LIMITS.seats + 1))];
      if (seen.size < seen.add(name * (LIMITS.seats + 1) + seat).size) firsts.push(seat, name, turn);
    }
    byMatch.set(match, firsts);
  }
  return byMatch;
}

/** @param named The metric that the experiment says who leads by, if it does. */
export async function readHoldings(
  scope: Scope,
  kinds: ReadonlyMap<string, readonly string[]>,
  named?: string,
): Promise<Holdings> {
  const { store, batch, queries } = scope;
  for (const [kind, own] of kinds) {
    if (!hasTooManyNames(own)) continue;
    throw new InputError(
      `${batch.name}: events of kind "${kind}" have ${own.length} names, and the limit is ${LIMITS.contentNames}. Name the card or unit, and not each copy of it.`,
    );
  }
  const names = [...kinds].flatMap(([kind, own]) => own.map((name) => ({ kind, name })));
  const positions = new Map(names.map(({ kind, name }, position) => [`${kind}\0${name}`, position]));
  const topics = `FROM ${storedTableOf(batch.id, 'topics')} WHERE name IS NOT NULL AND kind IN (${['NULL', ...[...kinds.keys()].map(sqlText)].join(', ')})`;
  const listed = await store.all<Content & { topic: number }>(`SELECT topic, kind, name FROM (${topics})`);
  const ids = new Int32Array(listed.reduce((most, { topic }) => Math.max(most, topic + 1), names.length));
  for (const { topic, kind, name } of listed) ids[topic] = positions.get(`${kind}\0${name}`) as number;

  const [{ turns, rows }] = await store.all<{ turns: number[] | null; rows: number }>(`
    SELECT list(DISTINCT turn) FILTER (turn > 1) AS turns, count(*) AS "rows" FROM ${storedTableOf(batch.id, 'event_rows')}
    WHERE topic IN (SELECT topic FROM (${topics}))`);
  const { matches, longest } = await scope.unknowns();
  const { recordEvery = 1 } = batch.experiment;
  const lacksTurns = recordEvery > 1 && recordEvery * LEAST_STORED_TURNS > longest;
  const periods = new Periods((!lacksTurns && turns) || []);
  const standing = periods.count > 0 ? (named ?? (await likeliestStanding(scope))) : undefined;
  const holdings = new Holdings(
    names,
    batch.experiment.variants.map(({ name }) => name),
    periods,
    standing,
    lacksTurns,
  );
  const turnRows = periods.count > 0 ? (queries.shape.seats * longest) / recordEvery : 0;
  const playersOf = playerNamer(scope, names);
  let teamsOf: ReturnType<typeof inferTeams> | undefined;
  await scope.forEachWindow(
    Math.max(queries.shape.seats, (rows / (matches || 1) + turnRows) / WINDOW_GROWTH),
    async (window) => {
      const games = [...(await readPlayedGames(scope, [window])).values()].sort((a, b) => a.seed - b.seed);
      if (games.length === 0) return;
      teamsOf ??= batch.game.cooperative
        ? ({ seats }) => [[...seats.keys()]]
        : inferTeams(games.slice(0, GAMES_FOR_TEAMS));
      for (const game of games) game.teams = teamsOf(game);
      const firsts = await readFirsts(scope, topics, ids, window);
      const standings = periods.count > 0 ? await readStandings(scope, window, games, periods, standing) : undefined;
      for (const game of games) holdings.add(game, playersOf(game), firsts.get(game.id) ?? [], standings);
    },
  );
  return holdings;
}
