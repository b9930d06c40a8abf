import type { Judging } from '../../batch/experiment/experiment.ts';
import { foldCase } from '../../batch/match/names.ts';
import { sqlName, sqlText } from '../../batch/store/sql-text.ts';
import type { Scope } from '../scope/scope.ts';
import { type Estimate, estimate } from '../statistics/estimate.ts';
import { groupBy } from './evidence.ts';
import { exampleSeeds, type Finding } from './finding.ts';
import { amount } from './phrases.ts';

const RISK = 0.05;
/** The trailer is no better off if its gain is in doubt or tiny, and makes up less than this of the closing. */
const MOST_FROM_TRAILER = 0.25;
const TINY_FROM_TRAILER = 0.05;

/** How one game's leader and trailer moved from the reference's game on the same seed. */
export interface GapChange {
  variant: string;
  seed: number;
  leader: number;
  trailer: number;
}

const signed = (value: number): string => `${value > 0 ? '+' : ''}${amount(value + 0)}`;

export function judgeGapChange(
  changes: readonly GapChange[],
  metric: string,
  reference: string,
  risk: number,
): Finding[] {
  const meanOf = (pick: (change: GapChange) => number, confidence: number): Estimate =>
    estimate(
      { kind: 'mean' },
      changes.map((change) => ({ seed: change.seed, value: pick(change), denominator: 1 })),
      confidence,
    );
  const gap = meanOf(({ leader, trailer }) => leader - trailer, 1 - risk);
  const trailer = meanOf((change) => change.trailer, 0.95);
  if (gap.value === null || trailer.value === null || (gap.interval[1] ?? 0) >= 0) return [];
  const fromTrailer = trailer.value / -gap.value;
  const surelyGains = (trailer.interval[0] ?? 0) > 0;
  if (fromTrailer >= (surelyGains ? TINY_FROM_TRAILER : MOST_FROM_TRAILER)) return [];
  return [
    {
      kind: 'leader_held_down',
      variant: changes[0].variant,
      message: `The gap in ${metric} closes by ${amount(-gap.value)} from "${reference}", but only because the leader is held down (${signed(gap.value + trailer.value)}). The trailer is no better off (${signed(trailer.value)}).`,
      seeds: exampleSeeds(changes.toSorted((a, b) => a.leader - b.leader)),
    },
  ];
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

/** Variants whose gap is narrower than the reference's without the trailer doing any better. */
export async function findHeldDownLeaders(
  scope: Scope,
  judging: Judging,
  standing: string | undefined,
): Promise<Finding[]> {
  const [reference, ...others] = scope.batch.experiment.variants.map(({ name }) => name);
  if (others.length === 0 || scope.batch.game.cooperative) return [];
  const metrics = await gapMetrics(scope, judging, standing);
  const findings: Finding[] = [];
  for (const metric of metrics) {
    const field = sqlName(metric);
    const changes = await scope.store.all<GapChange>(`
      WITH games AS (${scope.queries.matches({ mentions: new Set(['highest', 'lowest', foldCase(metric)]) })})
      SELECT b.variant, seed, b.highest.${field} - a.highest.${field} AS leader, b.lowest.${field} - a.lowest.${field} AS trailer
      FROM games a JOIN games b USING (seed, rotation)
      WHERE a.variant = ${sqlText(reference)} AND b.variant != a.variant AND a.highest.${field} + b.highest.${field} IS NOT NULL
      ORDER BY b.match_id`);
    for (const own of groupBy(changes, ({ variant }) => variant).values()) {
      findings.push(...judgeGapChange(own, metric, reference, RISK / others.length / metrics.length));
    }
  }
  return findings;
}
