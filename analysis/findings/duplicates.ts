import { counted } from '../wording.ts';
import { commonest } from './evidence.ts';
import { exampleSeeds, type Finding } from './finding.ts';
import { outOf } from './phrases.ts';
import type { PlayedGame } from './played-games.ts';

/** Shorter games can come out alike by chance. */
const LEAST_TELLING_TURNS = 8;
const LEAST_REPEATED_SHARE = 0.2;
const FEW_GAMES = 10;

const countDifferent = (games: readonly PlayedGame[], keyOf: (game: PlayedGame) => string): number =>
  new Set(games.map(keyOf)).size;

/** Different seeds that played the very same game, which makes every interval look surer than it is. */
export function findDuplicates(allGames: readonly PlayedGame[]): Finding[] {
  const games = allGames.filter(({ rotation, variant }) => rotation === 0 && variant === allGames[0].variant);
  if (games.length < 2) return [];
  const [, twins] = commonest(games, ({ digest }) => digest);
  const finding = (message: string): Finding[] => [{ kind: 'duplicate_games', message, seeds: exampleSeeds(twins) }];
  if (twins.length === games.length && (games.length >= FEW_GAMES || games[0].turns >= LEAST_TELLING_TURNS)) {
    return finding(
      `All ${counted(games.length, 'seed')} played the same game, so they are one sample. Draw the game's or the players' chance from the seed.`,
    );
  }

  const long = games.filter(({ turns }) => turns >= LEAST_TELLING_TURNS);
  const different = countDifferent(long, ({ digest }) => digest);
  const repeats = long.length - different;
  // A game that records little more than its ending looks repeated when it is not.
  const showsOnlyEndings =
    different > FEW_GAMES && different <= 2 * countDifferent(long, (game) => `${game.turns} ${game.winner}`);
  if (showsOnlyEndings || repeats < Math.max(2, LEAST_REPEATED_SHARE * games.length)) return [];
  return finding(
    `${outOf(repeats, games.length, 'seed')} repeat another seed's game turn for turn, so the intervals are too narrow. Give the game or its players more chance, or record more of it.`,
  );
}
