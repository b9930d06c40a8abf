import type { Game } from '../../sim/core/game.ts';
import { effectiveKnobs } from '../../sim/core/knobs.ts';
import { Random } from '../../sim/core/random.ts';

/** Each call plays the next `games` seeds, keeps nothing of them, and gives how many turns they took. */
export function bareGames(game: Game, players: string[], turnLimit: number, games: number): () => Promise<number> {
  const setup = {
    knobs: effectiveKnobs(game.knobs),
    players,
    options: players.map(() => ({})),
    banned: players.map(() => []),
    turnLimit,
  };
  let seed = 0;
  return async () => {
    let turns = 0;
    for (let played = 0; played < games; played++) {
      seed++;
      await game.play({ ...setup, seed, rng: new Random(seed, 'dice'), event: () => {} }, () => void turns++);
    }
    return turns;
  };
}
