import { judgeBatch } from '../analysis/judge-batch.ts';
import type { BatchResult } from '../analysis/results.ts';
import type { Judging } from '../batch/experiment/experiment.ts';
import { loadJudging } from '../batch/experiment/load.ts';
import type { GatesFile } from '../batch/experiment/schema.ts';
import { foldCase } from '../batch/match/names.ts';
import type { MatchKey } from '../batch/run/plan.ts';
import type { Baseline } from '../batch/store/baseline/read.ts';
import { keptBaseline } from '../batch/store/baseline/stored.ts';
import { type Batch, findBatch } from '../batch/store/batches.ts';
import type { Store } from '../batch/store/store.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import * as listed from '../reports/sections/analyses.ts';
import { type BaselineOptions, finishWithBaseline, openBaseline } from './baseline.ts';
import { replayCommand } from './command-line.ts';
import type { BatchOptions } from './options.ts';
import { checkOutputs, type OutputOptions, writeOutputs } from './outputs.ts';
import type { TrustOptions } from './trust.ts';

export interface JudgeOptions extends BatchOptions, BaselineOptions, OutputOptions, TrustOptions {
  /** A gates file, or an object with its keys, to use in place of the batch's own gates. */
  gates?: string | GatesFile;
}

export const ANALYSES = Object.values(listed).map(({ analyse }) => analyse);

/** Other gates may still use the batch's own metrics, unless they define the same names. */
function withOtherGates(own: Judging, other: Judging): Judging {
  const merged = <Metric extends { name: string }>(kept: Metric[], added: Metric[]): Metric[] => [
    ...kept.filter(({ name }) => !added.some((metric) => foldCase(metric.name) === foldCase(name))),
    ...added,
  ];
  return {
    ...own,
    metrics: merged(own.metrics, other.metrics),
    seatMetrics: merged(own.seatMetrics, other.seatMetrics),
    gates: other.gates,
    manualChecks: other.manualChecks ?? own.manualChecks,
    cappedGames: other.cappedGames ?? own.cappedGames,
    matrix: other.matrix ?? own.matrix,
    standing: other.standing ?? own.standing,
    summary: other.summary.length > 0 ? other.summary : own.summary,
  };
}

function judgeIn(
  store: Store,
  file: StoreFile,
  batch: Batch,
  { judging = batch.experiment, baseline }: { judging?: Judging; baseline?: Baseline },
): Promise<BatchResult> {
  const isPlayable = batch.experiment.game.kind !== 'imported';
  const commandFor = (match: MatchKey): string => (isPlayable ? replayCommand(file, batch, match) : '');
  return judgeBatch(store, batch, { judging, analyses: ANALYSES, baseline, commandFor });
}

export function judgeStored(file: StoreFile, batch: Batch, judging?: Judging): Promise<BatchResult> {
  return file.read((store) => judgeIn(store, file, batch, { judging }));
}

/** Judges a stored batch again, without playing. */
export async function judgeGates(options: JudgeOptions = {}): Promise<BatchResult> {
  checkOutputs(options, { 'the gates file': options.gates });
  const other = options.gates === undefined ? undefined : loadJudging(options.gates);
  const file = new StoreFile(options.db);
  const { batch, baseline, result } = await file.read(async (store) => {
    const found = await findBatch(store, options.batch);
    const experiment = { ...found.experiment, ...(other && withOtherGates(found.experiment, other)) };
    const batch = { ...found, experiment };
    const baseline = await openBaseline(batch, options, await keptBaseline(store, batch.id));
    return { batch, baseline, result: await judgeIn(store, file, batch, { baseline }) };
  });
  return writeOutputs(file, batch, await finishWithBaseline(file, batch, result, { ...options, baseline }), options);
}
