import { join } from 'node:path';
import { hasTurned } from '../analysis/compare/baseline.ts';
import { blameOf, suspectsOf, trySuspects, withReverted } from '../analysis/compare/blame.ts';
import type { BaselineResult, Blame, BlameTrial } from '../analysis/compare/results.ts';
import { judgeGates } from '../analysis/judge-gates.ts';
import type { GateResult } from '../analysis/results.ts';
import { Scope } from '../analysis/scope/scope.ts';
import { OVER_NAMES } from '../batch/experiment/experiment.ts';
import { temporaryFolder } from '../batch/games/processes/guard.ts';
import { changesSince } from '../batch/replay/play-again.ts';
import type { Progress } from '../batch/run/play-batch.ts';
import type { JobRunner } from '../batch/runner/job.ts';
import { Pool } from '../batch/runner/pool/pool.ts';
import type { Baseline } from '../batch/store/baseline/read.ts';
import { type Batch, countGames, gameFacts } from '../batch/store/batches.ts';
import { StoreFile } from '../batch/store/store-file.ts';
import { InputError } from '../sim/core/input-error.ts';
import { playNewBatch } from './play.ts';
import type { PoolOptions } from './runner.ts';
import { loadTrustedGame, type TrustOptions } from './trust.ts';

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

/** A gate's worst names may be others once a knob is put back. */
const isSameLine = (a: GateResult, b: GateResult): boolean =>
  a.name === b.name &&
  a.variant === b.variant &&
  (a.group === b.group || OVER_NAMES.some((own) => own === a.statistic));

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
  const folder = temporaryFolder('blame');
  try {
    const file = new StoreFile(join(folder.path, 'trial.duckdb'));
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
    folder.remove();
  }
}

async function withTrustedGame(batch: Batch, options: TrustOptions): Promise<Batch> {
  const { source, game } = await loadTrustedGame(batch, options);
  if (changesSince(batch, game).some(({ what }) => what !== 'knob')) {
    throw new InputError(
      `--blame: the game or its players have changed since ${batch.name} was played. Use run --blame to play it anew.`,
    );
  }
  return { ...batch, game: gameFacts(game), experiment: { ...batch.experiment, game: source } };
}

/** Puts the knobs that differ from the baseline back, to find the one that turned a gate. A run lends its own `runner`. */
export async function blame(
  stored: BlameCase,
  {
    workers,
    workerMemory,
    onProgress,
    signal,
    game,
    trust,
    runner: own,
  }: BlameOptions & TrustOptions & { runner?: JobRunner },
): Promise<Blame> {
  const { standing } = stored;
  const suspects = standing.turned.length > 0 ? suspectsOf(standing) : [];
  if (suspects.length === 0) return blameOf(standing, []);
  const subject = own ? stored : { ...stored, batch: await withTrustedGame(stored.batch, { game, trust }) };
  const runner = own ?? new Pool(workers, workerMemory);
  const options = { runner, onProgress, signal, replays: 0 };
  try {
    return blameOf(standing, await trySuspects(suspects, (knobs) => playTrial(subject, knobs, options)));
  } finally {
    if (!own) await runner.close();
  }
}
