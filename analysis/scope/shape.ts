import { foldCase, LABEL_PREFIX } from '../../batch/match/names.ts';
import { hasReference, holdsSecret } from '../../batch/secrets/variables.ts';
import type { Batch } from '../../batch/store/batches.ts';
import { gameColumnsOf } from '../../batch/store/columns.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import type { Store } from '../../batch/store/store.ts';
import { tableOf } from '../../batch/store/tables.ts';

/** A metric or label: what users call it, and the stored column that holds it. */
export interface Field {
  name: string;
  column: string;
}

export interface Fields {
  metrics: Field[];
  labels: Field[];
}

/** What a stored batch holds, in an order that does not depend on which match finished first. */
export interface Shape {
  batch: Batch;
  /** The most seats in any match. */
  seats: number;
  perSeat: Fields;
  perMatch: Fields;
}

async function readFields(store: Store, batch: Batch, table: 'seats' | 'matches'): Promise<Fields> {
  const declared = Object.values(batch.game.records ?? {}).flat();
  const rank = (name: string): number => (declared.includes(name) ? declared.indexOf(name) : declared.length);
  const fields = (await gameColumnsOf(store, batch.id, table))
    .map(({ name }) => ({ column: name, name: name.startsWith(LABEL_PREFIX) ? name.slice(LABEL_PREFIX.length) : name }))
    .sort((a, b) => rank(a.name) - rank(b.name) || (a.name < b.name ? -1 : 1));
  const metrics = fields.filter(({ name, column }) => name === column);
  const labels = fields.filter(({ name, column }) => name !== column);

  for (const label of labels) {
    const twin = metrics.find(({ name }) => foldCase(name) === foldCase(label.name));
    if (!twin) continue;
    // A label that is sometimes null leaves an empty metric behind. A real metric keeps the name.
    const [{ values }] = await store.all<{ values: number }>(
      `SELECT count(${sqlName(twin.column)}) AS "values" FROM ${tableOf(batch.id, table)}`,
    );
    if (values === 0) metrics.splice(metrics.indexOf(twin), 1);
    else label.name += '_label';
  }
  return { metrics, labels };
}

/** Leaves out the options whose column holds a secret, which only a store of format 1 can. */
async function withoutSecrets(store: Store, batch: Batch, { metrics, labels }: Fields): Promise<Fields> {
  const players = batch.experiment.variants.flatMap((variant) => variant.players);
  const shown: Field[] = [];
  for (const label of labels) {
    const stored = players.some(({ options }) => hasReference(options[label.name]))
      ? await store.all<{ value: string | null }>(
          `SELECT DISTINCT ${sqlName(label.column)} AS value FROM ${tableOf(batch.id, 'seats')}`,
        )
      : [];
    if (!stored.some(({ value }) => value && holdsSecret(label.name, value))) shown.push(label);
  }
  return { metrics, labels: shown };
}

export async function readShape(store: Store, batch: Batch): Promise<Shape> {
  return {
    batch,
    seats: Math.max(...batch.experiment.variants.map(({ players }) => players.length)),
    perSeat: await withoutSecrets(store, batch, await readFields(store, batch, 'seats')),
    perMatch: await readFields(store, batch, 'matches'),
  };
}
