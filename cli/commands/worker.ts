import { Command } from 'commander';
import type { WorkerOptions } from '../../app/worker.ts';
import { withPoolFlags } from '../experiment-flags.ts';
import { dataFlag, examples } from '../flags.ts';
import { longJob } from '../long-job.ts';
import { warn } from '../output.ts';

export const worker = withPoolFlags(new Command('worker'))
  .description('play matches from a queue, until stopped')
  .argument('[file]', 'an experiment that names the game; its other keys are not used')
  .requiredOption('--queue <url>', 'the Redis that the runs use, as redis://host:6379')
  .option('--game <game>', 'a built-in game, or the path of a module')
  .addOption(dataFlag())
  .addHelpText(
    'after',
    examples(['worker experiment.yaml --queue redis://10.0.0.5', "lend this machine's cores to run --queue"]),
  )
  .action(async (file: string | undefined, flags: WorkerOptions) => {
    await longJob(async ({ signal }) => {
      const { runWorker } = await import('../../app/worker.ts');
      return runWorker(file, { ...flags, signal, onWarning: warn, onReady: console.error });
    }, 'Stopped. Its unfinished matches go to other workers.');
  });
