import { Random } from '../../sim/core/random.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import type { OwnPlayer } from './turn-rules.ts';

const MOST_ACTIONS_SHOWN = 12;

/** Begins what a message says of search, which is no part of its cause. */
export const IN_SEARCH = 'This happened in search';

/** The rules threw on a line of play that search only tried. */
export class SearchError extends Error {
  constructor(
    cause: unknown,
    /** A sentence that says where. */
    readonly circumstances: string,
  ) {
    super(`${cause instanceof Error ? cause.message : cause} ${circumstances}`, { cause });
  }
}

/** A match's latest actions, for an error to list. */
export class ActionHistory {
  private readonly latest: unknown[] = [];
  private count = 0;

  add(action: unknown): void {
    this.latest[this.count++ % MOST_ACTIONS_SHOWN] = action;
  }

  toString(): string {
    const oldest = this.count % MOST_ACTIONS_SHOWN;
    const shown = [...this.latest.slice(oldest), ...this.latest.slice(0, oldest)].map(showValue).join(', ');
    return this.count > MOST_ACTIONS_SHOWN
      ? `${this.count - MOST_ACTIONS_SHOWN} earlier actions, then ${shown}`
      : shown;
  }
}

/** The actions that lead from the real state to each of a search's samples. */
class TriedLines {
  latest: unknown[] = [];
  private readonly lines = new Map<unknown, unknown[]>();

  copy(target: unknown, source: unknown): void {
    this.latest = [...(this.lines.get(source) ?? [])];
    this.lines.set(target, this.latest);
  }

  play(sample: unknown, action: unknown): void {
    this.latest = this.lines.get(sample) ?? [];
    this.latest.push(action);
  }
}

/**
 * A searching player whose errors say that they came from search, and by which actions. Noting those would slow every
 * search, so only one that has thrown is repeated, from the same stream, to note them.
 * @param seatPlayer Gives the player. With `tried`, it notes its samples there.
 */
export function explainingErrors<State, Move>(
  seatPlayer: (tried?: TriedLines) => OwnPlayer<State, Move>,
  played: ActionHistory,
): OwnPlayer<State, Move> {
  const player = seatPlayer();
  const start = new Random(0, 'search');
  return (state, actions, context) => {
    start.copyFrom(context.rng);
    try {
      return player(state, actions, context);
    } catch (error) {
      const tried = new TriedLines();
      const sample = new ActionHistory();
      try {
        seatPlayer(tried)(state, actions, { ...context, rng: start });
      } catch {
        for (const action of tried.latest) sample.add(action);
      }
      const when = String(played) ? `After the match's ${played}` : "At the match's start";
      const what = String(sample) ? `tried ${sample}` : 'began to search';
      throw new SearchError(error, `${IN_SEARCH}, not in the match itself. ${when}, seat ${context.seat} ${what}.`);
    }
  };
}
