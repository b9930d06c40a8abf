import { median, quantile } from '../statistics/intervals.ts';
import { bernoulliTrial, scoreTest } from './evidence.ts';
import { exampleSeeds, type Finding, RISK } from './finding.ts';
import { amount, outOf, percent } from './phrases.ts';
import type { PlayedGame } from './played-games.ts';

const LEAST_STALLED_SHARE = 0.05;

const hasEnded = ({ capped, openEnded }: PlayedGame): boolean => !capped && !openEnded;

export function findStalls(games: readonly PlayedGame[]): Finding[] {
  const stalled = games.filter(({ capped }) => capped);
  if (stalled.length < Math.max(1, LEAST_STALLED_SHARE * games.length)) return [];
  const ended = games.filter(hasEnded).map(({ turns }) => turns);
  const limit = amount(median(stalled.map(({ turns }) => turns)));
  const others = ended.length > 0 ? ` The others end by median turn ${amount(median(ended))}.` : '';
  const verb = stalled.length === 1 ? 'stalls' : 'stall';
  const fate = stalled.some(({ isUnknown }) => isUnknown) ? 'still undecided' : 'ended by the limit';
  const message = `${outOf(stalled.length, games.length)} ${verb}, ${fate} at turn ${limit}.${others}`;
  return [{ kind: 'stalls', message, seeds: exampleSeeds(stalled) }];
}

const BIN_COUNTS = [3, 6, 12];
const VALLEYS_TRIED = BIN_COUNTS.reduce((valleys, bins) => valleys + bins - 2, 0);
/** A valley holds at most this much of the lower peak beside it. */
const DEEPEST_NON_VALLEY = 0.35;
const LEAST_CLUSTER_SHARE = 0.1;

const bySize = (a: readonly unknown[], b: readonly unknown[]): number => a.length - b.length;
const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** Bins are a whole number of these wide, so that turns in steps of ten, or mostly odd ones, make no valleys. */
function binUnit(ascending: Float64Array): number {
  const different = [...new Set(ascending)];
  const step =
    different.length > 3 ? different.reduce((unit, turns) => commonDivisor(unit, turns - different[0]), 0) : 1;
  return 2 * step;
}

interface Valley {
  turn: number;
  /** Whether games whose length is only a lower bound could fill it. */
  couldFill: boolean;
}

/** A length with far fewer games near it than on either side, which one hump cannot have. */
function findValley(games: readonly PlayedGame[], openEnded: readonly PlayedGame[], risk: number): Valley | undefined {
  const ascending = Float64Array.from(games.map(({ turns }) => turns)).sort();
  const first = Math.floor(quantile(ascending, 0.01));
  const span = quantile(ascending, 0.99) - first + 1;
  const unit = binUnit(ascending);
  let best: Valley | undefined;
  let leastPValue = risk / VALLEYS_TRIED;
  for (const count of BIN_COUNTS) {
    const width = Math.ceil(span / count / unit) * unit;
    const bins = Array.from({ length: count }, (): PlayedGame[] => []);
    for (const game of games) bins[Math.floor((game.turns - first) / width)]?.push(game);
    for (let bin = 1; bin < count - 1; bin++) {
      const [peak] = [bins.slice(0, bin), bins.slice(bin + 1)]
        .map((side) => side.sort(bySize).at(-1) ?? [])
        .sort(bySize);
      const turn = first + (bin + 0.5) * width;
      const shorter = ascending.findIndex((turns) => turns >= turn) / ascending.length;
      const isDeep = (inValley: number): boolean => inValley <= DEEPEST_NON_VALLEY * peak.length;
      if (!isDeep(bins[bin].length) || Math.min(shorter, 1 - shorter) < LEAST_CLUSTER_SHARE) continue;
      const { pValue } = scoreTest([
        ...peak.map(({ seed }) => bernoulliTrial(seed, true, 0.5)),
        ...bins[bin].map(({ seed }) => bernoulliTrial(seed, false, 0.5)),
      ]);
      if (pValue / 2 >= leastPValue) continue;
      leastPValue = pValue / 2;
      const cutShort = openEnded.filter(({ turns }) => turns < turn + width / 2);
      best = { turn, couldFill: !isDeep(bins[bin].length + cutShort.length) };
    }
  }
  return best;
}

export function findLengthClusters(allGames: readonly PlayedGame[], share: number): Finding[] {
  const [games, openEnded] = [allGames.filter(hasEnded), allGames.filter((game) => game.openEnded)];
  const valley = games.length > 0 && findValley(games, openEnded, RISK.clusters * share);
  if (!valley) return [];
  const clusters = [true, false].map((isShort) => games.filter(({ turns }) => turns < valley.turn === isShort));
  const [short, long] = clusters.map(
    (cluster) =>
      `${percent(cluster.length / allGames.length)} around turn ${amount(median(cluster.map(({ turns }) => turns)))}`,
  );
  const rest = ` The length of ${outOf(openEnded.length, allGames.length)} is unknown${valley.couldFill ? ', and could overturn this' : ''}.`;
  return [
    {
      kind: 'length_clusters',
      message: `Games end in two separate clusters: ${short}, and ${long}. One median describes neither.${openEnded.length > 0 ? rest : ''}`,
      seeds: [...new Set(clusters.flatMap((cluster) => exampleSeeds(cluster).slice(0, 3)))],
      ...(valley.couldFill && { unknown_games: openEnded.length }),
    },
  ];
}
