import { basename, join, resolve } from 'node:path';
import type { BatchResult } from '../analysis/results.ts';
import { Scope } from '../analysis/scope/scope.ts';
import { DEFAULTS, type Judging } from '../batch/experiment/experiment.ts';
import { LIMITS } from '../batch/experiment/limits.ts';
import { loadJudging } from '../batch/experiment/load.ts';
import type { GatesFile } from '../batch/experiment/schema.ts';
import { checkOptions } from '../batch/import/options.ts';
import {
  copyBatch,
  STAGED_BATCH_ID,
  type StagedBatch,
  type StageOptions,
  stageBatch,
} from '../batch/import/stage-batch.ts';
import type { ImportSummary } from '../batch/import/summary.ts';
import { gatherProvenance } from '../batch/run/provenance.ts';
import { type NewBatch, removeBatch } from '../batch/store/batches.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { withTemporaryFolder } from '../batch/store/workspace.ts';
import { InputError } from '../sim/core/input-error.ts';
import { judgeStored } from './gate.ts';
import type { StoreOptions } from './options.ts';
import { checkOutputs, type OutputOptions, writeOutputs } from './outputs.ts';

export interface ImportOptions extends StageOptions, StoreOptions, OutputOptions {
  /** Names the batch. By default, the first file's or folder's name. */
  name?: string;
  /** A gates file, or an object with its keys, to store with the batch and judge. */
  gates?: string | GatesFile;
  /** The command that imports these files again, to store with the batch. */
  command?: string;
}

export interface ImportResult extends BatchResult {
  imported: ImportSummary;
}

const NO_JUDGING: Judging = { metrics: [], seatMetrics: [], gates: [], summary: [] };

function nameOf(files: readonly string[], given?: string): string {
  const name =
    given?.trim() ??
    basename(resolve(files[0] ?? '.'))
      .replace(/(?<=.)\.\w+(?:\.gz)?$/i, '')
      .slice(0, LIMITS.nameLength);
  if (name !== '' && name.length <= LIMITS.nameLength) return name;
  throw new InputError(`--name: give a name of 1 to ${LIMITS.nameLength} characters.`);
}

function describe(name: string, staged: StagedBatch, judging: Judging, options: ImportOptions): NewBatch {
  const { experiment, game, knobs, planned, summary } = staged;
  return {
    experiment: {
      ...experiment,
      name,
      game: {
        kind: 'imported',
        files: summary.files.map(({ path }) => resolve(path)),
        remarks: { left_out: summary.left_out, warnings: summary.warnings },
      },
      matchTimeout: DEFAULTS.matchTimeout,
      ...judging,
      cappedGames: judging.cappedGames ?? experiment.cappedGames,
    },
    game,
    knobs,
    planned,
    provenance: gatherProvenance(process.cwd(), options.command),
  };
}

/** Refuses gates that do not fit the telemetry, before any of it reaches the results. */
function checkGates(staging: StoreFile, description: NewBatch): Promise<void> {
  const { experiment } = description;
  const batch = { ...description, id: STAGED_BATCH_ID, name: experiment.name, createdAt: '', digest: null };
  return staging.read(async (store) => {
    const scope = await Scope.open(store, batch, experiment);
    for (const gate of experiment.gates) await scope.check(gate);
  });
}

function warnOfEvents({ hasEvents, summary }: StagedBatch, { seatMetrics }: Judging): void {
  for (const { reducer, name, place } of seatMetrics) {
    if (hasEvents || reducer !== 'events') continue;
    summary.warnings.push({ message: `The files have no event_log, so "${name}" is always 0.`, count: 1, place });
  }
}

/** Stores telemetry as a batch, and judges its gates. If anything is refused, nothing is stored. */
export async function importTelemetry(
  files: string | readonly string[],
  options: ImportOptions = {},
): Promise<ImportResult> {
  const paths = [files].flat();
  checkOptions(options);
  checkOutputs(options, { 'the gates file': options.gates, 'a file to import': paths });
  const name = nameOf(paths, options.name);
  const judging = options.gates === undefined ? NO_JUDGING : loadJudging(options.gates);
  const results = new StoreFile(options.db);

  const { batch, imported } = await withTemporaryFolder(async (folder) => {
    const staging = new StoreFile(join(folder, 'batch.duckdb'));
    const staged = await stageBatch(paths, staging, options);
    warnOfEvents(staged, judging);
    const description = describe(name, staged, judging, options);
    await checkGates(staging, description);
    options.signal?.throwIfAborted();
    return { batch: await copyBatch(staging, results, description, staged.isPartial), imported: staged.summary };
  });
  const judged = await judgeStored(results, batch).catch(async (error: unknown) => {
    if (error instanceof InputError) await results.write((store) => removeBatch(store, batch.id));
    throw error;
  });
  return writeOutputs(results, batch, { ...judged, imported }, options);
}
