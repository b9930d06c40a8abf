import { join } from 'node:path';
import { playNewBatch, prepareBatch } from '../../../app/play.ts';
import { withRunner } from '../../../app/runner.ts';
import { loadExperiment } from '../../../batch/experiment/load.ts';
import type { ExperimentFile } from '../../../batch/experiment/schema.ts';
import type { JobRunner } from '../../../batch/runner/job.ts';
import { readReply, writeReply } from '../../../batch/runner/queue/messages.ts';
import { StoreFile } from '../../../batch/store/store-file.ts';
import { withTemporaryFolder } from '../../../batch/store/workspace.ts';
import { PIG } from '../command-cost.ts';
import { cpuSampler, type Figure, threeDigits } from '../measure.ts';

/** Matches are played in a child process, so this one's CPU time is what a coordinator spends, less Redis's share. */
async function workersPerCoordinator(name: string, file: ExperimentFile & { seeds: number }): Promise<Figure> {
  const loaded = await loadExperiment(file);
  const prepared = await prepareBatch(loaded);
  let [playing, bytes] = [0, 0];
  const stored = await withTemporaryFolder((folder) =>
    withRunner(loaded, { workers: 1 }, async (pool) => {
      const runner: JobRunner = {
        concurrency: 1,
        jobMilliseconds: 500,
        close: () => pool.close(),
        async play(job, signal) {
          const result = await pool.play(job, signal);
          const reply = writeReply('job', result);
          for (const { milliseconds } of result.timings) playing += milliseconds / 1000;
          bytes += reply.length;
          return readReply(reply).result;
        },
      };
      const store = new StoreFile(join(folder, 'results.duckdb'));
      return cpuSampler(async () => (await playNewBatch(store, prepared, { runner })).planned)();
    }),
  );
  const played = file.seeds / playing;
  const [taken, made, kilobytes] = [stored, played, bytes / file.seeds / 1000].map(threeDigits);
  return {
    name: `worker cores that one coordinator core serves: ${name}`,
    value: stored / played,
    unit: '',
    detail: `it stores ${taken} games/s, a worker plays ${made}, and a game is ${kilobytes} kB`,
  };
}

export default async function measure(): Promise<Figure[]> {
  const scripted = { game: 'empire', seeds: 3000, players: ['scripted', 'scripted'] };
  return [
    await workersPerCoordinator('Pig', { game: PIG, seeds: 30_000, players: ['holder', 'holder'] }),
    await workersPerCoordinator('scripted empire', scripted),
    await workersPerCoordinator('the same, with record_every: 20', { ...scripted, record_every: 20 }),
  ];
}
