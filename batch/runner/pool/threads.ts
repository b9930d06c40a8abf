import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { exitFault, faultOf, type MatchFault, timeoutFault } from '../../match/fault.ts';
import { packResults } from '../../match/packing.ts';
import { errorResults } from '../../match/results.ts';
import { messageOf, RunError } from '../../run/run-error.ts';
import type { Job } from '../job.ts';
import { LateFailure } from '../late-failure.ts';
import { createBoard, leaveBoard } from './lockstep.ts';
import {
  type Crash,
  type HostSettings,
  type JobUpdate,
  LOADING_GAME,
  type MatchMessage,
  MEMORY_FAULT,
  type PackedJobResult,
  QUEUED,
  SETTLED,
  type Task,
  type TaskResult,
} from './task.ts';

const WATCH_EVERY_MS = 100;
/** For all that is no match's own time, such as loading the game. */
const LEAST_WAITING_SECONDS = 60;
/** Lets a game that keeps the timeout itself, as a process does, report first. */
const GRACE_MS = 500;
/** A job can lose its thread to other jobs' matches. This often, something else is wrong. */
const MOST_BLAMELESS_LOSSES = 100;

/** A worker was lost at this position of its job, or in this state. */
interface Loss {
  position: number;
  fault: MatchFault;
}

type Tell = (update: JobUpdate) => void;

/** Why a thread died, where it could not say so itself. */
function workerFault(error: unknown): MatchFault {
  if ((error as NodeJS.ErrnoException | null)?.code === 'ERR_WORKER_OUT_OF_MEMORY') return MEMORY_FAULT;
  const code = /^worker exited with code: (\d+)/.exec(messageOf(error))?.[1];
  return code ? exitFault(code) : { ...faultOf(error), kind: 'fatal' };
}

/** The watchdog: it aborts when a task stays too long at one match, or in one state. */
function watch({ job, playing }: Task, hung: AbortController): NodeJS.Timeout {
  const { matchTimeout } = job.experiment;
  let [position, since] = [QUEUED, performance.now()];
  return setInterval(() => {
    const now = Atomics.load(playing, 0);
    if (now !== position) [position, since] = [now, performance.now()];
    const seconds = position >= 0 ? matchTimeout : matchTimeout + LEAST_WAITING_SECONDS;
    if (performance.now() - since <= seconds * 1000 + GRACE_MS) return;
    hung.abort({ position, fault: timeoutFault(seconds) } satisfies Loss);
  }, WATCH_EVERY_MS);
}

const unplayable = (cause: string): RunError =>
  new RunError(`a worker could not play the game: ${cause.replace(/\.$/, '')}.`);

/** Plays jobs on worker threads, and survives the loss of one. */
export class Threads {
  private readonly piscina: Piscina<Task, TaskResult>;
  /** Tasks wait here, since Piscina starts no thread for those in its own queue when another dies. */
  private readonly waiting: (() => void)[] = [];
  private free: number;
  /** Set when a match has failed too late for its job's results to say so. */
  private overdue?: LateFailure;

  constructor({ threads, megabytes }: HostSettings) {
    this.piscina = new Piscina({
      filename: new URL('./worker.js', import.meta.url).href,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: Infinity,
      resourceLimits: { maxOldGenerationSizeMb: megabytes },
      // A worker must keep its event loop turning between jobs, for games that are processes.
      atomics: 'disabled',
      recordTiming: false,
    });
    this.free = threads;
    this.piscina.on('message', (message) => {
      if (typeof message?.overdue === 'string') this.overdue ??= new LateFailure(message.overdue, message.late);
    });
    // A worker that dies between jobs has lost nothing, and is replaced.
    this.piscina.on('error', () => {});
  }

