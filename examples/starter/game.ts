// A small race, to be replaced by your own game. `autoplay check game.ts` finds mistakes in it.
import { defineGame } from 'autoplay-harness';

export default defineGame({
  name: 'race',
  // Change it whenever the same match could end differently.
  version: '1',
  seats: 2,

  // The numbers that an experiment may set, sweep or tune.
  knobs: {
    goal: { default: 30, min: 5, max: 100, step: 1, integer: true },
    head_start: { default: 1, min: 0, max: 10, step: 1, integer: true },
  },

  setup: ({ knobs }) => ({ at: [0, knobs.head_start], moves: 0 }),
  toMove: (race) => race.moves % 2,
  turn: (race) => 1 + Math.floor(race.moves / 2),
  actions: () => ['walk', 'leap'],

  // Changes the state in place. Draw all chance from rng, so that a seed always gives the same game.
  apply(race, action, { rng }) {
    const seat = race.moves++ % 2;
    race.at[seat] = (race.at[seat] ?? 0) + (action === 'walk' ? 2 : rng.int(6));
  },

  // Undefined while the game goes on.
  outcome(race, { knobs }) {
    const seat = race.at.findIndex((at) => at >= knobs.goal);
    return seat < 0 ? undefined : { winners: [seat], reason: 'goal' };
  },

  // Recorded after every turn, for gates and charts.
  metrics: (race, seat) => ({ distance: race.at[seat] }),

  // Beside these, mcts, greedy and random come for free.
  players: {
    careful: () => 'walk',
    bold: () => 'leap',
  },
});
