import { foldCase, LABEL_PREFIX } from '../../match/names.ts';
import { ResultsBuilder } from '../../match/results.ts';
import { appendResults } from '../append.ts';
import { type Batch, createBatch } from '../batches.ts';
import type { TableData } from '../column-data.ts';
import type { Store } from '../store.ts';
import { hasTable, schemaOf } from '../tables.ts';
import { type Baseline, parseBaseline } from './read.ts';

/** Keeps a copy of the baseline with the batch that is judged against it, so that its verdicts can be had again. */
export async function keepBaseline(store: Store, batchId: number, { path, text }: Baseline): Promise<void> {
  const table = `store.${schemaOf(batchId)}.baseline`;
  await store.run(`CREATE OR REPLACE TABLE ${table} (path VARCHAR, text VARCHAR)`);
  await store.run(`INSERT INTO ${table} VALUES (?, ?)`, [path, text]);
}

export async function keptBaseline(store: Store, batchId: number): Promise<Baseline | undefined> {
  if (!(await hasTable(store, batchId, 'baseline'))) return undefined;
  const [{ path, text }] = await store.all<{ path: string; text: string }>(`FROM store.${schemaOf(batchId)}.baseline`);
  return parseBaseline(path, text);
}

/** Makes a batch of a baseline, without the seats' metrics that are `unwanted`. Use it on a scratch store. */
export async function restoreBaseline(store: Store, baseline: Baseline, unwanted: readonly string[]): Promise<Batch> {
  const { experiment, game, knobs, digest, tables, path } = baseline;
  const without = ({ rows, columns }: TableData, isUnwanted: (name: string) => boolean): TableData => ({
    rows,
    columns: columns.filter(({ name }) => !unwanted.map(foldCase).includes(foldCase(name)) && !isUnwanted(name)),
  });
  const provenance = {
    harnessVersion: '',
    nodeVersion: '',
    gitCommit: null,
    gitDirty: false,
    command: null,
    ...baseline.provenance,
  };
  const batch = await createBatch(store, { experiment, game, knobs, planned: tables.matches.rows, provenance });
  await appendResults(store, batch.id, [
    {
      ...new ResultsBuilder().build(),
      matches: tables.matches,
      events: tables.events,
      seats: without(tables.seats, () => false),
      turns: without(tables.turns, (name) => name === 'player' || name === 'won' || name.startsWith(LABEL_PREFIX)),
    },
  ]);
  return { ...batch, name: path, digest };
}
