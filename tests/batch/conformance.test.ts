import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkGame } from '../../app/check.ts';
import { autoplay } from '../support/cli.ts';
import { fixtureGame, raceWith, writeModule } from '../support/own-games.ts';
import { scratchFolder } from '../support/scratch.ts';

const check = (game, options = {}) => checkGame(game, { seeds: 3, ...options });
const verdictsOf = ({ checks }) => Object.fromEntries(checks.map(({ kind, verdict }) => [kind, verdict]));

/** An engine that records five turns, in which seat 1's `gold` is an expression. */
const engine = (gold, { preamble = '', end = 'return { winners: [0] };', keys = '' } = {}) =>
  writeModule(`${preamble}
    export default { ${keys} async play({ rng, seed, knobs, event }, record) {
      for (let turn = 1; turn <= 5; turn++) record(turn, [{ gold: 1 }, { wood: 2, gold: ${gold} }]);
      ${end}
    } };`);

function processExperiment(script, keys = {}) {
  const source = `import { createInterface } from 'node:readline';
    let served = 0;
    for await (const line of createInterface({ input: process.stdin })) {
      const { seed } = JSON.parse(line);
      served++;
      console.log(JSON.stringify({ type: 'turn', turn: 1, players: [{ gold: ${script} }, {}] }).replace('null', 'NaN'));
      console.log('{"type":"end","winners":[0]}');
    }`;
  const game = { command: [process.execPath, 'sim.mjs'], reuse: true, ...keys };
  return join(scratchFolder({ 'sim.mjs': source, 'experiment.json': { game } }), 'experiment.json');
}

describe('check finds, alone and with a mend,', () => {
  const lcg = 'let word = 1; const next = () => (word = (word * 75) % 65537);';
  const plane = "{ grid: 'plane', width: 1, height: 1, pieces: [] }";

  test.each([
    [
      'Math.random, at the first turn and metric that differ',
      () => engine('turn < 3 ? seed : Math.random()'),
      { kind: 'nondeterminism', turn: 3, seat: 1, metric: 'gold', seed: 1 },
    ],
    [
      'chance that shows only in an event',
      () => engine('seed', { end: "event({ turn: 2, kind: 'loot', value: Math.random() }); return { winners: [] };" }),
      { kind: 'nondeterminism', turn: 2 },
    ],
    [
      "chance that shows only in a match's metric",
      () => engine('seed', { end: 'return { winners: [], metrics: { took: performance.now() } };' }),
      { kind: 'nondeterminism', metric: 'took' },
    ],
    [
      'a counter that outlives a match',
      () => engine('seed + (turn > 3 ? count++ : 0)', { preamble: 'let count = 0;' }),
      { kind: 'state-leak', turn: 4, metric: 'gold' },
    ],
    ['a stream that is seeded once', () => engine('next()', { preamble: lcg }), { kind: 'state-leak' }],
    [
      'knobs that are kept from the first match',
      () => engine('seed + (kept ??= knobs.bonus)', { preamble: 'let kept;', keys: 'knobs: { bonus: 1 },' }),
      { kind: 'state-leak' },
    ],
    ['an ignored seed', () => engine('turn'), { kind: 'ignored-seed' }],
    ['NaN', () => engine('seed + (turn === 2 ? 0 / 0 : 0)'), { kind: 'nan-metric', turn: 2, seat: 1, metric: 'gold' }],
    [
      "infinity in a match's metric",
      () => engine('seed', { end: 'return { winners: [], metrics: { rate: 1 / 0 } };' }),
      { kind: 'nan-metric', metric: 'rate' },
    ],
    [
      'an undeclared metric',
      () => engine('seed', { keys: "records: { metrics: ['gold'] }," }),
      { kind: 'undeclared-metric', metric: 'wood' },
    ],
    [
      'an error, with its line and log',
      () => engine('seed', { end: "if (seed === 2) { console.log('uh-oh'); null.hp; } return { winners: [] };" }),
      { kind: 'crash', seed: 2, log: 'uh-oh\n', message: expect.stringMatching(/TypeError.*game\.mjs:4/) },
    ],
    [
      'an exit',
      () => engine('seed', { end: 'if (seed === 3) process.exit(0); return { winners: [] };' }),
      { kind: 'crash', seed: 3 },
    ],
    [
      'an engine that ignores the turn limit',
      () => engine('seed', { end: 'for (let turn = 6; ; turn++) record(turn, [{}, {}]);' }),
      { kind: 'never-ends' },
    ],
    [
      'a shallow copy',
      () => raceWith('copy: (s) => ({ ...s })'),
      { kind: 'shallow-copy', message: expect.stringContaining('state.at[0]') },
    ],
    ['a copy that is no copy', () => raceWith('copy: (s) => s'), { kind: 'shallow-copy' }],
    [
      'a rare turn with no legal action',
      () => raceWith('actions: (s) => (s.moves === 5 && s.at[1] === 7 ? [] : race.actions(s))'),
      { kind: 'no-legal-action', message: expect.stringContaining('seat 1 has no legal action on turn 3') },
    ],
    [
      'a game with no outcome',
      () => raceWith('outcome() {}, mcts: { rolloutLimit: 5 }'),
      { kind: 'never-ends', message: expect.stringContaining('undecided after turn 300') },
    ],
    [
      'a turn that never ends',
      () => raceWith('outcome() {}, turn: () => 1'),
      { kind: 'never-ends', message: expect.stringContaining('turn 1 has not ended') },
    ],
    [
      'a frame that changes the game',
      () => raceWith(`frame: (s) => (s.at[0]++, ${plane})`),
      { kind: 'frame-effect', metric: 'distance' },
    ],
    [
      'a frame too large for the viewer',
      () => raceWith("frame: () => ({ grid: 'square', width: 600, height: 600, pieces: [] })"),
      { kind: 'frame-effect', message: expect.stringContaining('at most 250000 cells') },
    ],
    [
      'a game that kills its own process',
      () => engine('seed', { end: "if (seed === 2) process.kill(process.pid, 'SIGKILL'); return { winners: [] };" }),
      { kind: 'crash', seed: 2, message: expect.stringContaining('ended by SIGKILL') },
    ],
    ['a frame that cannot be drawn', () => raceWith('frame: () => ({})'), { kind: 'frame-effect' }],
    [
      'a process that keeps state',
      () => processExperiment('seed + 10 * served'),
      { kind: 'state-leak', turn: 1, metric: 'gold' },
    ],
    ['a process that uses the clock', () => processExperiment('Date.now()'), { kind: 'nondeterminism' }],
    ['a process that ignores its seed', () => processExperiment('4'), { kind: 'ignored-seed' }],
    ['a process that prints NaN', () => processExperiment('seed === 2 ? null : seed'), { kind: 'nan-metric', seed: 2 }],
  ])('%s', async (_, game, finding) => {
    const { verdict, findings } = await check(game());
    expect(verdict).toBe('fail');
    expect(findings).toMatchObject([{ ...finding, mend: expect.stringMatching(/^[A-Z].{15,}\.$/) }]);
  });

  test.each(['for (;;);', 'await new Promise(() => {});'])('a hang: %s', async (end) => {
    const result = await check(engine('seed', { end }), { timeout: 0.2 });
    expect(result.findings).toMatchObject([{ kind: 'never-ends', seed: 1 }]);
    expect(verdictsOf(result)).toMatchObject({ nondeterminism: 'skipped', 'state-leak': 'skipped' });
  });

  test('a shallow copyInto on the fast interface', async () => {
    const game = writeModule(`export default { outcome: (s) => (s.pile[0] <= 0 ? { winners: [0] } : undefined),
      rules: { seats: 1, maxActions: 2, create: () => ({ pile: [9] }), copyInto: Object.assign, toMove: () => 0, value: () => 1,
        legalActions: (s, out) => (out.set([1, 2]), s.pile[0] > 0 ? 2 : 0), apply(s, take) { s.pile[0] -= take; } } };`);
    expect((await check(game)).findings).toMatchObject([{ kind: 'shallow-copy' }]);
  });
});

