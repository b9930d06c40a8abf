import { median, quantile } from '../statistics/intervals.ts';
import { binomialTail } from './evidence.ts';
import { exampleSeeds, type Finding, RISK } from './finding.ts';
import { amount, outOf, percent } from './phrases.ts';
import type { PlayedGame } from './played-games.ts';

const LEAST_STALLED_SHARE = 0.05;

export function findStalls(games: readonly PlayedGame[]): Finding[] {
  const stalled = games.filter(({ capped }) => capped);
  if (stalled.length < Math.max(1, LEAST_STALLED_SHARE * games.length)) return [];
  const ended = games.filter(({ openEnded }) => !openEnded).map(({ turns }) => turns);
  const limit = amount(median(stalled.map(({ turns }) => turns)));
  const others = ended.length > 0 ? ` The others end by median turn ${amount(median(ended))}.` : '';
  const verb = stalled.length === 1 ? 'stalls' : 'stall';
  const message = `${outOf(stalled.length, games.length)} ${verb}, still undecided at turn ${limit}.${others}`;
  return [{ kind: 'stalls', message, seeds: exampleSeeds(stalled) }];
}

const BIN_COUNTS = [3, 6, 12];
const VALLEYS_TRIED = BIN_COUNTS.reduce((valleys, bins) => valleys + bins - 2, 0);
/** A valley holds at most this much of the lower peak beside it. */
const DEEPEST_NON_VALLEY = 0.35;
const LEAST_CLUSTER_SHARE = 0.1;

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** Bins are a whole number of these wide, so that turns in steps of ten, or mostly odd ones, make no valleys. */
function binUnit(ascending: Float64Array): number {
  const different = [...new Set(ascending)];
  const step =
    different.length > 3 ? different.reduce((unit, turns) => commonDivisor(unit, turns - different[0]), 0) : 1;
  return 2 * step;
}

/** A length with far fewer games near it than on either side, which one hump cannot have. */
function findValley(ascending: Float64Array, risk: number): number | undefined {
  const first = Math.floor(quantile(ascending, 0.01));
  const span = quantile(ascending, 0.99) - first + 1;
  const unit = binUnit(ascending);
  let best = { luck: risk / VALLEYS_TRIED, turn: undefined as number | undefined };
  for (const bins of BIN_COUNTS) {
    const width = Math.ceil(span / bins / unit) * unit;
    const counts = new Array<number>(bins).fill(0);
    for (const turns of ascending) {
      const bin = Math.floor((turns - first) / width);
      if (bin >= 0 && bin < bins) counts[bin]++;
    }
    for (let bin = 1; bin < bins - 1; bin++) {
      const peak = Math.min(Math.max(...counts.slice(0, bin)), Math.max(...counts.slice(bin + 1)));
      const turn = first + (bin + 0.5) * width;
      const shorter = ascending.findIndex((turns) => turns >= turn) / ascending.length;
      if (counts[bin] > DEEPEST_NON_VALLEY * peak || Math.min(shorter, 1 - shorter) < LEAST_CLUSTER_SHARE) continue;
      const luck = binomialTail(peak, peak + counts[bin], 0.5);
      if (luck < best.luck) best = { luck, turn };
    }
  }
  return best.turn;
}

export function findLengthClusters(allGames: readonly PlayedGame[], share: number): Finding[] {
  const games = allGames.filter(({ openEnded, rotation }) => !openEnded && rotation === 0);
  if (games.length === 0) return [];
  const valley = findValley(Float64Array.from(games.map(({ turns }) => turns)).sort(), RISK.clusters * share);
  if (valley === undefined) return [];
  const clusters = [games.filter(({ turns }) => turns < valley), games.filter(({ turns }) => turns >= valley)];
  const [short, long] = clusters.map(
    (cluster) =>
      `${percent(cluster.length / games.length)} around turn ${amount(median(cluster.map(({ turns }) => turns)))}`,
  );
  return [
    {
      kind: 'length_clusters',
      message: `Games end in two separate clusters: ${short}, and ${long}. One median describes neither.`,
      seeds: clusters.flatMap((cluster) => exampleSeeds(cluster).slice(0, 3)),
    },
  ];
}
