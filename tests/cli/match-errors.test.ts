import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { autoplay } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';

/** An engine that runs `first`, then records a turn and ends. */
const engine = (first) => `
  import { appendFile } from 'node:fs/promises';
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const fail = () => { throw new Error('the bell fell'); };
  export default { async play({ seed }, record) {
    ${first}
    record(1, [{ gold: seed }, {}]);
    return { winners: [0] };
  } };`;

const MINEFIELD = `export default {
  setup: () => ({ at: 0 }),
  toMove: ({ at }) => at % 2,
  actions: ({ at }) => (at === 2 ? ['step', { dig: 2 }] : ['step']),
  apply(state, action) { if (action.dig) throw new Error('a mine'); state.at++; },
  outcome: ({ at }) => (at === 4 ? { winners: [0] } : undefined),
  players: { digger: (_, actions) => actions.at(-1) },
};`;

async function run(game, keys, ...flags) {
  const folder = scratchFolder({ 'game.mjs': game, 'e.json': { game: './game.mjs', ...keys } });
  const ran = await autoplay(folder, 'run', 'e.json', '--workers', '1', '--no-report', '--json', ...flags);
  return Object.assign(ran, { folder });
}

test('when every match throws in a callback, each is an error and the run ends', async () => {
  const { code, json } = await run(engine('await new Promise(() => setTimeout(fail, 5));'), { seeds: 5 });
  expect([code, json.games.errored]).toEqual([4, 5]);
});

test.each([
  ['a throw from a timer, during a later match', 'setTimeout(fail, 200)', /bell fell.*after the match had ended/],
  ['a throw from a timer, after the last match', 'setTimeout(fail, 1200)', /bell fell.*after the match had ended/],
  ['a throw from an unreferenced timer', 'setTimeout(fail, 200).unref()', /bell fell.*after the match had ended/],
  ['a stray rejection', '(async () => fail())()', /the bell fell \(game\.mjs:4\)/],
  ['a rejection at the end of several waits', 'sleep(200).then(() => sleep(500)).then(fail)', /the bell fell/],
  ['a write that nobody awaits', "appendFile('no/such/folder', '.')", /ENOENT/],
  ['an exit from a timer', 'setTimeout(() => process.exit(3), 200)', /process\.exit\(3\)/],
  ['an endless loop in a timer', 'setTimeout(() => { for (;;); }, 200)', /still running after 2 s/],
])('%s costs its own match and no other', async (_, late, message) => {
  const game = engine(`if (seed === 4) ${late}; else await sleep(seed > 4 ? 150 : 0);`);
  const { code, json } = await run(game, { seeds: 7, match_timeout: 2 });
  expect([code, json.games.played]).toEqual([4, 6]);
  expect(json.errors).toMatchObject([{ seed: 4, message: expect.stringMatching(message) }]);
});

test('a late throw is found by check, and repeated by replay', async () => {
  const { folder } = await run(engine('if (seed === 2) setTimeout(fail, 200);'), { seeds: 2 });
  const replayed = await autoplay(folder, 'replay', '--seed', '2', '--json');
  expect(replayed.json).toMatchObject({ status: 'error', fault: replayed.json.stored_fault });
  const checked = await autoplay(folder, 'check', 'e.json', '--seeds', '3', '--json');
  expect(checked.json.findings).toMatchObject([{ kind: 'crash', seed: 2 }]);
});

test('a throw too late for its job stops the run, and still makes its own match an error', async () => {
  const { code, stderr, folder } = await run(engine('if (seed === 1) setTimeout(fail, 5100); await sleep(200);'), {
    seeds: 99,
  });
  expect([code, stderr]).toEqual([4, expect.stringMatching(/seed 1 failed long after .*the bell fell/)]);
  const { json } = await autoplay(folder, 'gate', '--json');
  expect(json).toMatchObject({ verdict: 'error', errors: [{ seed: 1, message: expect.stringMatching(/bell fell/) }] });
});

test('timers that are left behind, and do no harm, cost no match', async () => {
  const { json } = await run(engine('await Promise.race([sleep(1), sleep(500), sleep(60_000)]);'), { seeds: 300 });
  expect(json.games).toMatchObject({ played: 300, errored: 0 });
});

test('a throw on a connection that matches share costs the match in progress', async () => {
  const game = engine(`globalThis.line ??= new MessageChannel();
    await new Promise((resolve) => {
      line.port1.onmessage = ({ data }) => (data === 9 ? fail() : resolve());
      line.port2.postMessage(seed);
    });`);
  expect((await run(game, { seeds: 40 })).json.errors).toMatchObject([{ seed: 9 }]);
});

test('errors are grouped by cause, the commonest first, in every output', async () => {
  const game = engine(`if (seed === 1) fail();
    if (seed % 2 === 0) throw new RangeError('no card ' + seed + ' named "n' + 'o'.repeat(seed) + '"');`);
  const { json, folder } = await run(game, { seeds: 60 });
  expect(json.errors).toHaveLength(20);
  expect(json.error_groups).toMatchObject([
    { count: 30, seed: 2, seeds: [2, 4, 6, 8, 10], in_search: false, command: 'autoplay replay e-1 --seed 2' },
    { count: 1, seed: 1, seeds: [1] },
  ]);
  const { stdout } = await autoplay(folder, 'report', '--report', 'r.html', '--junit', 'r.xml', '--markdown', 'r.md');
  for (const text of [stdout, ...['r.html', 'r.xml', 'r.md'].map((name) => readFileSync(join(folder, name), 'utf8'))]) {
    expect(text).toMatch(/30 matches \(seeds 2, 4, 6, 8, 10, …\).*the bell fell/s);
    expect(text).not.toContain('no card 4');
  }
});

test("a process's crashes are told apart by the last line of its log", async () => {
  const script =
    'const seed = process.argv[1]; console.error(seed % 3 ? "no card " + seed : "disk full"); process.exit(1)';
  const { json } = await run('', { game: { command: [process.execPath, '-e', script, '{seed}'] }, seeds: 3 });
  expect(json.error_groups.map(({ seeds }) => seeds)).toEqual([[1, 2], [3]]);
});

test('an error in search says so, with the actions that led to it', async () => {
  const { json } = await run(MINEFIELD, { seeds: 2, players: ['mcts', 'mcts'] });
  expect(json.error_groups).toMatchObject([{ count: 2, in_search: true }]);
  expect(json.errors[0].message).toBe(
    'Error: a mine (game.mjs:5). This happened in search, not in the match itself. After the match\'s "step", "step", seat 0 tried {"dig":2}.',
  );
});

test('replay lists the actions of a game of rules, up to the one that failed', async () => {
  const { folder, json } = await run(MINEFIELD, { seeds: 1, players: ['digger', 'digger'] });
  expect(json.errors[0].message).not.toContain('search');
  const { stdout } = await autoplay(folder, 'replay', '--seed', '1', '--actions');
  expect(stdout).toMatch(/turn +seat +action\n +1 +0 +step\n +2 +1 +step\n +3 +0 +\{"dig":2\}\n/);
  const { actions } = (await autoplay(folder, 'replay', '--seed', '1', '--actions', '--json')).json;
  expect(actions.at(-1)).toEqual({ turn: 3, seat: 0, action: { dig: 2 } });
});
