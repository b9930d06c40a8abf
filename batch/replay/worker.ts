import { parentPort, workerData } from 'node:worker_threads';
import type { Game, Match } from '../../sim/core/game.ts';
import { effectiveKnobs } from '../../sim/core/knobs.ts';
import { loadGame } from '../games/load-game.ts';
import { setupOf } from '../job.ts';
import { faultOf } from '../match/fault.ts';
import { playMatch } from '../match/play-match.ts';
import { OutputTail } from '../pool/output-tail.ts';
import { messageOf } from '../run-error.ts';
import { checkFrame } from './frames.ts';
import type { ReplayMessage, ReplayTask } from './messages.ts';

/** A loop that prints for ever must not fill the main thread's memory before it is stopped. */
const MOST_OUTPUT = 4_000_000;

const tell = (message: ReplayMessage): void => parentPort?.postMessage(message);
/** A game's objects may hold functions, which cannot cross threads. */
const plain = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

let printed = 0;
new OutputTail((text) => {
  if (printed < MOST_OUTPUT) tell({ type: 'output', text });
  printed += text.length;
});

/** The same game, which also tells each turn and event that the recorder accepts. */
function overheard(game: Game): Game {
  const play: Game['play'] = (match, record) => {
    const event: Match['event'] = (happened) => {
      match.event(happened);
      tell({ type: 'event', event: plain(happened) });
    };
    return game.play({ ...match, event }, (turn, seats) => {
      record(turn, seats);
      tell({ type: 'turn', turn, seats: plain(seats.map((readings) => readings ?? null)) });
    });
  };
  return Object.create(game, { play: { value: play } });
}

async function play(game: Game, { experiment, knobs, match }: ReplayTask): Promise<void> {
  tell({
    type: 'loaded',
    game: { version: game.version, dataDigest: game.dataDigest, defaults: effectiveKnobs(game.knobs) },
  });
  const frame: Match['frame'] = (turn, picture) =>
    tell({ type: 'frame', turn, json: JSON.stringify(checkFrame(turn, picture)) });
  try {
    const setup = setupOf({ ...experiment, set: knobs }, game, match);
    tell({ type: 'finished', record: await playMatch(overheard(game), setup, frame) });
  } catch (error) {
    tell({ type: 'failed', fault: faultOf(error) });
  }
}

// A promise that never settles is a hang, and must not end the worker quietly.
parentPort?.on('message', () => {});

const task = workerData as ReplayTask;
loadGame(task.experiment.game).then(
  (game) => play(game, task),
  (error: unknown) => tell({ type: 'unloadable', message: messageOf(error) }),
);
