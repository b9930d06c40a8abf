import type { Timeline } from '../../batch/match/record.ts';
import { readTimelines } from '../../batch/replay/stored-match.ts';
import { groupBy } from '../group-by.ts';
import type { Scope } from '../scope/scope.ts';
import { counted } from '../wording.ts';
import { exampleSeeds, type Finding } from './finding.ts';
import { outOf } from './phrases.ts';
import type { PlayedGame } from './played-games.ts';

/** Records that are shorter than this, or that part ways on fewer turns, can come out alike by chance. */
const LEAST_TELLING_TURNS = 8;
const LEAST_REPEATED_SHARE = 0.2;
const FEW_GAMES = 10;
const RECORDS_COMPARED = 4;
const MOST_COMPARED = { turns: 1_000, events: 5_000 };

/** By turn, what happened on it: its events, and how each metric moved. */
function stepsOf({ rows, events }: Timeline): Map<number, string> {
  const steps = new Map<number, string>();
  const add = (turn: number, step: unknown): unknown => steps.set(turn, (steps.get(turn) ?? '') + JSON.stringify(step));
  const lastRows: number[] = [];
  for (const [row, seat] of rows.seat.entries()) {
    const moves = [...rows.metrics.values()].map((values) => (values[row] || 0) - (values[lastRows[seat]] || 0));
    if (moves.some((move) => move !== 0)) add(rows.turn[row], [seat, moves]);
    lastRows[seat] = row;
  }
  for (const event of events) add(event.turn, event);
  return steps;
}

/**
 * Whether equal records mean equal games. They do not if the game records little more than its ending, or only what
 * follows from the turn, such as the number of moves made.
 */
async function recordsTell({ store, batch, queries }: Scope, different: readonly PlayedGame[]): Promise<boolean> {
  const metrics = queries.shape.perSeat.metrics.map(({ name }) => name);
  const ids = different.map(({ id }) => id);
  const timelines = [...(await readTimelines(store, batch.id, ids, { metrics, ...MOST_COMPARED })).values()];
  const [steps, ...others] = timelines.map(stepsOf);
  // A lone record has none to differ from.
  if (others.length === 0) return steps.size > 0;
  return others.some((other, index) => {
    const end = Math.min(different[0].turns, different[index + 1].turns);
    const turns = [...new Set([...steps.keys(), ...other.keys()])];
    return turns.filter((turn) => turn <= end && steps.get(turn) !== other.get(turn)).length >= LEAST_TELLING_TURNS;
  });
}

/** Different seeds that played the very same game, which makes every interval look surer than it is. */
export async function findDuplicates(scope: Scope, allGames: readonly PlayedGame[]): Promise<Finding[]> {
  const games = allGames.filter(({ rotation }) => rotation === 0);
  const isLong = ({ turns }: PlayedGame): boolean => turns >= LEAST_TELLING_TURNS;
  // In a pool, only the games of one matchup can repeat each other.
  const matchups = [...groupBy(games, ({ variant }) => variant).values()].map((own) =>
    [...groupBy(own, ({ digest }) => digest).values()].sort((a, b) => b.length - a.length),
  );
  const isOneGame = matchups.every((records) => records.length === 1 && records[0].length > 1);
  const repeated = matchups.flat().flatMap((twins) => (isLong(twins[0]) ? twins.slice(1) : []));
  const isTelling = isOneGame
    ? games.length >= FEW_GAMES || games.some(isLong)
    : repeated.length >= Math.max(2, LEAST_REPEATED_SHARE * games.length);
  if (games.length === 0 || !isTelling) return [];

  const records = matchups
    .flat()
    .filter(([game]) => isOneGame || isLong(game))
    .sort((a, b) => b.length - a.length)
    .slice(0, isOneGame ? 1 : RECORDS_COMPARED);
  const different = records.map(([game]) => game);
  if (!(await recordsTell(scope, different))) return [];
  const seeds = counted(new Set(games.map(({ seed }) => seed)).size, 'seed');
  const message = isOneGame
    ? `All ${seeds} played the same game${matchups.length > 1 ? ' in each matchup' : ''}, as far as it records, so they are one sample. Draw the game's or the players' chance from the seed.`
    : `${outOf(repeated.length, games.length, matchups.length > 1 ? 'game' : 'seed')} repeat another seed's game turn for turn, so the intervals are too narrow. Give the game or its players more chance, or record more of it.`;
  return [{ kind: 'duplicate_games', message, seeds: exampleSeeds(records[0]) }];
}
