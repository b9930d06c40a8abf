import { LIMITS } from '../../batch/experiment/limits.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import { measure, SHOWN_CONFIDENCE } from '../gates/measurement.ts';
import type { Sample } from '../gates/sample.ts';
import { groupBy } from '../group-by.ts';
import type { GateResult } from '../results.ts';
import type { Scope } from '../scope/scope.ts';
import type { Window } from '../scope/windows.ts';
import { sum, wilsonInterval } from '../statistics/intervals.ts';
import { survivalCurve } from '../statistics/survival.ts';
import type { ChartedGames } from './charted-games.ts';
import type { Share, VariantView } from './data.ts';
import { histogramOf, type Tally } from './histogram.ts';
import { evenlySpaced, lowestRanked, type Omissions } from './omissions.ts';
import { type Counted, countOf, samplesOf, tally } from './queries.ts';

const MOST_SURVIVAL_STEPS = 400;
const MOST_REASONS = 12;
const MOST_LABELS = 4;
const MOST_GROUPS = 200;
/** Counting takes far less memory than a gate's row. */
const ROWS_PER_MATCH = 0.25;

/** `count` in `of` rows, with an interval that counts seeds. */
export function shareOf(name: string, count: number, of: number, seeds: number): Share {
  return { name, value: count / of, interval: wilsonInterval(count / of, seeds, SHOWN_CONFIDENCE), count, of };
}

/** How a variant's games ended. */
export interface Outcomes {
  variant: string;
  games: number;
  seeds: number;
  lengths: Tally[];
  reasons: Counted<{ reason: string }>[];
}

/** Over every game, in the order of the variants. */
export async function readOutcomes(charted: ChartedGames): Promise<Outcomes[]> {
  const { scope } = charted;
  const count = async <Row>(columns: string, rowsIn = (window: Window) => charted.matchesIn(window)) => {
    const query = (window: Window): string => `SELECT variant, ${columns} FROM ${rowsIn(window)}`;
    return groupBy(await tally<Row & { variant: string }>(scope, ROWS_PER_MATCH, query), ({ variant }) => variant);
  };
  const lengths = await count<Omit<Tally, 'count'>>('turns AS value, "#isOpen" AS marked');
  const reasons = await count<{ reason: string }>('reason');
  // No seed is in two windows.
  const seeds = await count('', (window) => `(SELECT DISTINCT variant, seed FROM ${charted.matchesIn(window)})`);
  return charted.variants.map((variant) => ({
    variant,
    games: countOf(reasons.get(variant) ?? []),
    seeds: countOf(seeds.get(variant) ?? []),
    lengths: lengths.get(variant) ?? [],
    reasons: reasons.get(variant) ?? [],
  }));
}

export function lengthsOf({ seeds, lengths: tallies }: Outcomes): Pick<VariantView, 'lengths' | 'survival'> {
  const lengths = tallies.map(({ value, marked, count }) => ({ turns: value, capped: marked, games: count }));
  return {
    lengths: histogramOf(tallies),
    survival: evenlySpaced(survivalCurve(lengths, seeds), MOST_SURVIVAL_STEPS),
  };
}

export function reasonsOf({ reasons, games, seeds }: Outcomes): Share[] {
  const shares = reasons
    .toSorted((a, b) => b.count - a.count || (a.reason < b.reason ? -1 : 1))
    .map(({ reason, count }) => shareOf(reason, count, games, seeds));
  if (shares.length <= MOST_REASONS) return shares;
  const rest = shares.splice(MOST_REASONS - 1);
  return [...shares, shareOf(`${rest.length} others`, countOf(rest), games, seeds)];
}

/** The samples of `won`, grouped by seat, by player and by each label. */
export async function readWinSamples(scope: Scope, omissions: Omissions): Promise<Map<string, Sample[]>> {
  const names = scope.queries.shape.perSeat.labels.map(({ name }) => name);
  const samples = new Map<string, Sample[]>();
  for (const by of [
    'seat',
    'player',
    ...omissions.limit(['outcomes'], names, MOST_LABELS, 'labels to count wins by'),
  ]) {
    const own = await samplesOf(scope, { statistic: { kind: 'share' }, expression: 'won', by: [`me.${sqlName(by)}`] });
    if (own.length === 0) {
      const most = LIMITS.groupsPerGate.toLocaleString('en-US');
      omissions.note(['outcomes'], `Wins by ${by} are left out, since it has over ${most} values.`);
    }
    samples.set(by, own);
  }
  return samples;
}

function winShare(by: string, sample: Sample): Share {
  const { value, interval, span, games } = measure({ statistic: { kind: 'share' } }, sample, SHOWN_CONFIDENCE);
  const name = by === 'seat' ? `seat ${sample.group}` : String(sample.group);
  const share = { name, value: value ?? 0, interval, count: Math.round((value ?? 0) * games), of: games };
  return span[1] !== null && span[1] > share.value ? { ...share, couldReach: span[1] } : share;
}

/** Of very many groups it keeps those that fail a gate, and then those whose intervals lie furthest from the mean. */
export function winsOf(
  samples: Map<string, Sample[]>,
  variant: string,
  gates: readonly GateResult[],
): VariantView['wins'] {
  const failing = new Set(gates.filter(({ verdict }) => verdict === 'fail').map(({ group }) => group));
  return [...samples].flatMap(([by, all]) => {
    const own = all.filter((sample) => sample.variant === variant && sample.group !== undefined);
    // One player in every seat wins whenever anybody does, which tells nothing.
    if (own.length < (by === 'seat' ? 1 : 2)) return [];
    const every = own.map((sample) => winShare(by, sample));
    const mean = countOf(every) / sum(every.map(({ of }) => of));
    const shares = lowestRanked(
      every,
      MOST_GROUPS,
      ({ name, interval: [low, high] }) =>
        Math.min(mean - (low ?? 0), (high ?? 1) - mean) - (failing.has(name) ? 2 : 0),
    );
    return [{ by, shares, omitted: every.length - shares.length }];
  });
}
