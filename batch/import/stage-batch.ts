import { LABEL_PREFIX } from '../match/names.ts';
import { countBytes, type Results, ResultsBuilder } from '../match/results.ts';
import type { Progress } from '../run/play-batch.ts';
import { appendResults } from '../store/append.ts';
import { type Batch, completeBatch, createBatch, type NewBatch } from '../store/batches.ts';
import { createBatchTables, type StoredColumn } from '../store/columns.ts';
import { copyMatches } from '../store/copy.ts';
import { sqlText } from '../store/sql-text.ts';
import type { Store } from '../store/store.ts';
import type { StoreFile } from '../store/store-file.ts';
import { limitMemory } from '../store/workspace.ts';
import { BatchPlan, type Description } from './batch-plan.ts';
import type { Context } from './games/context.ts';
import type { Row } from './games/sorted-games.ts';
import type { ReadOptions } from './options.ts';
import { type ReadLogs, readLogs } from './read-games.ts';
import type { ColumnSummary, ImportSummary } from './summary.ts';

/** The id of the one batch in a staging file. */
export const STAGED_BATCH_ID = 0;

const APPEND_AT_BYTES = 4 * 2 ** 20;

export interface StagedBatch extends Description {
  hasEvents: boolean;
  summary: ImportSummary;
}

export interface StageOptions extends ReadOptions {
  onProgress?(progress: Progress): void;
}

const namesOf = (columns: readonly ColumnSummary[], kind: ColumnSummary['kind']): string[] =>
  columns.filter((column) => column.kind === kind).map(({ name }) => name);

function createTables(target: Store, columns: readonly ColumnSummary[]): Promise<void> {
  const stored = (metric: ColumnSummary['kind'], label?: ColumnSummary['kind']): StoredColumn[] => [
    ...namesOf(columns, metric).map((name): StoredColumn => ({ name, type: 'DOUBLE' })),
    ...(label ? namesOf(columns, label) : []).map(
      (name): StoredColumn => ({ name: LABEL_PREFIX + name, type: 'VARCHAR' }),
    ),
  ];
  return createBatchTables(target, STAGED_BATCH_ID, {
    matches: stored('match metric', 'match label'),
    seats: stored('metric', 'label'),
  });
}

/** The files' own ids, where the seed does not show them. They stay out of the digest, as a seed does. */
function idLabels({ game, seed }: Row, { numbering: { seedColumn, keepsIds } }: Context): [string, string][] {
  const labels: [string, string][] = [];
  if (seedColumn !== 'game' || !keepsIds) labels.push(['game', game]);
  if (seed && (seedColumn !== 'seed' || !keepsIds)) labels.push(['original_seed', seed]);
  return labels;
}

/** Fills the staged batch's tables, game by game. */
async function writeMatches({ context, games }: ReadLogs, target: Store, options: StageOptions): Promise<BatchPlan> {
  const plan = new BatchPlan(context);
  const waiting: Results[] = [];
  let waitingBytes = 0;
  for await (const some of games) {
    const builder = new ResultsBuilder();
    for (const { row, players, record, openEnded, onlySeat } of some) {
      builder.addMatch(plan.enter(row, players), players, record, {
        openEnded,
        onlySeat,
        labels: idLabels(row, context),
      });
    }
    const results = builder.build();
    waiting.push(results);
    waitingBytes += countBytes(results);
    if (waitingBytes >= APPEND_AT_BYTES) {
      await appendResults(target, STAGED_BATCH_ID, waiting.splice(0));
      waitingBytes = 0;
    }
    options.onProgress?.({ finished: plan.matches, errored: 0, planned: context.numbering.matches });
  }
  await appendResults(target, STAGED_BATCH_ID, [...waiting, plan.errors()]);
  return plan;
}

/** Reads telemetry into the tables of a batch, in a results file that is used for nothing else. */
export function stageBatch(paths: readonly string[], file: StoreFile, options: StageOptions): Promise<StagedBatch> {
  return readLogs(paths, options, async (logs) => {
    const { context, files, columns } = logs;
    const { buffer, remarks } = context.stage;
    const plan = await file.write(async (target) => {
      await limitMemory(target, columns.length);
      await createTables(target, columns);
      return (await writeMatches(logs, target, options)).finish();
    });
    const records = {
      metrics: namesOf(columns, 'metric'),
      labels: namesOf(columns, 'label'),
      matchMetrics: namesOf(columns, 'match metric'),
    };
    return {
      ...plan,
      game: { ...plan.game, records },
      hasEvents: buffer.has('event_log') || buffer.has('content'),
      summary: {
        files,
        columns,
        notes: remarks.notes,
        left_out: remarks.leftOut.list(),
        warnings: remarks.warnings.list(),
      },
    };
  });
}

/** Copies a staged batch into the results, whole or not at all. */
export function copyBatch(
  staging: StoreFile,
  results: StoreFile,
  description: NewBatch,
  isPartial: boolean,
): Promise<Batch> {
  return results.write(async (store) => {
    await limitMemory(store, Object.values(description.game.records ?? {}).flat().length);
    await store.run(`ATTACH ${sqlText(staging.path)} AS staged (READ_ONLY)`);
    return store.transaction(async () => {
      const batch = await createBatch(store, description);
      await copyMatches(store, [{ database: 'staged', id: STAGED_BATCH_ID }], batch.id);
      return isPartial ? batch : completeBatch(store, batch);
    });
  });
}
