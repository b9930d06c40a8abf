import { LIMITS } from '../batch/experiment/limits.ts';
import { poolOf, poolsOf } from '../batch/experiment/strata.ts';
import { isPooled } from '../batch/experiment/study.ts';
import { readChunks } from '../batch/store/read-chunk.ts';
import { sqlText } from '../batch/store/sql-text.ts';
import { tableOf } from '../batch/store/tables.ts';
import type { Scope } from './scope/scope.ts';
import type { Window } from './scope/windows.ts';
import { sum } from './statistics/intervals.ts';
import { lastSharedSeed } from './studies/pool.ts';

/** A window's own rows are sorted and grouped, and the rows that lie between them pass through DuckDB's cache. */
const WINDOW = {
  held: { matches: 5_000, turnRows: 500_000 },
  spanned: { matches: 200_000, turnRows: 4_000_000 },
};

/** A variant's matches in a random order of their seeds, as far as they were drawn. */
interface Draw {
  games: number;
  ids: number[];
  /** For each id, a number that only the matches of its seed share. */
  lots: number[];
}

/**
 * A simple random sample of each variant's seeds, which is the same whenever it is drawn. Variants get the same seeds,
 * so that their games pair up. Pooled matchups each get their own, so that the pool rests on as many as it can.
 */
export class SeedSample {
  private constructor(
    private readonly draws: ReadonlyMap<string, Draw>,
    /** The draws behind each name under which results are given. */
    private readonly pools: ReadonlyMap<string, Draw[]>,
    private readonly turnRowsPerMatch: number,
  ) {}

  /**
   * @param most The most games that will be asked of a variant, or of the pool.
   * @param only The variants or pools to draw from, if not all.
   */
  static async draw({ store, batch, queries }: Scope, most: number, only?: readonly string[]): Promise<SeedSample> {
    const { experiment } = batch;
    const isPool = isPooled(experiment);
    const wanted = only ?? poolsOf(experiment);
    const names = experiment.variants
      .map(({ name }) => name)
      .filter((name) => wanted.includes(poolOf(experiment, name)));
    const lastSeed = isPool ? lastSharedSeed(experiment, [...experiment.variants.keys()]) : Infinity;
    const lot = `(hash(${isPool ? 'seed, variant' : 'seed'}) >> 33)::BIGINT`;
    const each = Math.ceil((most * wanted.length) / names.length);
    const list = `[${names.map(sqlText).join(', ')}]`;
    const result = await store.connection.run(`
      SELECT place, games, turns, (key >> 32)::INTEGER, (key & ${2 ** 32 - 1})::INTEGER FROM (
        SELECT list_position(${list}, variant) - 1 AS place, count(*)::INTEGER AS games, avg(turns + 1) AS turns,
          unnest(min((${lot} << 32) | match_id, ${each + LIMITS.seats})) AS key
        FROM ${tableOf(batch.id, 'matches')}
        WHERE variant IN ${list} ${lastSeed === Infinity ? '' : `AND seed <= ${lastSeed}`} GROUP BY variant
      ) ORDER BY place, key`);
    const draws = new Map<string, Draw>();
    let longest = 1;
    for (const [place, games, turns, lots, ids] of readChunks(result) as Iterable<Int32Array[]>) {
      for (let at = 0; at < place.length; at++) {
        const draw = draws.get(names[place[at]]) ?? { games: games[at], ids: [], lots: [] };
        if (draw.ids.length === 0) draws.set(names[place[at]], draw);
        draw.ids.push(ids[at]);
        draw.lots.push(lots[at]);
        longest = Math.max(longest, turns[at]);
      }
    }
    const pools = new Map(wanted.map((pool): [string, Draw[]] => [pool, []]));
    for (const [name, draw] of draws) pools.get(poolOf(experiment, name))?.push(draw);
    return new SeedSample(draws, pools, longest * queries.shape.seats);
  }

  /** The variants that have games, or else their pools. */
  get variants(): string[] {
    return [...this.pools.keys()].filter((pool) => this.drawsOf(pool).length > 0);
  }

  /** How many games a variant has in all. */
  gamesOf(variant: string): number {
    return sum(this.drawsOf(variant).map(({ games }) => games));
  }

  /** The matches of as many of a variant's seeds as make up `most` games. A smaller sample is part of a larger one. */
  idsOf(variant: string, most: number): number[] {
    const draws = this.drawsOf(variant);
    return draws.flatMap(({ ids, lots }) => {
      let end = Math.ceil(most / draws.length);
      while (end < ids.length && lots[end] === lots[end - 1]) end++;
      return ids.slice(0, end);
    });
  }

  /** Those of every variant. */
  ids(mostOfEach: number): number[] {
    return this.variants.flatMap((variant) => this.idsOf(variant, mostOfEach));
  }

  /** Windows that hold these matches, in planned order. */
  windowsOf(ids: Iterable<number>): Window[] {
    const [held, spanned] = [WINDOW.held, WINDOW.spanned].map(({ matches, turnRows }) =>
      Math.min(matches, turnRows / this.turnRowsPerMatch),
    );
    const runs: number[][] = [];
    for (const id of Int32Array.from(new Set(ids)).sort()) {
      const run = runs.at(-1);
      if (run && run.length < held && id - run[0] < spanned) run.push(id);
      else runs.push([id]);
    }
    return runs.map((run) => {
      const [first, last] = [run[0], run[run.length - 1]];
      const among = last - first < run.length ? '' : ` AND match_id IN (SELECT unnest('[${run}]'::INTEGER[]))`;
      const condition = `match_id BETWEEN ${first} AND ${last}${among}`;
      return { seeds: condition, ids: condition };
    });
  }

  private drawsOf(variant: string): Draw[] {
    const draw = this.draws.get(variant);
    return this.pools.get(variant) ?? (draw ? [draw] : []);
  }
}
