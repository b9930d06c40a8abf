import { type ChildProcess, fork } from 'node:child_process';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { MatchFault } from '../../match/fault.ts';
import { RunError } from '../../run/run-error.ts';
import type { Job } from '../job.ts';
import { LateFailure, type LateFault } from '../late-failure.ts';
import { type Crash, type HostSettings, type JobUpdate, MEMORY_FAULT, type PackedJobResult } from './task.ts';

/** Without a job, it cancels the one with this id. */
export interface HostRequest {
  id: number;
  job?: Job;
}

interface Failure {
  failure: string;
  late?: LateFault;
}

const errorOf = ({ failure, late }: Failure): RunError =>
  late ? new LateFailure(failure, late) : new RunError(failure);

export type HostReply =
  'ready' | ({ id: number } & ({ update: JobUpdate } | { result: PackedJobResult | Crash } | Failure));

interface Waiter {
  tell?(update: JobUpdate): void;
  settle(outcome: PackedJobResult | Crash | Error): void;
}

/** A match's garbage dies young, so a quarter of the usual nursery collects it as cheaply, in far less memory. */
const ENGINE_FLAGS = ['--expose-gc', '--max-semi-space-size=4'];
const STDERR_KEPT = 8000;
/** The end of its stderr, and a Ctrl-C that struck us both, can arrive just after its exit. */
const SETTLE_MS = 50;
const CLEAN_UP_MS = 2000;

/** A child process that plays jobs on its threads. */
export class Host {
  isAlive = true;
  private readonly child: ChildProcess;
  private readonly exited: Promise<void>;
  private readonly waiting = new Map<number, Waiter>();
  private nextId = 0;
  private isReady = false;
  private stderrTail = '';

  constructor(settings: HostSettings, cwd?: string) {
    this.child = fork(new URL('./host-main.js', import.meta.url), [JSON.stringify(settings)], {
      execArgv: [...ENGINE_FLAGS, ...process.execArgv.filter((flag) => /^--(cpu-prof|enable-source-maps)/.test(flag))],
      cwd,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.stderrTail = (this.stderrTail + text).slice(-STDERR_KEPT);
    });
    this.child.on('message', (reply: HostReply) => {
      if (reply === 'ready') this.isReady = true;
      else if ('update' in reply) this.waiting.get(reply.id)?.tell?.(reply.update);
      else this.waiting.get(reply.id)?.settle('result' in reply ? reply.result : errorOf(reply));
    });
    this.exited = new Promise<string>((resolve) => {
      this.child.on('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
      this.child.on('error', ({ message }) => resolve(message));
    }).then((ending) => this.onExit(ending));
  }

  play(job: Job, signal: AbortSignal, tell?: Waiter['tell']): Promise<PackedJobResult | Crash> {
    signal.throwIfAborted();
    const id = this.nextId++;
    const cancel = (): void => {
      this.send({ id });
      this.waiting.get(id)?.settle(new RunError('the job was cancelled.'));
    };
    signal.addEventListener('abort', cancel);
    return new Promise((resolve, reject) => {
      const settle: Waiter['settle'] = (outcome) => {
        this.waiting.delete(id);
        signal.removeEventListener('abort', cancel);
        if (outcome instanceof Error) reject(signal.aborted ? signal.reason : outcome);
        else resolve(outcome);
      };
      this.waiting.set(id, { tell, settle });
      this.send({ id, job });
    });
  }

  close(): Promise<void> {
    for (const { settle } of this.waiting.values()) settle(new RunError('the workers were stopped.'));
    this.child.kill('SIGKILL');
    return this.exited;
  }

  private send(request: HostRequest): void {
    // It fails only when the process is gone, which its exit reports.
    this.child.send(request, () => {});
  }

  private async onExit(ending: string): Promise<void> {
    if (this.waiting.size > 0) await sleep(SETTLE_MS);
    this.isAlive = false;
    const outcome = this.isReady
      ? { fault: { ...this.explain(ending), log: this.stderrTail || undefined } }
      : new RunError(`the workers could not start (${ending}). ${this.stderrTail}`.trim());
    for (const { settle } of this.waiting.values()) settle(outcome);
    // Its guards hold this pipe until they have removed what the matches left.
    const { stderr } = this.child;
    if (stderr) await finished(stderr, { signal: AbortSignal.timeout(CLEAN_UP_MS) }).catch(() => stderr.destroy());
  }

  private explain(ending: string): MatchFault {
    if (/out of memory|allocation failed/i.test(this.stderrTail)) return MEMORY_FAULT;
    const likelyCause = ending === 'SIGKILL' ? ', as the system does when it runs out of memory' : '';
    const message = `The match took its process down, also when played alone: it was ended by ${ending}${likelyCause}.`;
    return { kind: 'fatal', message };
  }
}
