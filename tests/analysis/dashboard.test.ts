import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDashboard } from '../../analysis/dashboard/dashboard.ts';
import { histogramOf } from '../../analysis/dashboard/histogram.ts';
import { queryBatch } from '../../app/sql.ts';
import { findBatch } from '../../batch/store/batches.ts';
import { StoreFile } from '../../batch/store/store-file.ts';
import { runBrawl } from '../support/brawl.ts';

const dashboardOf = (result) =>
  new StoreFile(result.db).read(async (store) => readDashboard(store, await findBatch(store), result));

test("the dashboard's data agrees with the stored games", async () => {
  const result = await runBrawl({ seeds: 20, turn_limit: 16, standing: 'health' }, { report: false });
  const { db, games } = result;
  const sql = async (query) => (await queryBatch(query, { db })).rows;
  const { variants } = await dashboardOf(result);
  const [{ lengths, timelines, wins, picks, heatMaps }] = variants;

  expect(games.capped).toBeGreaterThan(0);
  expect(lengths.bins.reduce((total, { marked }) => total + marked, 0)).toBe(games.capped);
  expect(wins[0].shares.map(({ count }) => [count])).toEqual(
    await sql('SELECT count(*) FILTER (won) FROM players GROUP BY seat ORDER BY seat'),
  );

  const [health] = timelines.metrics;
  expect(
    timelines.turns.map((turn, at) => [
      turn,
      timelines.running[at],
      health.bySeat[1].median[at],
      health.bySeat[1].low[at],
    ]),
  ).toEqual(
    await sql(
      'SELECT turn, count(*), median(health), quantile_cont(health, 0.25) FROM turns WHERE seat = 1 GROUP BY turn ORDER BY turn',
    ),
  );
  const [[winners]] = await sql(
    'SELECT median(t.health) FROM turns t JOIN games USING (match_id) WHERE turn = 6 AND seat = winner_seat',
  );
  expect(health.byOutcome[0].median[5]).toBe(winners);

  const [[axes]] = await sql("SELECT count(DISTINCT (match_id, seat)) FROM events WHERE name = 'axe'");
  expect(picks[0].names.find(({ name }) => name === 'axe')).toMatchObject({ count: axes, of: 40 });
  expect(heatMaps[0].cells.map(({ x, y, count }) => [x, y, count])).toEqual(
    await sql("SELECT x, y, count(*) FROM events WHERE place = 'hill' GROUP BY ALL ORDER BY y, x"),
  );
});

test('of the rotations of a seed, only those that fail a gate are behind it', async () => {
  const players = [{ ai: 'a', faction: 'necromancers' }, 'b'];
  const gates = [{ name: 'first seat wins', share: 'winner_seat = 0', at_least: 0.99 }];
  const { matches } = await dashboardOf(await runBrawl({ players, rotate_seats: true, gates }, { report: false }));
  const losses = matches.lines.filter(({ winners }) => winners[0] !== 0);
  expect(losses.length).toBeGreaterThan(0);
  expect(matches.lines.filter(({ behind }) => behind.length > 0)).toEqual(losses);
});

test('a histogram holds every value, in few bins', () => {
  const values = fc.array(fc.oneof(fc.integer(), fc.double({ min: -1e12, max: 1e12, noNaN: true })), { minLength: 1 });
  fc.assert(
    fc.property(values, (all) => {
      const { bins } = histogramOf(all.map((value) => ({ value, count: 1, marked: false })));
      expect(bins.reduce((total, { count }) => total + count, 0)).toBe(all.length);
      expect(bins.length).toBeLessThanOrEqual(34);
      expect(bins.every(({ from, to }) => Number.isFinite(from) && to > from)).toBe(true);
    }),
  );
});
