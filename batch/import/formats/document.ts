// Finds the games, and their turns, inside a document.
import { isObject } from '../../../sim/core/data-files.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { quoted } from '../cells.ts';
import { keyOf } from '../column-names.ts';
import type { LogFile } from '../log-file.ts';
import { addRecord, NUMBER_MARK } from './flatten.ts';
import { areSeatResults, childrenOf, has, isScalar, kindOf, only, type Tree } from './key-kinds.ts';

const saysWhoWon = (tree: Tree): boolean =>
  has(tree, 'winner', 'outcome') ||
  Object.entries(tree).some(
    ([key, value]) =>
      (isObject(value) && /^(?:result|outcome|summary|final|end)/i.test(key) && has(value, 'winner')) ||
      (kindOf(key) === 'seats' && childrenOf(value).some((seat) => has(seat, 'outcome', 'winner'))),
  );

/** Whether a list or mapping holds a game in each item, or holds others that do. Seats and turns are no games. */
function holdsGames(key: string, value: unknown, parent: Tree, depth = 0): boolean {
  const items = childrenOf(value);
  if (depth > 4 || isScalar(value) || kindOf(key) === 'seats') return false;
  const isNamedSo = /(?:games|matches|runs|episodes|battles|results|records|data|rows|logs)$/i.test(key);
  // Rounds and battles are parts of a game that has its own winner.
  if (
    (has(parent, 'winner', 'outcome') && !/(?:games|matches)$/i.test(key) && !Array.isArray(parent.result)) ||
    (depth === 0 && has(parent, 'turn') && !isNamedSo)
  )
    return false;
  const areSeats =
    !/(?:games|matches|runs|episodes)$/i.test(key) &&
    (areSeatResults(items) ||
      (has(parent, 'game') && items.length <= LIMITS.seats && !items.some((item) => has(item, 'winner', 'game'))));
  const isGame = (item: Tree): boolean => saysWhoWon(item) && (isNamedSo || !has(item, 'turn') || has(item, 'game'));
  if (
    !areSeats &&
    items.length > 0 &&
    (Array.isArray(value) || items.every(isGame)) &&
    items.slice(0, 20).some((item) => isGame(item) || (isNamedSo && has(item, 'game', 'turn')))
  )
    return true;
  const inner = (Array.isArray(value) ? items.slice(0, 20) : [value as Tree]).flatMap((item) =>
    Object.entries(item).map((entry) => [...entry, item] as const),
  );
  return inner.some(([name, part, item]) => holdsGames(name, part, item, depth + 1));
}

/** The key of a game's list of turns: each has its number, and the seats or one seat's state. */
function turnsKey(game: Tree): string | undefined {
  return Object.keys(game).find((key) => {
    const items = Array.isArray(game[key]) && kindOf(key) !== 'seats' ? childrenOf(game[key]) : [];
    if (
      items.length === 0 ||
      !items.every((item) => has(item, 'turn')) ||
      /^(?:events|event_log|actions|moves|log)$/.test(key)
    )
      return false;
    const places = new Set(
      items.map((item) => JSON.stringify(only(item, (name) => kindOf(name) === 'turn' || kindOf(name) === 'seat'))),
    );
    const hasSeats = (item: Tree): boolean =>
      has(item, 'seats') ||
      Object.keys(item).some((name) => /^(?:p|player)_?[12]/.test(name)) ||
      ('seat' in item && places.size > new Set(items.map(({ turn }) => turn)).size);
    return places.size === items.length && items.every(hasSeats);
  });
}

/** The games in an object that has nothing else: one under each key, or as a data frame writes them, a column under each. */
function gamesUnder(tree: Tree): Tree[] | undefined {
  const parts = Object.values(tree);
  if (parts.length < 2 || parts.some(isScalar)) return undefined;
  if (childrenOf(tree).length > 0 && parts.every((part) => has(part as Tree, 'winner')) && !has(tree, 'seats')) {
    return childrenOf(tree).some((game) => typeof game.winner === 'boolean') ? undefined : childrenOf(tree);
  }
  const rows = Object.keys(parts[0] as Tree);
  const isColumn = (part: unknown): boolean =>
    Object.keys(part as Tree).join() === rows.join() && Object.values(part as Tree).every(isScalar);
  if (!has(tree, 'winner') || has(tree, 'seats') || !parts.every(isColumn)) return undefined;
  return rows.map((row) => Object.fromEntries(Object.keys(tree).map((key) => [key, (tree[key] as Tree)[row]])));
}

/** Whether players that stand beside games are the seats of each, and not a field from which each names its own. */
function arePlayersOf(games: readonly Tree[], players: unknown, givenSeats: readonly string[]): boolean {
  if (isObject(players)) return Object.keys(players).every((side) => givenSeats.includes(side));
  if (!Array.isArray(players) || !players.every(isScalar)) return false;
  const namedIn = (game: Tree): unknown[] =>
    Object.values(only(game, (key) => kindOf(key) !== 'winner')).filter((value) => players.includes(value));
  return !games.some((game) => new Set(namedIn(game)).size >= 2);
}

/** Adds the games in a value. They inherit its texts and its players, but not its numbers, which are totals. */
function addGames(value: unknown, inherited: Tree, file: LogFile, line: number): void {
  const tree = value as Tree;
  const holders = Array.isArray(value)
    ? []
    : Object.keys(tree).filter((name) => typeof tree[name] === 'object' && holdsGames(name, tree[name], tree));
  if (holders.length > 0) {
    const { seats = [] } = file.sink.options;
    const games = holders.flatMap((name) => childrenOf(tree[name]).slice(0, 20));
    const passes = (name: string, part: unknown): boolean =>
      (typeof part === 'string' && part[0] !== NUMBER_MARK && !has({ [name]: 0 }, 'winner', 'outcome')) ||
      (kindOf(name) === 'seats' && arePlayersOf(games, part, seats));
    const own = only(tree, passes);
    for (const name of Object.keys(tree))
      if (!holders.includes(name) && !(name in own))
        file.leaveOut(`${quoted(name)}, which stands beside the games.`, line);
    for (const name of holders) {
      const group = holders.length > 1 ? { group: name } : {};
      const items = childrenOf(tree[name]);
      const isList = Array.isArray(tree[name]) || (items.length > 0 && items.every(saysWhoWon));
      for (const item of isList ? items : [tree[name]]) addGames(item, { ...inherited, ...own, ...group }, file, line);
    }
    return;
  }
  const game = Object.keys(inherited).length > 0 ? { ...inherited, ...tree } : tree;
  const turns = turnsKey(game);
  if (turns === undefined) {
    addRecord(game, file, line);
    return;
  }
  const part = file.records;
  const ids = only(game, (name) => kindOf(name) === 'game' || keyOf(name) === 'variant' || keyOf(name) === 'rotation');
  for (const turn of game[turns] as Tree[]) addRecord({ ...ids, ...turn }, file, line, part);
  addRecord(
    only(game, (name) => name !== turns),
    file,
    line,
    part,
  );
}

/** Adds the records in one of a file's outermost objects. */
export function addValue(tree: Tree, file: LogFile, line: number): void {
  if (Object.values(tree).every(isScalar)) addRecord(tree, file, line);
  else for (const game of gamesUnder(tree) ?? [tree]) addGames(game, {}, file, line);
}
