import type { RecordedNames } from '../../sim/core/game.ts';
import type { Experiment } from '../experiment/experiment.ts';
import { LABEL_PREFIX } from '../match/names.ts';
import { countBytes, type Results, ResultsBuilder } from '../match/results.ts';
import type { Progress } from '../play-batch.ts';
import { appendResults } from '../store/append.ts';
import { createBatchTables, type StoredColumn } from '../store/columns.ts';
import type { Store } from '../store/store.ts';
import type { StoreFile } from '../store/store-file.ts';
import { limitMemory, withWorkspace } from '../store/workspace.ts';
import { assembleMatch } from './assemble.ts';
import { Context } from './context.ts';
import { withoutDuplicates } from './duplicates.ts';
import { readFile } from './formats/read-file.ts';
import { planNumbering } from './numbering.ts';
import type { ReadOptions } from './options.ts';
import { Roster } from './roster.ts';
import { type Row, sortedGames } from './sorted-games.ts';
import { Stage } from './stage.ts';
import type { ColumnSummary, FileSummary, ImportSummary } from './summary.ts';
import { Table } from './table.ts';

/** The id of the one batch in a staging file. */
export const STAGED_BATCH_ID = 0;

const APPEND_AT_BYTES = 4 * 2 ** 20;

export interface StagedBatch extends Pick<Experiment, 'seeds' | 'variants' | 'rotateSeats'> {
  matches: number;
  hasEvents: boolean;
  records: RecordedNames;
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
function idLabels(rows: readonly Row[], { numbering: { seedColumn, keepsIds } }: Context): [string, string][] {
  const seed = rows.find((row) => row.seed)?.seed;
  const labels: [string, string][] = [];
  if (seedColumn !== 'game' || !keepsIds) labels.push(['game', rows[0].game]);
  if (seed && (seedColumn !== 'seed' || !keepsIds)) labels.push(['original_seed', seed]);
  return labels;
}

/** Fills the staged batch's tables, game by game. */
async function writeMatches(context: Context, target: Store, options: StageOptions): Promise<Roster> {
  const roster = new Roster(context);
  const waiting: Results[] = [];
  let waitingBytes = 0;
  let finished = 0;
  for await (const games of sortedGames(context)) {
    options.signal?.throwIfAborted();
    const builder = new ResultsBuilder();
    for (const game of games) {
      const { players, record, openEnded } = assembleMatch(withoutDuplicates(game, context), context);
      builder.addMatch(roster.enter(game[0], players), players, record, { openEnded, labels: idLabels(game, context) });
    }
    const results = builder.build();
    waiting.push(results);
    waitingBytes += countBytes(results);
    finished += games.length;
    if (waitingBytes >= APPEND_AT_BYTES || finished === context.numbering.matches) {
      await appendResults(target, STAGED_BATCH_ID, waiting.splice(0));
      waitingBytes = 0;
    }
    options.onProgress?.({ finished, errored: 0, planned: context.numbering.matches });
  }
  return roster;
}

function remarkOnKeys(tables: readonly Table[]): void {
  for (const { keys, path, stage } of tables) {
    const { warnings } = stage.remarks;
    if (!keys.has('game') && !keys.has('seed')) warnings.add('A file with no game column is one game.', path);
    if (!keys.has('won')) warnings.add('A file with no won column has no winners.', path);
  }
}

/** Reads telemetry into the tables of a batch, in a results file that is used for nothing else. */
export function stageBatch(paths: readonly string[], file: StoreFile, options: StageOptions): Promise<StagedBatch> {
  return withWorkspace(async (store) => {
    // Small row groups, so that one of a wide table fits in memory.
    await store.run(`ATTACH ':memory:' AS staged (ROW_GROUP_SIZE 16384); USE staged`);
    const stage = new Stage(store, options);
    const tables = paths.map((path, index) => new Table(path, index, stage));
    const files: FileSummary[] = [];
    for (const table of tables) files.push(await readFile(table));
    const rows = files.reduce((sum, summary) => sum + summary.rows, 0);
    const columns = await stage.finish(rows);
    remarkOnKeys(tables);

    const context = new Context(stage, tables, await planNumbering(stage));
    const roster = await file.write(async (target) => {
      await limitMemory(target, columns.length);
      await createTables(target, columns);
      return (await writeMatches(context, target, options)).finish();
    });
    const { notes, leftOut, warnings } = stage.remarks;
    return {
      ...roster,
      matches: context.numbering.matches,
      hasEvents: stage.buffer.has('event_log'),
      records: {
        metrics: namesOf(columns, 'metric'),
        labels: namesOf(columns, 'label'),
        matchMetrics: namesOf(columns, 'match metric'),
      },
      summary: { files, columns, notes, left_out: leftOut.list(), warnings: warnings.list() },
    };
  });
}
