import type { RootStatistics } from './root-statistics.ts';

/** Search is blind in a match if this share of its decisions saw one result in every playout, */
const FLAT_SHARE = 2 / 3;
/** or if its actions differed no more than luck would have it, over this many comparisons at least. */
const LEAST_DEGREES_OF_FREEDOM = 100;
const NOISE_RATIO = 1.15;
const LEAST_PLAYOUTS_AN_ACTION = 30;
const LEAST_DECISIONS = 3;

/** How well one match's searches told their actions apart. Decisions that were settled by proof do not count. */
export class SearchSignal {
  private decisions = 0;
  private flat = 0;
  /** Sums over a one-way analysis of variance of each decision's rewards, by action. Luck alone makes them equal. */
  private chiSquared = 0;
  private degreesOfFreedom = 0;

  /** @param isFlat Whether every action gave one and the same result. */
  count(isFlat: boolean): void {
    this.decisions++;
    if (isFlat) this.flat++;
  }

  add(statistics: RootStatistics): void {
    if (statistics.isSolved) return;
    const { visits, rewards, weights, squares, playouts, isVaried } = statistics;
    this.count(!isVaried);
    // The actions of a mixed strategy are meant to be worth the same.
    if (!isVaried || weights.some((weight) => weight > 0)) return;
    const mean = rewards.reduce((sum, reward) => sum + reward) / playouts;
    const variance = (squares - playouts * mean * mean) / (playouts - 1);
    const tried = [...visits.keys()].filter((index) => visits[index] > 0);
    // A small budget finds little in any game, and the test would say no more than that.
    if (!(variance > 0) || playouts < LEAST_PLAYOUTS_AN_ACTION * tried.length) return;
    for (const index of tried) {
      const gap = rewards[index] / visits[index] - mean;
      this.chiSquared += (visits[index] * gap * gap) / variance;
    }
    this.degreesOfFreedom += tried.length - 1;
  }

  get isBlind(): boolean {
    const { decisions, flat, chiSquared, degreesOfFreedom } = this;
    if (decisions >= LEAST_DECISIONS && flat >= FLAT_SHARE * decisions) return true;
    return degreesOfFreedom >= LEAST_DEGREES_OF_FREEDOM && chiSquared < NOISE_RATIO * degreesOfFreedom;
  }
}
