import { availableParallelism } from 'node:os';
import type { Game } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { unpackResults } from '../../match/packing.ts';
import { lineUp } from '../../match/play-match.ts';
import { errorResults } from '../../match/results.ts';
import { TraceBuilder } from '../../match/trace.ts';
import type { PlannedMatch } from '../../run/plan.ts';
import { checkVariables } from '../../secrets/variables.ts';
import { type Job, type JobResult, type JobRunner, setupOf, type Timing } from '../job.ts';
import { Host } from './host.ts';
import type { JobUpdate, PackedJobResult } from './task.ts';

const DEFAULT_WORKER_MEGABYTES = 2048;
const LEAST_WORKER_MEGABYTES = 64;
const MOST_WORKER_MEGABYTES = 1_000_000;

function checkCount(flag: string, count: number, least: number, most: number): void {
  if (Number.isInteger(count) && count >= least && count <= most) return;
  throw new InputError(`${flag}: it must be a whole number from ${least} to ${most}, but is ${count}.`);
}

function unpacked({ packed, timings }: PackedJobResult): JobResult {
  return { results: packed.map((bytes) => unpackResults(bytes)), timings };
}

/** Plays jobs on this machine, in a child process, so that no match can take the run down with it. */
export class Pool implements JobRunner {
  private host?: Host;
  /** The end of the line of jobs that wait to be played alone. */
  private retries: Promise<unknown> = Promise.resolve();

  /**
   * @param game Without it, no match is lent spare threads.
   * @param cwd The working folder of its workers, if that is not this process's.
   */
  constructor(
    readonly concurrency: number = Math.min(availableParallelism(), LIMITS.workers),
    private readonly megabytes: number = DEFAULT_WORKER_MEGABYTES,
    private readonly game?: Game,
    private readonly cwd?: string,
  ) {
    checkCount('--workers', concurrency, 1, LIMITS.workers);
    checkCount('--worker-memory', megabytes, LEAST_WORKER_MEGABYTES, MOST_WORKER_MEGABYTES);
  }

  /** Has some threads load a job's game, while the caller does other things. A failure shows again in `play`. */
  warmUp(job: Job, threads: number): void {
    checkVariables(job.experiment.game.variables);
    for (let thread = 0; thread < Math.min(threads, this.concurrency); thread++) {
      const loading = this.liveHost().play({ ...job, matches: [] }, new AbortController().signal);
      loading.catch(() => {});
    }
  }

  usableThreads({ experiment, matches: [match] }: Job): number {
    if (!this.game?.usableThreads) return 1;
    const { players, ...setup } = setupOf(experiment, this.game, match);
    return this.game.usableThreads({ ...setup, ...lineUp(players) });
  }

  async play(job: Job, signal: AbortSignal, onHeld?: (timings: Timing[]) => void): Promise<JobResult> {
    const builders = new Map<number, TraceBuilder>();
    const tell = (note: JobUpdate): unknown => {
      if (note.type === 'held') return onHeld?.(note.timings);
      // A match that is played again, after its thread was lost, begins anew.
      if (note.type === 'start' || !builders.has(note.id)) {
        builders.set(note.id, new TraceBuilder(note.type === 'start' ? note.seats : 0));
      }
      return builders.get(note.id)?.add(note);
    };
    const played = await this.liveHost().play(job, signal, tell);
    const result = 'packed' in played ? unpacked(played) : await this.inTurn(() => this.playAlone(job, signal, tell));
    if (job.mode === 'record') return result;
    return { ...result, traces: job.matches.map(({ id }) => (builders.get(id) as TraceBuilder).build()) };
  }

  async close(): Promise<void> {
    await Promise.all([this.host?.close(), this.retries]);
  }

  private liveHost(): Host {
    if (!this.host?.isAlive) this.host = new Host({ threads: this.concurrency, megabytes: this.megabytes }, this.cwd);
    return this.host;
  }

  private inTurn(work: () => Promise<JobResult>): Promise<JobResult> {
    const turn = this.retries.then(work);
    this.retries = turn.catch(() => {});
    return turn;
  }

  /** After a death every match in flight is a suspect. One is blamed only if it also kills a process that played no other. */
  private async playAlone(job: Job, signal: AbortSignal, tell: (note: JobUpdate) => void): Promise<JobResult> {
    const total: JobResult = { results: [], timings: [] };
    const left = [...job.matches];
    while (left.length > 0) {
      const host = new Host({ threads: 1, megabytes: this.megabytes }, this.cwd);
      try {
        for (let isFirst = true; left.length > 0; isFirst = false) {
          const played = await host.play({ ...job, matches: [left[0]], threads: 1 }, signal, tell);
          if ('fault' in played) {
            if (isFirst) tell({ id: left[0].id, type: 'failed', fault: played.fault });
            if (isFirst) total.results.push(errorResults(left.shift() as PlannedMatch, played.fault));
            break;
          }
          total.results.push(...unpacked(played).results);
          left.shift();
        }
      } finally {
        await host.close();
      }
    }
    return total;
  }
}
