// A match can leave timers and promises behind, which run during other matches. Node's async hooks tell whose they are.
import { AsyncResource, createHook, executionAsyncResource } from 'node:async_hooks';
import { setImmediate as nextLoop, setTimeout as sleep } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import { exitFault, faultOf, inCircumstances, type MatchFault } from '../../match/fault.ts';
import { FINISHED, INTERRUPTED, type MatchMessage, SETTLED, type Task } from './task.ts';

/** How long a job's results are held for what its matches left behind. */
const MOST_HELD_SECONDS = 5;
/** Less for a timer that keeps no program alive, since HTTP clients leave one of some seconds on each connection. */
const MOST_HELD_UNREF_MS = 2000;
const POLL_MS = 50;
const LEAST_TIMERS_PRUNED = 1000;
/** Matches often share one of these, as the way to an engine, so its callbacks count as the playing match's. */
const CONNECTIONS = new Set(['PIPEWRAP', 'TCPWRAP', 'TLSWRAP', 'UDPWRAP', 'PROCESSWRAP', 'MESSAGEPORT', 'WORKER']);

const OWNER = Symbol('owner');

/** A match, as the owner of the callbacks that it starts. */
interface Owner {
  callbacks: Callbacks;
  position: number;
  /** Set when its results were released before one of its timers had fired. */
  isOverdue?: boolean;
}

interface Resource {
  [OWNER]?: Owner;
}

/** A Timeout or an Immediate. Node has no public way to ask whether one is still to fire. */
interface Timer extends Resource {
  _destroyed: boolean;
  _idleTimeout?: number;
  _repeat?: number | null;
  hasRef(): boolean;
}

/** The match in progress on this thread, and the task that the thread is on. */
let current: Owner | undefined;
let running: Task | undefined;

const ownerNow = (): Owner | undefined => (executionAsyncResource() as Resource)[OWNER];

/** The callbacks that the matches of one task start. */
export class Callbacks {
  isReleased = false;
  private timers: Timer[] = [];
  private pruneAt = LEAST_TIMERS_PRUNED;

  /** @param printed Gives the end of what the match in progress has printed. */
  constructor(
    readonly task: Task,
    readonly printed: () => string,
  ) {
    running = task;
  }

  /** Plays the match at this position, so that all that it starts is known as its own. */
  async own<Result>(position: number, play: () => Promise<Result>): Promise<Result> {
    const scope: AsyncResource & Resource = new AsyncResource('match');
    scope[OWNER] = current = { callbacks: this, position };
    Atomics.store(this.task.playing, 0, position);
    try {
      return await scope.runInAsyncScope(play);
    } finally {
      current = undefined;
      if (this.timers.length > 0) lateCallbacks.enable();
    }
  }

  add(timer: Timer): void {
    if (this.isReleased || this.timers.push(timer) < this.pruneAt) return;
    this.timers = this.timers.filter(({ _destroyed }) => !_destroyed);
    this.pruneAt = LEAST_TIMERS_PRUNED + 2 * this.timers.length;
  }

  /** Ends the task, and says whether its results must be held until `SETTLED` is posted. */
  async finish(): Promise<boolean> {
    // Node reports a stray rejection only once the event loop turns.
    await nextLoop();
    Atomics.store(this.task.playing, 0, FINISHED);
    running = undefined;
    const isHeld = this.isPending();
    if (isHeld) this.hold();
    else this.release();
    return isHeld;
  }

  private isPending(): boolean {
    const longestWait = (timer: Timer): number =>
      timer.hasRef() ? MOST_HELD_SECONDS * 1000 : timer._repeat ? -1 : MOST_HELD_UNREF_MS;
    const isSoon = (timer: Timer): boolean => !timer._destroyed && (timer._idleTimeout ?? 0) <= longestWait(timer);
    return this.timers.some(isSoon) || process.getActiveResourcesInfo().some((name) => /Req|Connect/.test(name));
  }

  private async hold(): Promise<void> {
    const end = performance.now() + MOST_HELD_SECONDS * 1000;
    // A thread that was busy past the end first runs the timers that fell due meanwhile.
    for (let isLate = false; !isLate && this.isPending(); await sleep(POLL_MS)) isLate = performance.now() > end;
    this.release();
  }

  private release(): void {
    this.isReleased = true;
    for (const { _destroyed, _repeat, [OWNER]: owner } of this.timers) {
      if (owner && !_destroyed && !_repeat) owner.isOverdue = true;
    }
    this.timers = [];
    this.task.port.postMessage(SETTLED);
  }
}

/** Shows the watchdog that an earlier match's code is running. The returned function undoes that. */
function interrupt({ callbacks: { task }, position }: Owner): () => void {
  const cells = running ? [running.playing, task.playing] : [task.playing];
  const before = cells.map((cell) => Atomics.load(cell, 0));
  Atomics.store(cells[0], 0, INTERRUPTED);
  Atomics.store(task.playing, 0, position);
  return () => {
    for (const [index, cell] of cells.entries()) Atomics.store(cell, 0, before[index]);
  };
}

/** The owner of the running callback, if that is a match that has ended and can still be blamed. */
function lateOwner(): Owner | undefined {
  const owner = ownerNow();
  return owner && owner !== current && (!owner.callbacks.isReleased || owner.isOverdue) ? owner : undefined;
}

const undo: ((() => void) | undefined)[] = [];

/** A late callback may never return. This slows every promise, so it is on only once a game has used a timer. */
const lateCallbacks = createHook({
  before() {
    const owner = lateOwner();
    undo.push(owner && !owner.isOverdue ? interrupt(owner) : undefined);
  },
  after: () => undo.pop()?.(),
});

createHook({
  init(_id, type, _trigger, resource: Resource) {
    const owner = ownerNow();
    if (!owner || CONNECTIONS.has(type)) return;
    resource[OWNER] = owner;
    if (type === 'Timeout' || type === 'Immediate') owner.callbacks.add(resource as Timer);
  },
}).enable();

let uncaught: { error: unknown } | undefined;
process.on('uncaughtExceptionMonitor', (error) => {
  uncaught = process.listenerCount('uncaughtException') === 0 ? { error } : undefined;
});

// The thread is left to die, since what else the failed match started would go on, and could spoil the next.
process.on('exit', (code) => {
  const late = lateOwner();
  const owner = late ?? current;
  if (!owner) return;
  const { task, printed } = owner.callbacks;
  const match = task.job.matches[owner.position];
  const { id, seed } = match;
  const cause = uncaught ? faultOf(uncaught.error, late ? '' : printed()) : exitFault(code);
  const told = late ? inCircumstances(cause, 'This happened after the match had ended.') : cause;
  const fault: MatchFault = { ...told, kind: 'fatal' };
  if (late) interrupt(late);
  if (!owner.isOverdue) task.port.postMessage({ id, type: 'failed', fault } satisfies MatchMessage);
  else {
    parentPort?.postMessage({
      overdue: `seed ${seed} failed long after its match had ended, when its result had been taken already: ${cause.message.replace(/\.$/, '')}. Clear a match's timers before it ends, and run the batch again.`,
      late: { match, fault },
    });
  }
});
