import type { Gate } from '../../batch/experiment/experiment.ts';
import type { Random } from '../../sim/core/random.ts';
import {
  between,
  gateOn,
  happens,
  judge,
  length,
  MEAN,
  MEDIAN,
  rowsOf,
  SHARE,
  sampleOf,
  swappedPair,
} from './made-up.ts';

/** A gate's flip risk, and whether fresh seeds then gave another verdict. */
export type FlipTrial = (dice: Random, seeds: number) => { forecast: number; flipped: boolean };

function playTwice(gate: Gate, seeds: number, draw: () => number | number[]): ReturnType<FlipTrial> {
  const [first, second] = [1, 2].map(() => judge(gate, [sampleOf(rowsOf(seeds, draw))])[0]);
  return { forecast: first.flip_risk ?? Number.NaN, flipped: first.verdict !== second.verdict };
}

function onShare(keys: Partial<Gate>): FlipTrial {
  return (dice, seeds) => {
    const share = dice.float();
    return playTwice(gateOn(SHARE, keys), seeds, () => happens(dice, share));
  };
}

export const FLIPS: Record<string, FlipTrial> = {
  share: onShare({ atLeast: 0.7 }),
  'share in a band, with a confidence': onShare({ atLeast: 0.3, atMost: 0.7, confidence: 0.95 }),
  'share, with swapped seats'(dice, seeds) {
    const [luck, skill] = [between(dice, 0.3, 0.8), dice.float()];
    return playTwice(gateOn(SHARE, { atLeast: 0.55 }), seeds, () => swappedPair(dice, luck, skill));
  },
  mean: (dice, seeds) => playTwice(gateOn(MEAN, { atMost: between(dice, 50, 250) }), seeds, () => length(dice)),
  median: (dice, seeds) => playTwice(gateOn(MEDIAN, { atMost: between(dice, 50, 250) }), seeds, () => length(dice)),
};
