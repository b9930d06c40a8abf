// Pig, as plain rules. On your turn, roll as often as you dare: a 1 loses the turn's points, and holding banks them.
import { defineGame } from 'autoplay-harness';

interface Pig {
  scores: number[];
  /** The points at stake in this turn. */
  pot: number;
  /** How many times the die has changed hands. */
  passes: number;
}

const toMove = ({ passes, scores }: Pig): number => passes % scores.length;

function pass(pig: Pig): void {
  pig.pot = 0;
  pig.passes++;
}

export default defineGame({
  name: 'pig',
  version: '1',
  seats: { min: 2, max: 6 },
  knobs: {
    goal: { default: 100, min: 10, max: 500, step: 10, integer: true, description: 'The score that wins.' },
    head_start: { default: 0, min: 0, max: 50, step: 1, integer: true, description: 'Points for the later seats.' },
  },
  defaultExperiment: { players: ['holder', 'holder'], seeds: 1000 },

  setup: ({ knobs, seats }): Pig => ({
    scores: Array.from({ length: seats }, (_, seat) => (seat === 0 ? 0 : knobs.head_start)),
    pot: 0,
    passes: 0,
  }),
  toMove,
  turn: ({ passes, scores }) => 1 + Math.floor(passes / scores.length),
  actions: ({ pot }) => (pot === 0 ? ['roll'] : ['roll', 'hold']),

  apply(pig, action, { rng, event }) {
    const seat = toMove(pig);
    if (action === 'hold') {
      pig.scores[seat] += pig.pot;
      return pass(pig);
    }
    const die = 1 + rng.int(6);
    if (die > 1) {
      pig.pot += die;
      return;
    }
    event({ seat, kind: 'bust', value: pig.pot });
    pass(pig);
  },

  outcome({ scores }, { knobs }) {
    const seat = scores.findIndex((score) => score >= knobs.goal);
    if (seat < 0) return undefined;
    const runnerUp = Math.max(...scores.filter((_, other) => other !== seat));
    return { winners: [seat], reason: 'goal', metrics: { margin: scores[seat] - runnerUp } };
  },
  metrics: ({ scores }, seat) => ({ score: scores[seat] }),

  players: {
    /** Holds at 20, or at its option `hold_at`, or as soon as that wins. */
    holder({ pot, scores }, _actions, { knobs, seat, options }) {
      const isEnough = pot >= Number(options.hold_at ?? 20) || scores[seat] + pot >= knobs.goal;
      return pot > 0 && isEnough ? 'hold' : 'roll';
    },
  },
});
