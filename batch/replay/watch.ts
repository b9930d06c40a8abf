import { type ChildProcess, fork } from 'node:child_process';
import { InputError } from '../../sim/core/input-error.ts';
import type { MatchRecord } from '../match/record.ts';
import { Recorder } from '../match/recorder.ts';
import type { MatchFault } from '../match/results.ts';
import { LEAST_LOADING_SECONDS, timeoutFault } from '../pool/task.ts';
import { RunError } from '../run-error.ts';
import { Reel } from './frames.ts';
import type { LoadedGame, ReplayMessage, ReplayTask } from './messages.ts';
import { emptyTrace, type Trace } from './trace.ts';

const OUTPUT_KEPT = 20_000;
/** A game that is a process ends itself at the timeout, and then still has its log to give. */
const GRACE_SECONDS = 0.5;
/** A game that draws at all has drawn by then. */
const TURNS_TO_AWAIT_A_FRAME = 3;

export interface WatchOptions {
  /** Gives up early on a game that supplies no frames. */
  onlyIfDrawn?: boolean;
  signal?: AbortSignal;
}

/** A match that was played again. Without a `record` it did not finish, and `trace` goes as far as it came. */
export interface Viewing {
  game: LoadedGame;
  record?: MatchRecord;
  fault?: MatchFault;
  trace: Trace;
  reel: Reel;
  /** The end of what the game printed. */
  output: string;
}

type Ending = Pick<Viewing, 'record' | 'fault'>;

/** Gathers what the worker tells during a match. */
class Audience {
  game?: LoadedGame;
  readonly reel = new Reel();
  output = '';
  turns = 0;
  private readonly recorder: Recorder;

  constructor({ experiment, match }: ReplayTask) {
    const variant = experiment.variants.find(({ name }) => name === match.variant);
    this.recorder = new Recorder(variant?.players.length ?? 0, Infinity);
  }

  hear(message: ReplayMessage): void {
    if (message.type === 'loaded') this.game = message.game;
    else if (message.type === 'event') this.recorder.recordEvent(message.event);
    else if (message.type === 'frame') this.reel.add(message);
    else if (message.type === 'output') this.output = (this.output + message.text).slice(-OUTPUT_KEPT);
    else if (message.type === 'turn') {
      this.recorder.recordTurn(message.turn, message.seats);
      this.turns++;
    }
  }

  traceSoFar(): Trace {
    return this.turns > 0 ? this.recorder.finish({ capped: true }) : emptyTrace();
  }
}

function awaitEnding(host: ChildProcess, audience: Audience, seconds: number, options: WatchOptions): Promise<Ending> {
  const { signal, onlyIfDrawn } = options;
  let timer: NodeJS.Timeout;
  let interrupt: () => void;
  return new Promise<Ending>((resolve, reject) => {
    const allow = (limit: number): void => {
      clearTimeout(timer);
      timer = setTimeout(
        () => resolve({ fault: timeoutFault(audience.game ? seconds : limit) }),
        Math.min(limit * 1000, 2 ** 31 - 1),
      );
    };
    allow(Math.max(seconds, LEAST_LOADING_SECONDS));
    interrupt = () => reject(signal?.reason);
    signal?.addEventListener('abort', interrupt);
    host.on('error', (error) =>
      reject(new RunError(`a process for the replay could not be started: ${error.message}`)),
    );
    host.on('close', (code, cause) =>
      resolve({
        fault: {
          message: `The game brought its process down (${cause ?? `exit code ${code}`}). It may have run out of memory.`,
        },
      }),
    );
    host.on('message', (message: ReplayMessage) => {
      audience.hear(message);
      if (message.type === 'loaded') allow(seconds + GRACE_SECONDS);
      else if (message.type === 'unloadable') resolve({ fault: { message: message.message } });
      else if (message.type === 'finished') resolve({ record: message.record });
      else if (message.type === 'failed') resolve({ fault: message.fault });
      else if (onlyIfDrawn && audience.turns > TURNS_TO_AWAIT_A_FRAME && audience.reel.isEmpty) resolve({});
    });
  }).finally(() => {
    host.removeAllListeners('message');
    clearTimeout(timer);
    signal?.removeEventListener('abort', interrupt);
  });
}

/** Plays one match with its frames, in a process of its own, so that a game which hangs or dies costs only that. */
export async function watchMatch(task: ReplayTask, options: WatchOptions = {}): Promise<Viewing> {
  options.signal?.throwIfAborted();
  const audience = new Audience(task);
  const host = fork(new URL('./host.js', import.meta.url), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const ending = awaitEnding(host, audience, task.experiment.matchTimeout, options);
  host.send(task);
  const { record, fault } = await ending.finally(() => host.kill('SIGKILL'));
  const { game, reel, output } = audience;
  if (!game) throw new InputError(`the match cannot be played again: ${fault?.message}`);
  return { game, record, fault, trace: record ?? audience.traceSoFar(), reel, output: fault?.log ?? output };
}
