// A noisy game whose true figures are known at every setting, so that a search's answer can be marked.
import { Random } from '../../sim/core/random.ts';

export const KNOBS = ['handicap', 'armour', 'income', 'rubber_band', 'fog'] as const;
export const START = 0.2;

export type Setting = Record<(typeof KNOBS)[number], number>;

const logistic = (odds: number): number => 1 / (1 + Math.exp(-odds));

export const GATES = [
  { name: 'fair seats', share: 'winner_seat = 0', at_least: 0.44, at_most: 0.56 },
  { name: 'length', median: 'turns', at_least: 36, at_most: 44 },
  { name: 'comebacks', share: 'comeback = 1', at_least: 0.35 },
];

/** The true value of each of the gates. */
export function truthAt({ handicap, armour, income, rubber_band, fog }: Setting): number[] {
  return [
    logistic(1.5 - 2.6 * handicap - 0.9 * armour * rubber_band + 0.7 * income * income),
    24 * Math.exp(1.1 * armour - 0.8 * income + 0.5 * rubber_band + 0.1 * fog),
    logistic(-2.2 + 3.4 * rubber_band * (1 - 0.4 * rubber_band) + 0.6 * fog - 0.5 * armour + 0.8 * handicap),
  ];
}

export interface Played {
  firstWins: boolean;
  turns: number;
  comeback: boolean;
}

/** A game's luck. Each `trial` gives every seed other dice. */
export function diceOf(seed: number, trial: number): number[] {
  const dice = new Random(seed, `trial-${trial}`);
  return [dice.float() + dice.float() + dice.float() - 1.5, dice.float(), dice.float()];
}

export function playOnce([winChance, medianTurns, comebackChance]: number[], [pace, duel, rally]: number[]): Played {
  return {
    firstWins: duel < winChance,
    turns: Math.round(medianTurns * Math.exp(0.6 * pace)),
    comeback: rally < comebackChance,
  };
}

export default {
  name: 'five-knobs',
  version: '1',
  seats: 2,
  knobs: Object.fromEntries(KNOBS.map((name) => [name, { default: START, min: 0, max: 1 }])),
  play({ seed, knobs }: { seed: number; knobs: Setting }, record: (turn: number, seats: object[]) => void) {
    const { firstWins, turns, comeback } = playOnce(truthAt(knobs), diceOf(seed, 0));
    record(turns, [{}, {}]);
    return { winners: [firstWins ? 0 : 1], metrics: { comeback: Number(comeback) } };
  },
};
