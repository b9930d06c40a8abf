import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readDashboard } from '../../analysis/dashboard/dashboard.ts';
import { judgeBatch } from '../../analysis/judge-batch.ts';
import { autoplay } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';
import { judgeWritten, withWrittenGames } from '../support/written-games.ts';

const PLACES = ['woods', 'cave', 'tower'];

/** Stages end on turns 2, 5 and 9. The level is the turn, and `cleared` is the stage's result. */
function campaign(results, more = {}) {
  const ends = [2, 5, 9].slice(0, results.length);
  const row = (turn) => [{ level: turn, cleared: results[ends.indexOf(turn)] ?? null }];
  const events = ends.flatMap((turn, at) => [
    { turn, seat: 0, kind: 'loot' },
    { turn, kind: 'stage', name: PLACES[at], value: results[at] },
  ]);
  const turns = Array.from({ length: ends.at(-1) + 1 }, (_, at) => [at + 1, row(at + 1)]);
  return { turns: Object.fromEntries(turns), events, ...more };
}

const GAMES = [campaign([1, 0, 1]), campaign([1, 0, 0]), campaign([1, 1, 1]), campaign([0, 0])];
const judge = async (gate, keys = {}, games = GAMES) =>
  (await judgeWritten(games, { ...keys, gates: [{ at_least: 0, ...gate }] })).gates;
const values = async (...args) => (await judge(...args)).map(({ group, value }) => [group, value]);
const byPlace = (...numbers) => PLACES.map((place, at) => [place, numbers[at]]);

describe('a gate over stages', () => {
  test("sees each stage's last turn, in the order of play, and only in matches that finished it", async () => {
    expect(await values({ share: 'cleared = 1', by: 'stage' })).toEqual(byPlace(0.75, 0.25, 2 / 3));
    expect(await values({ mean: 'level', by: 'stage' })).toEqual(byPlace(2, 5, 9));
    expect((await judge({ mean: 'level', by: ['stage', 'player'] })).map(({ group, games }) => [group, games])).toEqual(
      [
        ['woods/bot', 4],
        ['cave/bot', 4],
        ['tower/bot', 3],
      ],
    );
  });

  test("has the stage's number, length and value", async () => {
    const gate = { mean: '100 * stage_number + 10 * stage_turns + stage_value', by: 'stage' };
    expect(await values(gate, {}, [GAMES[0]])).toEqual(byPlace(121, 230, 341));
  });

  test('has the neighbouring stages, which are missing at either end', async () => {
    const spike = { mean: '(previous.cleared + next.cleared) / 2 - cleared', by: 'stage' };
    expect(await values(spike)).toEqual(byPlace(null, 0.5, null));
    const [after] = await judge({ mean: 'level - previous.level', where: "previous.stage = 'cave'" });
    expect(after).toMatchObject({ value: 4, games: 3, excluded: 8 });
    // A first stage has no previous one, so `where` leaves it out on purpose.
    expect(after.notes).toEqual([]);
  });

  test('pools the stages without by, and counts seeds as its samples', async () => {
    expect(await judge({ mean: 'stage_value' })).toMatchObject([{ value: 6 / 11, games: 11, samples: 4 }]);
  });

  test('reduces seat metrics up to the end of each stage', async () => {
    const seat_metrics = {
      finds: { events: "kind = 'loot'" },
      traps: { events: "kind = 'trap'" },
      usual: { mean: 'level' },
    };
    expect(await values({ mean: 'finds + traps', by: 'stage' }, { seat_metrics })).toEqual(byPlace(1, 2, 3));
    expect(await values({ mean: 'usual', by: 'stage' }, { seat_metrics })).toEqual(byPlace(1.5, 3, 5));
  });

  test('gives a stage to the seat of its event, or else to every seat', async () => {
    const turns = { 1: [{ gold: 1 }, { gold: 10 }], 2: [{ gold: 2 }, { gold: 20 }] };
    const events = [
      { turn: 1, kind: 'stage', name: 'heat' },
      { turn: 2, kind: 'stage', name: 'final', seat: 1 },
    ];
    const lead = { mean: 'gold - coalesce(opponent.gold, 0)', by: ['stage', 'seat'] };
    expect(await values(lead, {}, [{ turns, events }])).toEqual([
      ['heat/0', -9],
      ['heat/1', 9],
      ['final/1', 20],
    ]);
  });

  test("leaves the name to a game's own field", async () => {
    const own = campaign([1, 0]);
    own.turns[6] = [{ stage: 7 }];
    expect(await judge({ mean: 'stage', by: 'seat' }, {}, [own])).toMatchObject([{ value: 7, games: 1 }]);
  });

  test('is inconclusive, and says why, when no stage was reported', async () => {
    expect(await judge({ mean: 'level', by: 'stage' }, {}, [campaign([1], { events: [] })])).toMatchObject([
      { verdict: 'inconclusive', notes: expect.arrayContaining(['No match reported an event of kind "stage".']) },
    ]);
  });

  test('refuses at_turn, and a misspelt field of a neighbour', async () => {
    await expect(judge({ mean: 'level', by: 'stage', at_turn: 3 })).rejects.toThrow('Drop at_turn.');
    await expect(judge({ mean: 'next.levle' })).rejects.toThrow('Did you mean level?');
  });
});

