import { DIGEST_LENGTH } from '../../batch/baseline/format.ts';
import { POOL } from '../../batch/experiment/study.ts';
import { tableOf } from '../../batch/store/tables.ts';
import type { Scope } from '../scope/scope.ts';

function readDigests({ store, batch }: Scope): Promise<{ variant: string; match: string; digest: string }[]> {
  return store.all(`
    SELECT variant, concat_ws(' ', seed, rotation, variant) AS "match", left(digest, ${DIGEST_LENGTH}) AS digest
    FROM ${tableOf(batch.id, 'matches')}`);
}

/** The variants in which every match that both batches played went the same, turn for turn. */
export async function variantsPlayedAlike(a: Scope, b: Scope): Promise<Set<string>> {
  const earlier = new Map((await readDigests(a)).map(({ match, digest }) => [match, digest]));
  const shared = (await readDigests(b)).filter(({ match }) => earlier.has(match));
  const alike = new Set(shared.map(({ variant }) => variant));
  for (const { variant, match, digest } of shared) if (earlier.get(match) !== digest) alike.delete(variant);
  if (b.batch.experiment.variants.every(({ name }) => alike.has(name))) alike.add(POOL);
  return alike;
}
