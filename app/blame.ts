import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasTurned } from '../analysis/compare/baseline.ts';
import { blameOf, culpritsAmong, suspectsOf, withReverted } from '../analysis/compare/blame.ts';
import type { BaselineResult, Blame, BlameTrial } from '../analysis/compare/results.ts';
import { judgeGates } from '../analysis/judge-gates.ts';
import type { GateResult } from '../analysis/results.ts';
import { Scope } from '../analysis/scope/scope.ts';
import type { Baseline } from '../batch/baseline/read.ts';
import type { Progress } from '../batch/play-batch.ts';
import { Pool } from '../batch/pool/pool.ts';
import { type Batch, countGames } from '../batch/store/batches.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { playNewBatch } from './play.ts';
import type { PoolOptions } from './runner.ts';

export interface BlameOptions extends PoolOptions {
  onProgress?(progress: Progress): void;
  signal?: AbortSignal;
}

export interface BlameCase {
  batch: Batch;
  baseline: Baseline;
  standing: BaselineResult;
  gates: readonly GateResult[];
}

const isSameLine = (a: GateResult, b: GateResult): boolean =>
  a.name === b.name && a.variant === b.variant && a.group === b.group;

/** Plays the batch again with some knobs put back, in a store of its own, so that the user's gains no batches. */
async function playTrial(
  { batch, baseline, standing, gates }: BlameCase,
  reverted: string[],
  options: Omit<Parameters<typeof playNewBatch>[2], 'baseline'>,
): Promise<BlameTrial> {
  const experiment = {
    ...withReverted(batch.experiment, baseline, reverted),
    gates: batch.experiment.gates.filter(({ name }) => standing.turned.includes(name)),
  };
  const folder = mkdtempSync(join(tmpdir(), 'autoplay-blame-'));
  try {
    const file = new StoreFile(join(folder, 'trial.duckdb'));
    const played = await playNewBatch(file, { ...batch, experiment }, { ...options, baseline });
    return await file.read(async (store) => {
      const { errored } = await countGames(store, played);
      if (errored > 0) return { reverted, mends: false, gates: [], error: 'A match crashed or hung.' };
      const judged = await judgeGates(await Scope.open(store, played, experiment), experiment);
      const turned = judged.filter((line) => gates.some((gate) => hasTurned(gate) && isSameLine(gate, line)));
      return {
        reverted,
        mends: turned.length > 0 && turned.every(({ verdict }) => verdict === 'pass'),
        gates: turned,
      };
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Puts each knob that differs from the baseline back in turn, to find the one that turned a gate. */
export async function blame(
  subject: BlameCase,
  { workers, workerMemory, onProgress, signal }: BlameOptions,
): Promise<Blame> {
  const { standing } = subject;
  const suspects = standing.turned.length > 0 ? suspectsOf(standing) : [];
  const runner = new Pool(workers, workerMemory);
  const options = { runner, onProgress, signal };
  const trials: BlameTrial[] = [];
  try {
    for (const knob of suspects) trials.push(await playTrial(subject, [knob], options));
    if (suspects.length > 1 && culpritsAmong(trials).length === 0)
      trials.push(await playTrial(subject, suspects, options));
  } finally {
    await runner.close();
  }
  return blameOf(standing, trials);
}
