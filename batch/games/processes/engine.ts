import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { TextDecoder } from 'node:util';
import { InputError } from '../../../sim/core/input-error.ts';
import { encodingOf } from '../../../sim/core/text-file.ts';
import { LIMITS } from '../../experiment/limits.ts';
import type { Channel } from './conversation.ts';
import { guard, startGuard } from './guard.ts';
import { killGroup, killTree } from './kill-tree.ts';

/** Cuts a stream of bytes into lines, whichever of LF, CRLF and CR ends them. Blank lines are dropped. */
class LineReader {
  /** The start of a line that has not ended yet. */
  unfinished = '';
  private decoder?: TextDecoder;

  /** The lines that these bytes complete. */
  take(bytes: Uint8Array): string[] {
    this.decoder ??= new TextDecoder(encodingOf(bytes));
    const lines = this.decoder.decode(bytes, { stream: true }).split(/[\r\n]+/);
    lines[0] = this.unfinished + lines[0];
    this.unfinished = lines.pop() as string;
    return lines.filter((line) => line !== '');
  }

  /** Gives up waiting for the end of the last line, and returns what there is of it. */
  flush(): string {
    const line = this.unfinished;
    this.unfinished = '';
    return line;
  }
}

/** How long an exited process's pipes may stay open, in the hands of a child that got away. */
const DRAIN_MS = 1000;

export interface Launch {
  command: readonly string[];
  cwd: string;
  env: Readonly<Record<string, string>>;
}

export interface Exit {
  code: number | null;
  signal: string | null;
}

export interface EngineListener {
  onOutput(lines: string[], channel: Channel, bytes: number): void;
  /** The process has ended, and all its output has been passed on. */
  onExit(exit: Exit): void;
  onFault(fault: Error): void;
}

/** One running process of a game. It leads a process group, so that its children can be ended with it. */
export class Engine {
  /** Whether it may still take a request. */
  isAlive = true;
  readonly readers: Record<Channel, LineReader> = { stdout: new LineReader(), stderr: new LineReader() };
  private readonly child: ChildProcessWithoutNullStreams;
  private listener?: EngineListener;

  constructor({ command: [program, ...args], cwd, env }: Launch) {
    startGuard();
    const detached = process.platform !== 'win32';
    const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, detached, windowsHide: true });
    this.child = child;
    const release = child.pid === undefined ? undefined : guard({ pid: child.pid });

    child.on('error', (error) => {
      this.isAlive = false;
      this.listener?.onFault(
        new InputError(`"${program}" could not be started (${error.message}). Check the command.`),
      );
    });
    child.on('exit', () => {
      this.isAlive = false;
      killGroup(child.pid as number);
      release?.();
      const draining = setTimeout(() => this.closePipes(), DRAIN_MS).unref();
      child.on('close', () => clearTimeout(draining));
    });
    child.on('close', (code, signal) => this.listener?.onExit({ code, signal }));
    // A process that takes its request from arguments or a file may never read stdin.
    child.stdin.on('error', () => {});
    for (const channel of ['stdout', 'stderr'] as const)
      child[channel].on('data', (bytes) => this.read(bytes, channel));
  }

  /** Without a listener the process is idle, and does not keep this thread running. */
  listen(listener: EngineListener | undefined): void {
    const { child } = this;
    this.listener = listener;
    for (const handle of [child, child.stdin as Socket, child.stdout as Socket, child.stderr as Socket]) {
      if (listener) handle.ref();
      else handle.unref();
    }
  }

  send(line: string, isLast: boolean): void {
    if (isLast) this.child.stdin.end(line);
    else this.child.stdin.write(line);
  }

  kill(): void {
    if (this.isAlive && this.child.pid !== undefined) killTree(this.child.pid);
    this.isAlive = false;
    this.closePipes();
  }

  private closePipes(): void {
    for (const pipe of this.child.stdio) pipe?.destroy();
  }

  private read(bytes: Buffer, channel: Channel): void {
    const reader = this.readers[channel];
    const lines = reader.take(bytes);
    if (Math.max(reader.unfinished.length, lines[0]?.length ?? 0) <= LIMITS.processLineLength) {
      this.listener?.onOutput(lines, channel, bytes.length);
      return;
    }
    const fault = `the process printed a line of more than ${LIMITS.processLineLength} characters, which is the limit`;
    this.listener?.onFault(new InputError(`${fault}. End each message with a newline, or send less in it.`));
    this.kill();
  }
}
