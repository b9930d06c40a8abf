import { storedTableOf } from '../../batch/store/layout.ts';
import { readChunks } from '../../batch/store/read-chunk.ts';
import { sqlName } from '../../batch/store/sql-text.ts';
import type { PlayedGame } from '../findings/played-games.ts';
import type { Scope } from '../scope/scope.ts';
import type { Window } from '../scope/windows.ts';

const MOST_PERIODS = 24;
const MOST_TURNS = 512;

/** The turns on which content arrives, in stretches within which a lead means about the same. Early ones are shorter. */
export class Periods {
  readonly turns: number[];
  readonly count: number;
  /** By turn, the position of the last of `turns` that is not after it, or -1. */
  private readonly positions: Int32Array;
  private readonly starts: number[];
  private readonly byPosition: number[];

  constructor(arrivals: readonly number[]) {
    const stride = Math.ceil(arrivals.length / MOST_TURNS);
    this.turns = arrivals.toSorted((a, b) => a - b).filter((_, at) => at % stride === 0);
    const { length } = this.turns;
    this.count = Math.min(length, MOST_PERIODS);
    this.starts = Array.from(
      { length: this.count + 1 },
      (_, period) => period + Math.round((length - this.count) * (period / this.count) ** 2),
    );
    this.byPosition = this.turns.map((_, position) => this.starts.findLastIndex((start) => start <= position));
    this.positions = new Int32Array((this.turns.at(-1) ?? 0) + 1).fill(-1);
    for (const [position, turn] of this.turns.entries()) this.positions.fill(position, turn, this.turns[position + 1]);
  }

  positionOf(turn: number): number {
    return this.positions[Math.min(turn, this.positions.length - 1)];
  }

  periodOf(turn: number): number {
    return this.byPosition[this.positionOf(turn)];
  }

  /** One of a period's turns. Games take turns at each. */
  turnIn(period: number, game: number): number {
    const first = this.starts[period];
    return this.turns[first + (game % (this.starts[period + 1] - first))];
  }
}

export interface Standings {
  /** The first turn that a game stored. */
  firstTurn(game: PlayedGame): number;
  /** A side's standing as a turn began, less that of its best rival. It is NaN if the side had stopped playing. */
  leadBefore(game: PlayedGame, side: number, turn: number): number;
}

/** How the seats of some games stood before each turn on which content arrives. Without a metric, all stand alike. */
export async function readStandings(
  { store, batch, queries }: Scope,
  window: Window,
  games: readonly PlayedGame[],
  periods: Periods,
  metric?: string,
): Promise<Standings> {
  const [{ seats }, slots] = [queries.shape, periods.turns.length];
  const places = new Map(games.map(({ id }, place) => [id, place * seats]));
  const [first, last] = [new Int32Array(games.length * seats).fill(2 ** 31 - 1), new Int32Array(games.length * seats)];
  const values = new Float32Array(games.length * seats * slots);
  const turnsOfValues = new Int32Array(values.length).fill(-1);
  const result = await store.connection.run(`
    SELECT match_id, turn, seat, coalesce(${metric === undefined ? '0' : sqlName(metric)}::DOUBLE, 'nan')
    FROM ${storedTableOf(batch.id, 'turn_rows')} WHERE ${window.ids}`);
  let [match, place] = [-1, -1];
  for (const [id, turn, seat, value] of readChunks(result) as Iterable<ArrayLike<number>[]>) {
    for (let at = 0; at < id.length; at++) {
      if (id[at] !== match) [match, place] = [id[at], places.get(id[at]) ?? -1];
      if (place < 0) continue;
      const own = place + seat[at];
      first[place] = Math.min(first[place], turn[at]);
      last[own] = Math.max(last[own], turn[at]);
      const slot = periods.positionOf(turn[at]) + 1;
      if (slot === slots || !Number.isFinite(value[at]) || turn[at] < turnsOfValues[own * slots + slot]) continue;
      values[own * slots + slot] = value[at];
      turnsOfValues[own * slots + slot] = turn[at];
    }
  }
  for (let at = 0; at < values.length; at++) if (turnsOfValues[at] < 0 && at % slots > 0) values[at] = values[at - 1];

  // A seat's last stored turn tells when it stopped playing, to within the turns that are skipped.
  const skipped = batch.experiment.recordEvery ?? 1;
  return {
    firstTurn: ({ id }) => first[places.get(id) as number],
    leadBefore({ id, teams }, side, turn) {
      const [start, slot] = [places.get(id) as number, periods.positionOf(turn)];
      let [own, best] = [Number.NaN, -Infinity];
      for (let team = 0; team < teams.length; team++) {
        let [total, playing] = [0, 0];
        for (const seat of teams[team]) {
          if (last[start + seat] + skipped < turn) continue;
          total += values[(start + seat) * slots + slot];
          playing++;
        }
        if (team === side) own = total / playing;
        else if (playing > 0) best = Math.max(best, total / playing);
      }
      return best === -Infinity ? own : own - best;
    },
  };
}
