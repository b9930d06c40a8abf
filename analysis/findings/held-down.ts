import type { Judging } from '../../batch/experiment/experiment.ts';
import { foldCase } from '../../batch/match/names.ts';
import { readChunks } from '../../batch/store/read-chunk.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import { type Measurement, measure } from '../gates/measurement.ts';
import { groupBy } from '../group-by.ts';
import type { Scope } from '../scope/scope.ts';
import type { Window } from '../scope/windows.ts';
import type { SeedSample } from '../seed-sample.ts';
import { Rows } from '../statistics/rows.ts';
import { exampleSeeds, type Finding, notingSample, RISK } from './finding.ts';
import { amount, outOf } from './phrases.ts';

/** The trailer is no better off if its gain is in doubt or tiny, and makes up less than this of the closing. */
const MOST_FROM_TRAILER = 0.25;
const TINY_FROM_TRAILER = 0.05;

/** Where a game's leader and trailer ended, or how they moved from the reference's game on the same seed. */
export interface Gap {
  variant: string;
  seed: number;
  rotation: number;
  /** Not finite where the metric has no value, or is a turn that never came. */
  leader: number;
  trailer: number;
  /** Whether the game stopped before its end. */
  isCut: boolean;
}

export interface GapMetric {
  name: string;
  /** 1 where more is better. -1 for a `first_turn`, in which the leader is the lowest. */
  sign: number;
}

const keyOf = ({ seed, rotation }: Gap): string => `${seed} ${rotation}`;
const signed = (value: number): string => `${value > 0 ? '+' : ''}${amount(value + 0)}`;

export function judgeGapChange(all: readonly Gap[], metric: GapMetric, reference: string, risk: number): Finding[] {
  const changes = all.filter(({ leader, trailer }) => Number.isFinite(leader + trailer));
  const meanOf = (pick: (change: Gap) => number, confidence: number): Measurement => {
    const rows = Rows.of(
      changes.map((change) => ({ seed: change.seed, match: 0, value: pick(change), denominator: 1 })),
    );
    return measure({ statistic: { kind: 'mean' } }, { rows, matches: rows }, confidence);
  };
  const gap = meanOf(({ leader, trailer }) => leader - trailer, 1 - 2 * risk);
  const trailer = meanOf((change) => change.trailer, 0.95);
  if (gap.value === null || trailer.value === null || (gap.interval[1] ?? 0) >= 0) return [];
  const fromTrailer = trailer.value / -gap.value;
  const surelyGains = (trailer.interval[0] ?? 0) > 0;
  if (fromTrailer >= (surelyGains ? TINY_FROM_TRAILER : MOST_FROM_TRAILER)) return [];
  const [leaderMove, trailerMove] = [gap.value + trailer.value, trailer.value].map((by) => signed(metric.sign * by));
  const finding: Finding = {
    kind: 'leader_held_down',
    variant: changes[0].variant,
    message: `The gap in ${metric.name} closes by ${amount(-gap.value)} from "${reference}", but only because the leader is held down (${leaderMove}). The trailer is no better off (${trailerMove}).`,
    seeds: exampleSeeds(changes.toSorted((a, b) => a.leader - b.leader)),
  };
  // A metric has no bounds, so even one game that is not known could move its mean anywhere.
  const unknown = all.length - changes.filter(({ isCut }) => !isCut).length;
  if (unknown === 0) return [finding];
  const doubt = ` In ${outOf(unknown, all.length, 'pair')} of games, one was cut off or has no value, which could overturn this.`;
  return [{ ...finding, message: finding.message + doubt, unknown_games: unknown }];
}

/** The metrics whose gap between seats a gate looks at. Without one, the standing. */
async function gapMetrics(scope: Scope, { gates }: Judging, standing: string | undefined): Promise<string[]> {
  const metrics = new Set<string>();
  for (const gate of gates) {
    const references = await scope.referencesOf(gate.expression);
    for (const metric of scope.queries.seatNumbers) {
      const holders = references
        .filter(({ field }) => foldCase(field ?? '') === foldCase(metric))
        .map(({ name }) => foldCase(name));
      if (new Set(holders).size > 1) metrics.add(metric);
    }
  }
  return metrics.size === 0 && standing !== undefined ? [standing] : [...metrics];
}

/** The gaps of the games that some windows pick, in planned order. */
async function readGaps(scope: Scope, { name, sign }: GapMetric, windows: readonly Window[]): Promise<Gap[]> {
  const { isLengthUnknown } = await scope.unknowns();
  const ends = (sign > 0 ? ['highest', 'lowest'] : ['lowest', 'highest']).map(
    (end) => `coalesce(${sign} * ${end}.${sqlName(name)}, 'nan')::DOUBLE`,
  );
  const mentions = new Set(['highest', 'lowest', foldCase(name)]);
  const gaps: Gap[] = [];
  await scope.forEachOf(windows, async (window) => {
    const result = await scope.store.connection.run(`
      SELECT variant, seed::DOUBLE, rotation, ${ends.join(', ')}, ${isLengthUnknown}
      FROM (${scope.queries.matches({ mentions, window })}) ORDER BY match_id`);
    for (const [variant, seed, rotation, leader, trailer, isCut] of readChunks(result)) {
      for (let at = 0; at < seed.length; at++) {
        gaps.push({
          variant: variant[at] as string,
          seed: seed[at] as number,
          rotation: rotation[at] as number,
          leader: leader[at] as number,
          trailer: trailer[at] as number,
          isCut: isCut[at] as boolean,
        });
      }
    }
  });
  return gaps;
}

function changesFrom(reference: ReadonlyMap<string, Gap>, gaps: readonly Gap[]): Gap[] {
  return gaps.flatMap((gap) => {
    const before = reference.get(keyOf(gap));
    if (!before) return [];
    const [leader, trailer] = [gap.leader - before.leader, gap.trailer - before.trailer];
    return { ...gap, leader, trailer, isCut: gap.isCut || before.isCut };
  });
}

/** Variants whose gap is narrower than the reference's without the trailer doing any better, in `most` games each. */
export async function findHeldDownLeaders(
  scope: Scope,
  judging: Judging,
  standing: string | undefined,
  sample: SeedSample,
  most: number,
): Promise<Finding[]> {
  const [reference, ...others] = scope.batch.experiment.variants.map(({ name }) => name);
  if (others.length === 0 || scope.batch.game.cooperative) return [];
  const names = await gapMetrics(scope, judging, standing);
  const windows = sample.windowsOf(sample.ids(most));
  const findings: Finding[] = [];
  for (const name of names) {
    const metric = { name, sign: scope.queries.isFirstTurn(name) ? -1 : 1 };
    const byVariant = groupBy(await readGaps(scope, metric, windows), ({ variant }) => variant);
    const before = new Map(byVariant.get(reference)?.map((gap) => [keyOf(gap), gap]));
    for (const variant of others) {
      const gaps = byVariant.get(variant) ?? [];
      const changes = changesFrom(before, gaps);
      const found = judgeGapChange(changes, metric, reference, RISK.gap / others.length / names.length);
      const total = sample.gamesOf(variant);
      findings.push(...found.map((one) => (gaps.length < total ? notingSample(one, changes.length, total) : one)));
    }
  }
  return findings;
}
