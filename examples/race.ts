// A race to 30. Walking gains 2, and leaping gains 0 to 5. Moving first is an advantage, which a head start can offset.
import { defineGame } from 'autoplay-harness';

export default defineGame({
  name: 'race',
  version: '1',
  seats: 2,
  knobs: {
    goal: { default: 30, min: 5, max: 100, step: 1, integer: true, description: 'The distance that wins.' },
    head_start: { default: 0, min: 0, max: 10, step: 1, integer: true, description: 'Where the second seat starts.' },
  },

  setup: ({ knobs }) => ({ at: [0, knobs.head_start], moves: 0 }),
  toMove: ({ moves }) => moves % 2,
  turn: ({ moves }) => 1 + (moves >> 1),
  actions: () => ['walk', 'leap'],
  apply(race, action, { rng }) {
    race.at[race.moves++ % 2] += action === 'walk' ? 2 : rng.int(6);
  },
  outcome({ at }, { knobs }) {
    const seat = at.findIndex((distance) => distance >= knobs.goal);
    return seat < 0 ? undefined : { winners: [seat], reason: 'goal' };
  },
  metrics: ({ at }, seat) => ({ distance: at[seat] }),

  players: { leaper: () => 'leap', careful: () => 'walk' },
});