describe('check blames no', () => {
  test.each([
    ['game that is one toss of a coin', () => engine('Number(seed > 9)')],
    ['missing value', () => engine('turn > 1 ? seed : null')],
    [
      'copy that shares what never changes',
      () => raceWith('setup: (c) => ({ ...race.setup(c), map: [1] }), copy: (s) => ({ ...s, at: [...s.at] })'),
    ],
    [
      'game that fails only on knobs which check chose',
      () => engine('knobs.size === 4 ? seed : null.size', { keys: 'knobs: { size: 4 },' }),
    ],
    ['boardgame.io game', () => fixtureGame('tic-tac-toe.mjs')],
  ])('%s', async (_, game) => {
    expect(await check(game())).toMatchObject({ verdict: 'pass', findings: [] });
  });
});

describe('the command', () => {
  test('exits 0 for a built-in game, having made every check that needs no rules', async () => {
    const { code, json } = await autoplay(scratchFolder(), 'check', 'empire', '--seeds', '2', '--json');
    const notPassed = Object.entries(verdictsOf(json)).filter(([, verdict]) => verdict !== 'pass');
    expect([code, Object.fromEntries(notPassed)]).toEqual([
      0,
      { 'hidden-information': 'skipped', 'pending-move': 'skipped', 'ignored-data': 'skipped' },
    ]);
  });

  test('exits 1 with the finding and its mend', async () => {
    const { code, stdout } = await autoplay(scratchFolder(), 'check', engine('Math.random()'));
    expect(code).toBe(1);
    expect(stdout.replace(/\s+/g, ' ')).toMatch(
      /✗ fail the same match .* on turn 1, seat 1's gold was .* To fix it: Draw all chance from rng/,
    );
  });

  test('exits 2 for data that is not valid', async () => {
    const folder = scratchFolder({ 'mod/extra.json': { ai_modifers: {} } });
    const { code, stderr } = await autoplay(folder, 'check', 'empire', '--data', 'mod');
    expect([code, stderr]).toEqual([2, expect.stringMatching(/extra\.json.*Did you mean ai_modifiers/)]);
  });
});
