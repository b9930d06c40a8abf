// Plays trials in order on a thread of its own, and posts the trace of each.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { GameSource } from '../games/game-source.ts';
import { loadGame } from '../games/load-game.ts';
import { OutputTail } from '../pool/output-tail.ts';
import { traceTrial } from './trace.ts';
import type { Trial } from './trials.ts';

const { source, trials } = workerData as { source: GameSource; trials: Trial[] };
const port = parentPort as MessagePort;
const output = new OutputTail();

// Keeps the thread alive, so that a promise which never settles counts as a hang and not as an exit.
port.on('message', () => {});

const game = await loadGame(source);
port.postMessage('loaded');
for (const trial of trials) {
  output.take();
  port.postMessage(await traceTrial(game, trial, () => output.take()));
}