test('the dashboard has curves over the stages', async () => {
  const gates = [{ name: 'fair', share: 'cleared = 1', by: ['stage', 'player'], at_least: 0.5 }];
  const { stages } = await withWrittenGames(GAMES, { gates }, async (store, batch) =>
    readDashboard(store, batch, await judgeBatch(store, batch, { judging: batch.experiment, commandFor: () => '' })),
  );
  const drawn = ({ lines }) => lines[0].points.map(({ stage, value }) => [stage, value]);
  expect(stages.stages).toEqual(PLACES);
  expect(stages.result.isShare).toBe(true);
  expect(drawn(stages.result)).toEqual(byPlace(0.75, 0.25, 2 / 3));
  expect(drawn(stages.metrics.find(({ name }) => name === 'level')).sort()).toEqual(byPlace(2, 5, 9).sort());
  expect(stages.gates[0].lines).toMatchObject([
    { name: 'base · bot', points: ['pass', 'fail', 'pass'].map((verdict) => ({ gate: { verdict } })) },
  ]);
});

test("a module's stages survive record_every, and reach the SQL view and a baseline", async () => {
  const folder = scratchFolder({
    'quest.mjs': `export default {
      name: 'quest', version: '1', seats: 1, knobs: { boon: { default: 0 } },
      play({ knobs, event }, record) {
        for (let turn = 1; turn <= 9; turn++) {
          if (turn === 3 || turn === 7) event({ kind: 'stage', name: 'day ' + turn });
          record(turn, [{ level: turn + (turn === 7 ? knobs.boon : 0) }]);
        }
        return { winners: [0] };
      },
    };`,
    'quest.json': {
      game: './quest.mjs',
      seeds: 3,
      record_every: 5,
      gates: [{ mean: 'level', by: 'stage', versus: 'baseline', at_most: 1 }],
    },
  });
  const run = (...flags) => autoplay(folder, 'run', 'quest.json', '--no-report', '--json', '--workers', '1', ...flags);
  await run('--save-baseline', 'before.json');
  expect(JSON.parse(readFileSync(join(folder, 'before.json'), 'utf8')).stages).toHaveLength(3);
  expect((await run('--baseline', 'before.json', '--set', 'boon=2')).json.gates).toMatchObject([
    { group: 'day 3', from: 3, to: 3 },
    { group: 'day 7', from: 7, to: 9, verdict: 'fail' },
  ]);
  const query = 'SELECT stage, stage_number, stage_turns, turn, level FROM stages WHERE seed = 2';
  expect((await autoplay(folder, 'sql', query, '--json')).json).toEqual([
    { stage: 'day 3', stage_number: 1, stage_turns: 3, turn: 3, level: 3 },
    { stage: 'day 7', stage_number: 2, stage_turns: 4, turn: 7, level: 9 },
  ]);
});
