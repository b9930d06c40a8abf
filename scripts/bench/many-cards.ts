import type { Match, RecordTurn } from '../../sim/core/game.ts';

const CARDS = Array.from({ length: 500 }, (_, card) => `card ${card}`);

/** Each seat is dealt ten of 500 cards, and the first of them helps. With `reports` off, it tells nobody of them. */
export default {
  name: 'many-cards',
  seats: 2,
  knobs: { reports: true },
  play({ rng, knobs, event }: Match, record: RecordTurn) {
    const hands = [0, 1].map(() => Array.from({ length: 10 }, () => rng.int(CARDS.length)));
    for (const [seat, hand] of knobs.reports ? hands.entries() : []) {
      for (const card of hand) event({ seat, kind: 'drawn', name: CARDS[card] });
    }
    record(1, [{ roll: rng.float() }, { roll: rng.float() }]);
    const [first, second] = hands.map((hand) => (hand.includes(0) ? 0.1 : 0));
    return { winners: [rng.float() < 0.5 + first - second ? 0 : 1] };
  },
};
