import { defineGame } from '../../batch/games/modules/definition.ts';

/** A coin toss, whose seats each record as many metrics as its knob says. */
export default defineGame({
  name: 'many-metrics',
  seats: 2,
  knobs: { metrics: { default: 1, min: 1, max: 499, integer: true }, sides: { default: 6, min: 2, max: 20 } },
  play({ rng, knobs, players }, record) {
    const rolls = () => Array.from({ length: knobs.metrics }, (_, index) => [`roll_${index}`, rng.int(knobs.sides)]);
    for (let turn = 1; turn <= 3; turn++) {
      record(
        turn,
        players.map(() => Object.fromEntries(rolls())),
      );
    }
    return { winners: [rng.int(2)], reason: 'toss' };
  },
});