  async play(job: Job, signal: AbortSignal, tell: Tell): Promise<PackedJobResult | Crash> {
    const total: PackedJobResult = { packed: [], timings: [] };
    const spans = [job.matches];
    let blamelessLosses = 0;
    for (const matches of spans) {
      const start = performance.now();
      const played = await this.attemptWithCrew({ ...job, matches }, signal, tell);
      if (this.overdue) throw this.overdue;
      if ('packed' in played) {
        total.packed.push(...played.packed);
        total.timings.push(...played.timings);
        continue;
      }
      const { position, fault } = played;
      // What earlier matches leaked can exhaust a heap, also between two others.
      if (fault === MEMORY_FAULT) return { fault };
      if (position < 0) {
        if (++blamelessLosses > MOST_BLAMELESS_LOSSES) throw unplayable(fault.message);
        spans.push(matches);
        continue;
      }
      // The culprit is never played again. The matches before it were sound, but their results went with the worker.
      const culprit = matches[position];
      tell({ id: culprit.id, type: 'failed', fault });
      total.packed.push(packResults(errorResults(culprit, fault)));
      total.timings.push({ variant: culprit.variant, matches: 1, milliseconds: performance.now() - start });
      const others = [matches.slice(0, position), matches.slice(position + 1)];
      spans.push(...others.filter(({ length }) => length > 0));
    }
    return total;
  }

  private async attemptWithCrew(job: Job, signal: AbortSignal, tell: Tell): Promise<PackedJobResult | Loss> {
    const { threads: size = 1 } = job;
    if (size === 1) return this.attempt(job, signal, tell);
    const board = createBoard(size);
    const [leader] = await Promise.allSettled(
      Array.from({ length: size }, (_, rank) =>
        this.attempt(job, signal, tell, { board, size, rank }).finally(() => leaveBoard(board, rank)),
      ),
    );
    if (leader.status === 'rejected') throw leader.reason;
    return leader.value;
  }

  private async attempt(
    job: Job,
    signal: AbortSignal,
    tell: Tell,
    crew?: Task['crew'],
  ): Promise<PackedJobResult | Loss> {
    if (this.free-- <= 0) await new Promise<void>((resolve) => this.waiting.push(resolve));
    const { port1: notes, port2: port } = new MessageChannel();
    const task: Task = { job, crew, port, playing: new Int32Array(new SharedArrayBuffer(4)).fill(QUEUED) };
    const stop = new AbortController();
    const interrupt = (): void => stop.abort();
    signal.addEventListener('abort', interrupt);
    if (signal.aborted) interrupt();
    const watchdog = watch(task, stop);

    let fatalFault: MatchFault | undefined;
    let settle: (isSettled: boolean) => void;
    const settled = new Promise<boolean>((resolve) => {
      settle = resolve;
    });
    const hear = (note: MatchMessage | typeof SETTLED): void => {
      if (note === SETTLED) settle(true);
      else if (note.type === 'failed' && note.fault.kind === 'fatal') fatalFault = note.fault;
      else tell(note);
    };
    let isOpen = true;
    notes.on('message', hear).on('close', () => {
      isOpen = false;
      settle(false);
    });
    stop.signal.addEventListener('abort', () => settle(false));

    try {
      const running = this.piscina.run(task, { signal: stop.signal, transferList: [port] });
      const { heldBy, ...result } = await running.finally(() => {
        this.free++;
        this.waiting.shift()?.();
      });
      if (heldBy !== undefined) tell({ type: 'held', timings: result.timings });
      if (await settled) return result;
      if (!signal.aborted) this.piscina.threads.find(({ threadId }) => threadId === heldBy)?.terminate();
      throw new Error('a callback that the match left behind took its thread down');
    } catch (error) {
      signal.throwIfAborted();
      // Node crashes if a port is read once it has closed.
      for (let left = isOpen && receiveMessageOnPort(notes); left; left = receiveMessageOnPort(notes))
        hear(left.message);
      const position = Atomics.load(task.playing, 0);
      if (position === LOADING_GAME && !stop.signal.aborted) throw unplayable(messageOf(error));
      if (!stop.signal.aborted) return { position, fault: fatalFault ?? workerFault(error) };
      const loss: Loss = stop.signal.reason;
      if (loss.position < 0)
        throw unplayable(
          loss.position === LOADING_GAME ? 'it never finished loading' : 'its code never returns, outside any match',
        );
      return loss;
    } finally {
      clearInterval(watchdog);
      notes.close();
      signal.removeEventListener('abort', interrupt);
    }
  }
}
