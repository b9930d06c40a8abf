import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDashboard } from '../../analysis/dashboard/dashboard.ts';
import { histogramOf } from '../../analysis/dashboard/histogram.ts';
import { thinEvents } from '../../analysis/dashboard/match-details.ts';
import { judgeBatch } from '../../analysis/judge-batch.ts';
import { queryBatch } from '../../app/sql.ts';
import { findBatch } from '../../batch/store/batches.ts';
import { StoreFile } from '../../batch/store/store-file.ts';
import { runBrawl } from '../support/brawl.ts';
import { withWrittenGames } from '../support/written-games.ts';

const dashboardOf = (result) =>
  new StoreFile(result.db).read(async (store) => readDashboard(store, await findBatch(store), result));

test("the dashboard's data agrees with the stored games", async () => {
  const result = await runBrawl({ seeds: 20, turn_limit: 16, standing: 'health' }, { report: false });
  const { db, games } = result;
  const sql = async (query) => (await queryBatch(query, { db })).rows;
  const { variants } = await dashboardOf(result);
  const [{ lengths, timelines, wins, heatMaps }] = variants;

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

const writtenDashboard = (games, keys = {}) =>
  withWrittenGames(games, keys, async (store, batch) =>
    readDashboard(store, batch, await judgeBatch(store, batch, { judging: batch.experiment, commandFor: () => '' })),
  );

test('capped games are not losses, unless the limit is a rule', async () => {
  const games = Array.from({ length: 50 }, (_, index) => ({
    turns: { 9: [{ gold: index }, {}] },
    events: [{ turn: 1, seat: 0, kind: 'built', name: 'mill' }],
    ...(index < 10 ? { winners: [0] } : { capped: true }),
  }));
  const metrics = { first_won: 'coalesce(winner_seat = 0, false)::INTEGER' };
  const [unknown] = (await writtenDashboard(games, { metrics })).variants;
  expect(unknown.wins[0].shares).toMatchObject([
    { value: 0.2, couldReach: 1 },
    { value: 0, couldReach: 0.8 },
  ]);
  expect(unknown.lengths.bins).toMatchObject([{ count: 50, marked: 40 }]);
  expect(unknown.distributions).toMatchObject([{ markedAs: 'undecided', bins: [{ marked: 40 }, { marked: 0 }] }]);
  const [drawn] = (await writtenDashboard(games, { capped_games: 'draw' })).variants;
  expect(drawn.survival.at(-1)).toMatchObject({ survival: 0, capped: 0 });
  expect(drawn.wins[0].shares.map(({ couldReach }) => couldReach)).toEqual([undefined, undefined]);
});

test('a large batch is counted whole, or sampled from end to end with a note', async () => {
  const games = Array.from({ length: 70_000 }, (_, index) => {
    const isLate = index >= 35_000;
    return {
      turns: { [index === 60_000 ? 99 : 9]: [{}, {}] },
      events: [{ turn: isLate ? 5 : 2, seat: 0, kind: 'built', name: 'mill', x: isLate ? 7 : 1, y: 0 }],
      winners: [Number(isLate)],
    };
  });
  const { variants, matches, omissions } = await writtenDashboard(games);
  const [{ wins, heatMaps, reasons }] = variants;
  expect(reasons).toMatchObject([{ count: 70_000, of: 70_000 }]);
  expect(heatMaps).toMatchObject([{ extent: [1, 0, 7, 0], cells: [{ count: 35_000 }, { count: 35_000 }] }]);
  expect([wins[0].shares[0].of, wins[0].shares[0].value]).toEqual([30_000, expect.closeTo(0.5, 1)]);
  expect(omissions).toContainEqual({
    sections: ['outcomes', 'distributions'],
    text: 'Wins and distributions rest on a random sample of 30,000 games.',
  });
  expect(matches.lines.filter(({ id }) => id >= 35_000).length / matches.lines.length).toBeCloseTo(0.5, 1);
  expect(matches.lines.some(({ turns }) => turns === 99)).toBe(true);
});

test('a thinned tactics campaign has every metric as it stood at the end of each battle', async () => {
  const result = await runBrawl({ game: 'tactics', players: ['veteran'], seeds: [2] }, { report: false });
  const [{ turns, isThinned, metrics }] = Object.values((await dashboardOf(result)).details);
  const { rows } = await queryBatch('SELECT turn, victory, battles_lost FROM stages ORDER BY turn', { db: result.db });
  const valueAt = (metric, turn) => metrics.find(({ name }) => name === metric).seats[0][turns.indexOf(turn)];
  expect([isThinned, rows.length]).toEqual([true, 12]);
  expect(rows.map(([turn]) => [turn, valueAt('victory', turn), valueAt('battles_lost', turn)])).toEqual(rows);
});

test('a long match keeps its rare events, their turns, its ending, and seats that take turns', async () => {
  const all = Array.from({ length: 1000 }, (_, index) => index + 1);
  const turns = Object.fromEntries(
    all.map((turn) => [turn, turn % 2 ? [{ gold: turn }, null] : [null, { gold: turn }]]),
  );
  const events = all.flatMap((turn) => [
    ...['mill', 'farm'].map((name) => ({ turn, seat: 0, kind: 'built', name })),
    ...(turn === 333 ? [{ turn, seat: 0, kind: 'built', name: 'wonder' }] : []),
    ...(turn === 777 ? [{ turn, kind: 'revolt' }] : []),
  ]);
  const { 0: detail } = (await writtenDashboard([{ turns, events }], { turn_limit: 1000 })).details;
  expect([detail.events.length, detail.eventCount]).toEqual([500, 2002]);
  expect(detail.events.slice(-50)).toMatchObject(events.slice(-50));
  expect(detail.events.filter(({ name }) => !['mill', 'farm'].includes(name))).toMatchObject([
    { turn: 333 },
    { turn: 777 },
  ]);
  expect(detail.turns).toEqual(expect.arrayContaining([1, 333, 777, 999, 1000]));
  for (const values of detail.metrics[0].seats) expect(values.filter(Boolean).length).toBeGreaterThan(70);
});

test('thinned events stay in order and in bounds, with every stage end and one of each kind', () => {
  const kinds = fc.array(fc.constantFrom('a', 'a', 'a', 'a', 'a', 'b', 'b', 'c', 'stage'), {
    maxLength: 400,
    size: 'max',
  });
  fc.assert(
    fc.property(kinds, fc.integer({ min: 30, max: 200 }), (all, most) => {
      const events = all.map((kind, turn) => ({ turn, kind }));
      const kept = thinEvents(events, most);
      const isStage = ({ kind }) => kind === 'stage';
      expect(kept).toEqual(events.filter((event) => kept.includes(event)));
      expect(kept.filter(isStage)).toEqual(events.filter(isStage));
      expect(kept.filter((event) => !isStage(event)).length).toBeLessThanOrEqual(most);
      expect(new Set(kept.map(({ kind }) => kind))).toEqual(new Set(all));
      expect(kept.at(-1)).toBe(events.at(-1));
    }),
  );
});

test('of many variants, every seed that the page names has charts, and the one that fails is charted', async () => {
  const games = Array.from({ length: 18 * 30 }, (_, index) => ({
    variant: `v${Math.floor(index / 30)}`,
    seed: (index % 30) + 1,
    turns: { [(index % 30) + 1]: [{ gold: Math.floor(index / 30) }, { gold: 0 }] },
  }));
  const early = [0, 5, 10, 15].map((turn) => ({ where: `turns > ${turn}`, share: `turns > ${turn + 5}`, at_least: 1 }));
  const gates = [
    ...early.map((gate, index) => ({ ...gate, name: `late ${index}`, blocking: false })),
    { name: 'poor', mean: 'highest.gold', at_most: 16 },
  ];
  const { result, links, details, variants, omissions } = await writtenDashboard(games, { gates });
  expect(new Set(links.map(({ match }) => match)).size).toBeGreaterThan(300);
  const linked = links.filter(({ gate, match }) => gate && match in details);
  expect(linked.length).toBe(result.gates.flatMap(({ seeds }) => seeds.slice(0, 5)).length);
  expect(linked.length).toBe(18 * 4 * 5 + 5);
  expect(variants.map(({ name }) => name).slice(-2)).toEqual(['v14', 'v17']);
  expect(omissions[0]).toMatchObject({
    sections: expect.arrayContaining(['outcomes', 'turns']),
    text: expect.stringContaining('Left out: v15 and v16.'),
  });
});

test('the matches behind a change, and behind a gate that capped games leave open, are all counted', async () => {
  const games = ['old', 'new'].flatMap((variant) =>
    Array.from({ length: 100 }, (_, index) => ({
      variant,
      seed: index + 1,
      turns: { 9: [{ gold: variant === 'new' && index < 60 ? 9 : 1 }, { gold: 0 }] },
      ...(index % 2 === 0 ? { winners: [0] } : { capped: true }),
    })),
  );
  const gates = [
    { name: 'no richer', mean: 'highest.gold', versus: 'old', at_most: 1 },
    { name: 'fair', share: 'winner_seat = 0', variant: 'old', at_most: 0.7 },
  ];
  const { matches } = await writtenDashboard(games, { gates });
  expect(matches.behind).toEqual([
    { gate: 'no richer', count: 60 },
    { gate: 'fair', count: 50 },
  ]);
  expect(
    matches.lines.filter(({ behind }) => behind.includes('fair')).every(({ outcome }) => outcome === 'unknown'),
  ).toBe(true);
});

test('of very many players, those furthest from the mean keep their wins', async () => {
  const games = Array.from({ length: 420 }, (_, index) => ({
    turns: { 9: [{}, {}] },
    players: [index < 400 ? `p${index >> 1}` : 'z', 'house'].map((ai) => ({ ai, options: {} })),
    winners: [index < 400 ? index % 2 : 0],
  }));
  const [, { by, omitted, shares }] = (await writtenDashboard(games)).variants[0].wins;
  expect([by, omitted, shares.at(-1).name]).toEqual(['player', 2, 'z']);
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
