// The process in which a match is played again. The game has a thread, so that this one can speak while it spins.
import { Worker } from 'node:worker_threads';
import { workerFault } from '../pool/task.ts';
import type { ReplayMessage, ReplayTask } from './messages.ts';

const tell = (message: ReplayMessage): unknown => process.send?.(message);
const fail = (error: unknown): unknown => tell({ type: 'failed', fault: workerFault(error) });

process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
// Ctrl-C reaches this process too, and must not pass for the game's fault.
process.on('SIGINT', () => {});

process.once('message', (task: ReplayTask) => {
  new Worker(new URL('./worker.js', import.meta.url), { workerData: task })
    .on('message', tell)
    .on('error', fail)
    .on('exit', (code) => fail(`worker exited with code: ${code}`));
});
