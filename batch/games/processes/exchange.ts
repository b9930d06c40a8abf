import type { Outcome } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { showValue } from '../../../sim/core/schema-issues.ts';
import { messageOf } from '../../run/run-error.ts';
import type { Channel, Conversation } from './conversation.ts';
import type { Engine, EngineListener, Exit } from './engine.ts';

/** How long a process may take to exit after "end". Then it is ended, and its result stands. */
const LINGER_MS = 2000;
const LONGEST_TIMER_MS = 0x7fff_ffff;

/** A match that a process failed to play, with the end of its log. */
export class ProcessFault extends InputError {
  constructor(
    message: string,
    readonly log: string,
    readonly kind: 'hang' | 'crash' | 'quiet-exit' = 'crash',
  ) {
    super(message);
  }
}

export interface Terms {
  request: string;
  /** Whether the process stays for another match. */
  reuse: boolean;
  /** In seconds. */
  timeout?: number;
}

function explainExit(
  { code, signal }: Exit,
  { outcome, progress, hasProtocol }: Conversation,
  halfLine: string,
): string {
  const how = signal ? `was killed by ${signal}` : `exited with code ${code}`;
  if (!hasProtocol) return `the process ${how}. See its log.`;
  if (outcome) return `the process ${how} after it sent "end". Make it exit with code 0.`;
  const cut = halfLine ? `, in the middle of the line ${showValue(halfLine)}` : '';
  const fix = code === 0 ? 'Finish each match with a line such as {"type":"end","winners":[0]}.' : 'See its log.';
  return `the process ${how} ${progress}${cut}, and never sent "end". ${fix}`;
}

/** One match, from the request to its outcome. After any fault the process is ended, with its children. */
export class Exchange implements EngineListener {
  private readonly outcome: Promise<Outcome>;
  private resolve!: (outcome: Outcome) => void;
  private reject!: (fault: ProcessFault) => void;
  private timer?: NodeJS.Timeout;
  private isOver = false;

  constructor(
    private readonly engine: Engine,
    private readonly conversation: Conversation,
    private readonly terms: Terms,
  ) {
    this.outcome = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
  }

  play(): Promise<Outcome> {
    const { request, reuse, timeout } = this.terms;
    this.engine.listen(this);
    this.engine.send(request, !reuse);
    if (timeout) this.timer = setTimeout(() => this.onTimeout(), Math.min(timeout * 1000, LONGEST_TIMER_MS));
    return this.outcome;
  }

  onOutput(lines: string[], channel: Channel, bytes: number): void {
    const { conversation } = this;
    const hadEnded = conversation.outcome !== undefined;
    try {
      conversation.hear(lines, channel, bytes);
    } catch (error) {
      this.onFault(error);
      return;
    }
    if (conversation.outcome && !hadEnded) this.onEnd(conversation.outcome);
  }

  onExit(exit: Exit): void {
    const { conversation, engine } = this;
    const halfLine = engine.readers.stdout.flush();
    try {
      conversation.hear([engine.readers.stderr.flush()], 'stderr', 0);
      conversation.hear([halfLine], 'stdout', 0);
    } catch (error) {
      // A crash that cut a line short is the better thing to report.
      if (exit.code === 0 || !halfLine) this.onFault(error);
    }
    if (exit.code === 0 && (conversation.outcome || !conversation.hasProtocol))
      this.succeed(conversation.outcome ?? {});
    else {
      const isQuiet = exit.code === 0 && !conversation.hasMessages;
      this.fail(explainExit(exit, conversation, halfLine), isQuiet ? 'quiet-exit' : 'crash');
    }
  }

  onFault(fault: unknown): void {
    this.fail(messageOf(fault));
  }

  private onEnd(outcome: Outcome): void {
    const { reuse, timeout = Infinity } = this.terms;
    clearTimeout(this.timer);
    // What it wrote to stderr before "end" is in another pipe, which the next round of the event loop reads.
    if (reuse) setImmediate(() => setImmediate(() => this.succeed(outcome)));
    else this.timer = setTimeout(() => this.succeed(outcome), Math.min(LINGER_MS, (timeout * 1000) / 4));
  }

  private onTimeout(): void {
    const { conversation, engine, terms } = this;
    for (const reader of Object.values(engine.readers)) conversation.keep(reader.flush());
    this.fail(
      `the process was still running after ${terms.timeout} s, ${conversation.progress}, and was ended. Look for an endless loop, see that it ends and flushes each line, or raise match_timeout.`,
      'hang',
    );
  }

  private succeed(outcome: Outcome): void {
    if (this.close(this.terms.reuse)) this.resolve(outcome);
  }

  private fail(message: string, kind?: ProcessFault['kind']): void {
    if (this.close(false)) this.reject(new ProcessFault(message, this.conversation.log, kind));
  }

  /** False if the match was over already. */
  private close(keepProcess: boolean): boolean {
    if (this.isOver) return false;
    this.isOver = true;
    clearTimeout(this.timer);
    this.engine.listen(undefined);
    if (!keepProcess) this.engine.kill();
    return true;
  }
}
