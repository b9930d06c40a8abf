import { InputError, suggestName } from '../../sim/core/input-error.ts';
import type { MatchKey, PlannedMatch } from '../plan.ts';
import type { Batch } from '../store/batches.ts';
import type { Store } from '../store/store.ts';
import { tableOf } from '../store/tables.ts';

export interface StoredMatch extends PlannedMatch {
  /** Null for a match that crashed or hung. */
  digest: string | null;
}

/** The stored match with this seed. By default it is of the first variant that has the seed, in its first rotation. */
export async function findMatch(
  store: Store,
  batch: Batch,
  { seed, variant, rotation }: Partial<MatchKey> & Pick<MatchKey, 'seed'>,
): Promise<StoredMatch> {
  const variants = batch.experiment.variants.map(({ name }) => name);
  if (variant !== undefined && !variants.includes(variant)) {
    throw new InputError(`--variant: ${batch.name} has no variant "${variant}". ${suggestName(variant, variants)}`);
  }
  const keys = 'match_id AS id, variant, seed, rotation';
  const ofSeed = await store.all<StoredMatch>(
    `FROM (
      SELECT ${keys}, digest FROM ${tableOf(batch.id, 'matches')}
      UNION ALL SELECT ${keys}, NULL FROM ${tableOf(batch.id, 'errors')}
    ) WHERE seed::DOUBLE = ?::DOUBLE ORDER BY id`,
    [String(seed)],
  );
  const candidates = ofSeed.filter((match) => match.variant === (variant ?? ofSeed[0].variant));
  if (candidates.length === 0) {
    const hint = batch.digest === null ? 'The batch is partial' : `Its seeds are ${describeSeeds(batch)}`;
    throw new InputError(`--seed: ${batch.name} holds no such match with seed ${seed}. ${hint}.`);
  }
  const found = candidates.find((match) => rotation === undefined || match.rotation === rotation);
  if (found) return found;
  const stored = candidates.map((match) => match.rotation).join(', ');
  throw new InputError(`--rotation: seed ${seed} was not played in rotation ${rotation}. Choose from ${stored}.`);
}

const MOST_RANGES_NAMED = 8;

export function describeSeeds({ experiment: { seeds } }: Batch): string {
  const named = seeds
    .slice(0, MOST_RANGES_NAMED)
    .map(([first, last]) => (first === last ? first : `${first}..${last}`));
  return `${named.join(', ')}${seeds.length > MOST_RANGES_NAMED ? ' and more' : ''}`;
}
