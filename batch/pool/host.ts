import { type ChildProcess, fork } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from '../job.ts';
import { RunError } from '../run-error.ts';
import { type Death, type HostSettings, MEMORY_MESSAGE, type PackedJobResult } from './task.ts';

/** Without a job, it cancels the one with this id. */
export interface HostRequest {
  id: number;
  job?: Job;
}

export type HostReply = 'ready' | { id: number; result: PackedJobResult | Death } | { id: number; failure: string };

/** A match's garbage dies young, so a quarter of the usual nursery collects it as cheaply, in far less memory. */
const ENGINE_FLAGS = ['--expose-gc', '--max-semi-space-size=4'];
const LAST_WORDS_KEPT = 8000;
/** The end of its stderr, and a Ctrl-C that struck us both, can arrive just after its exit. */
const SETTLE_MS = 50;

/** A child process that plays jobs on its threads. */
export class Host {
  isAlive = true;
  private readonly child: ChildProcess;
  private readonly exited: Promise<void>;
  private readonly waiting = new Map<number, (outcome: PackedJobResult | Death | Error) => void>();
  private nextId = 0;
  private isReady = false;
  private lastWords = '';

  constructor(settings: HostSettings) {
    this.child = fork(new URL('./host-main.js', import.meta.url), [JSON.stringify(settings)], {
      execArgv: [...ENGINE_FLAGS, ...process.execArgv.filter((flag) => /^--(cpu-prof|enable-source-maps)/.test(flag))],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.lastWords = (this.lastWords + text).slice(-LAST_WORDS_KEPT);
    });
    this.child.on('message', (reply: HostReply) => {
      if (reply === 'ready') this.isReady = true;
      else this.waiting.get(reply.id)?.('result' in reply ? reply.result : new RunError(reply.failure));
    });
    this.exited = new Promise<string>((resolve) => {
      this.child.on('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
      this.child.on('error', ({ message }) => resolve(message));
    }).then((ending) => this.mourn(ending));
  }

  play(job: Job, signal: AbortSignal): Promise<PackedJobResult | Death> {
    signal.throwIfAborted();
    const id = this.nextId++;
    const cancel = (): void => {
      this.send({ id });
      this.waiting.get(id)?.(new RunError('the job was cancelled.'));
    };
    signal.addEventListener('abort', cancel);
    return new Promise((resolve, reject) => {
      this.waiting.set(id, (outcome) => {
        this.waiting.delete(id);
        signal.removeEventListener('abort', cancel);
        if (outcome instanceof Error) reject(signal.aborted ? signal.reason : outcome);
        else resolve(outcome);
      });
      this.send({ id, job });
    });
  }

  close(): Promise<void> {
    for (const settle of this.waiting.values()) settle(new RunError('the workers were stopped.'));
    this.child.kill('SIGKILL');
    return this.exited;
  }

  private send(request: HostRequest): void {
    // It fails only when the process is gone, which its exit reports.
    this.child.send(request, () => {});
  }

  private async mourn(ending: string): Promise<void> {
    if (this.waiting.size > 0) await sleep(SETTLE_MS);
    this.isAlive = false;
    this.child.stderr?.destroy();
    const outcome = this.isReady
      ? { fault: { message: this.explain(ending), log: this.lastWords || undefined } }
      : new RunError(`the workers could not start (${ending}). ${this.lastWords}`.trim());
    for (const settle of this.waiting.values()) settle(outcome);
  }

  private explain(ending: string): string {
    if (/out of memory|allocation failed/i.test(this.lastWords)) return MEMORY_MESSAGE;
    const likelyCause = ending === 'SIGKILL' ? ', as the system does when it runs out of memory' : '';
    return `The match took its process down, also when played alone: it was ended by ${ending}${likelyCause}.`;
  }
}
