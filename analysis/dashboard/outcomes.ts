import { sqlName } from '../../batch/store/sql-text.ts';
import { SHOWN_CONFIDENCE } from '../gates/judge.ts';
import { measureSample } from '../gates/measurement.ts';
import type { Sample } from '../gates/sample.ts';
import type { Scope } from '../scope/scope.ts';
import { wilsonInterval } from '../statistics/intervals.ts';
import { survivalCurve } from '../statistics/survival.ts';
import type { Share, VariantView } from './data.ts';
import { histogramOf, type Tally } from './histogram.ts';
import { matchesOf, samplesOf } from './measures.ts';
import { evenlySpaced } from './sampling.ts';

const MOST_SURVIVAL_STEPS = 400;
const MOST_REASONS = 12;
const MOST_LABELS = 4;
const MOST_GROUPS = 32;

/** `count` in `of` rows, with an interval that counts seeds. */
export function shareOf(name: string, count: number, of: number, seeds: number): Share {
  return { name, value: count / of, interval: wilsonInterval(count / of, seeds, SHOWN_CONFIDENCE), count, of };
}

export async function readLengths(
  { store, batch }: Scope,
  variant: string,
): Promise<Pick<VariantView, 'games' | 'lengths' | 'survival'>> {
  const own = matchesOf(batch, variant);
  const [{ games, seeds }] = await store.all<{ games: number; seeds: number }>(
    `SELECT count(*) AS games, count(DISTINCT seed) AS seeds FROM ${own}`,
  );
  const tallies = await store.all<Tally>(
    `SELECT turns AS value, open_ended AS marked, count(*) AS count FROM ${own} GROUP BY ALL ORDER BY ALL`,
  );
  const lengths = tallies.map(({ value, marked, count }) => ({ turns: value, capped: marked, games: count }));
  return {
    games,
    lengths: histogramOf(tallies),
    survival: evenlySpaced(survivalCurve(lengths, seeds), MOST_SURVIVAL_STEPS),
  };
}

export async function readReasons({ store, batch }: Scope, variant: string): Promise<Share[]> {
  const reasons = await store.all<{ name: string; count: number; games: number; seeds: number }>(
    `WITH own AS ${matchesOf(batch, variant)}
     SELECT reason AS name, count(*) AS count,
       (SELECT count(*) FROM own) AS games, (SELECT count(DISTINCT seed) FROM own) AS seeds
     FROM own GROUP BY reason ORDER BY count DESC, reason`,
  );
  const shares = reasons.map(({ name, count, games, seeds }) => shareOf(name, count, games, seeds));
  if (shares.length <= MOST_REASONS) return shares;
  const rest = shares.splice(MOST_REASONS - 1);
  const count = rest.reduce((total, share) => total + share.count, 0);
  return [...shares, shareOf(`${rest.length} others`, count, reasons[0].games, reasons[0].seeds)];
}

/** The samples of `won`, grouped by seat, by player and by each label. */
export async function readWinSamples(scope: Scope): Promise<Map<string, Sample[]>> {
  const labels = scope.queries.shape.perSeat.labels.slice(0, MOST_LABELS).map(({ name }) => name);
  const samples = new Map<string, Sample[]>();
  for (const by of ['seat', 'player', ...labels]) {
    samples.set(
      by,
      await samplesOf(scope, { statistic: { kind: 'share' }, expression: 'won', by: [`me.${sqlName(by)}`] }),
    );
  }
  return samples;
}

export function winsOf(samples: Map<string, Sample[]>, variant: string): VariantView['wins'] {
  return [...samples].flatMap(([by, all]) => {
    const own = all.filter((sample) => sample.variant === variant && sample.group !== undefined);
    // One player in every seat wins whenever anybody does, which tells nothing.
    if (own.length < (by === 'seat' ? 1 : 2) || (by !== 'seat' && own.length > MOST_GROUPS)) return [];
    const shares = own.map((sample): Share => {
      const { value, interval, games } = measureSample({ kind: 'share' }, sample, SHOWN_CONFIDENCE);
      const name = by === 'seat' ? `seat ${sample.group}` : String(sample.group);
      return { name, value: value ?? 0, interval, count: Math.round((value ?? 0) * games), of: games };
    });
    return [{ by, shares }];
  });
}
