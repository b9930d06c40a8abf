import { poolOf } from '../../batch/experiment/strata.ts';
import { DIGEST_LENGTH } from '../../batch/store/baseline/format.ts';
import { readChunks } from '../../batch/store/read-chunk.ts';
import { sqlText } from '../../batch/store/sql-text.ts';
import { tableOf } from '../../batch/store/tables.ts';
import { groupBy } from '../group-by.ts';
import type { Scope } from '../scope/scope.ts';

/** Of one variant, the matches that both batches played, and those of them that did not go the same, turn for turn. */
export interface Repeats {
  shared: number;
  differing: number;
  firstSeed?: number;
}

export interface DigestComparison {
  byVariant: Map<string, Repeats>;
  /** The variants in which every shared match went the same. */
  alike: Set<string>;
}

type Key = [seed: number, variant: number, rotation: number, digest: number];

async function readKeys({ store, batch }: Scope, variants: readonly string[], seeds: string): Promise<Key[]> {
  const result = await store.connection.run(`
    SELECT seed::DOUBLE, list_position([${variants.map(sqlText).join(', ')}], variant) - 1 AS place, rotation,
      (hash(left(digest, ${DIGEST_LENGTH})) >> 11)::DOUBLE
    FROM ${tableOf(batch.id, 'matches')} WHERE ${seeds} AND place IS NOT NULL ORDER BY ALL`);
  const keys: Key[] = [];
  for (const [seed, variant, rotation, digest] of readChunks(result) as Iterable<Float64Array[]>) {
    for (let at = 0; at < seed.length; at++) keys.push([seed[at], variant[at], rotation[at], digest[at]]);
  }
  return keys;
}

const order = (a: Key, b: Key): number => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];

export async function compareDigests(a: Scope, b: Scope): Promise<DigestComparison> {
  const variants = b.batch.experiment.variants.map(({ name }) => name);
  const repeats = variants.map((): Repeats => ({ shared: 0, differing: 0 }));
  await b.forEachWindow(2, async ({ seeds }) => {
    const later = await readKeys(b, variants, seeds);
    if (later.length === 0) return;
    const earlier = await readKeys(a, variants, `seed BETWEEN ${later[0][0]} AND ${later[later.length - 1][0]}`);
    let at = 0;
    for (const key of later) {
      while (at < earlier.length && order(earlier[at], key) < 0) at++;
      if (at === earlier.length || order(earlier[at], key) > 0) continue;
      const own = repeats[key[1]];
      own.shared++;
      if (earlier[at][3] === key[3]) continue;
      own.differing++;
      own.firstSeed ??= key[0];
    }
  });
  const alike = new Set(variants.filter((_, at) => repeats[at].shared > 0 && repeats[at].differing === 0));
  for (const [pool, own] of groupBy(variants, (name) => poolOf(b.batch.experiment, name)))
    if (own.every((name) => alike.has(name))) alike.add(pool);
  return { alike, byVariant: new Map(variants.map((name, at) => [name, repeats[at]])) };
}
