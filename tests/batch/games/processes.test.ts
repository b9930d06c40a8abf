import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { matchDigest } from '../../../batch/match/digest.ts';
import { autoplay, startAutoplay } from '../../support/cli.ts';
import { fixtureGame, openGame } from '../../support/own-games.ts';
import { scratchFolder } from '../../support/scratch.ts';

const engine = (...args) => [process.execPath, fixtureGame('engine.mjs'), ...args];

/** An experiment file in a folder of its own. */
function experimentWith(game, keys = {}, files = {}) {
  const folder = scratchFolder({ ...files, 'experiment.json': { game, players: ['a', 'b'], ...keys } });
  return { folder, file: join(folder, 'experiment.json') };
}

const open = (...args) => openGame(experimentWith(...args).file);

/** A process that prints these bytes. */
const printing = (output) => open({ command: ['cat', 'output'] }, {}, { output });

describe('the protocol', () => {
  test('a process reads one request, and reports turns, labels, events, frames and metrics', async () => {
    const players = ['a', { ai: 'b', faction: 'elves' }];
    const { play } = await open(
      { command: engine(), knobs: { goal: { default: 30 }, fog: true } },
      { players, set: { goal: 9 } },
    );
    const record = await play(7);
    expect(JSON.parse(record.readings.get('heard')).request).toEqual({
      protocol: 1,
      seed: 7,
      turn_limit: 300,
      players: ['a', 'b'],
      options: [{}, { faction: 'elves' }],
      knobs: { goal: 9, fog: true },
    });
    expect(record).toMatchObject({ turns: 2, winners: [0], reason: 'gold', events: [{ turn: 2, name: 'barracks' }] });
    expect([[...record.rows.metrics.get('gold')], record.labels[1].get('name')]).toEqual([[7, 8, 7, 8], 'b']);
    const frames = [];
    await play(7, (turn, { grid }) => frames.push([turn, grid]));
    expect(frames).toEqual([[2, 'plane']]);
  });

  test('placeholders are filled in, no shell reads the words, and the request file is removed', async () => {
    const command = engine('', '{request_file}', '{request_file}', '--seed={seed}', '$(touch x); *', '{other}');
    const { folder, file } = experimentWith(
      { command, cwd: 'sub', env: { NOTE: '{turn_limit}' } },
      {},
      { 'sub/a': '' },
    );
    const { request, args, cwd, note } = JSON.parse((await (await openGame(file)).play(7)).readings.get('heard'));
    expect([request.seed, note, cwd]).toEqual([7, '300', realpathSync(join(folder, 'sub'))]);
    expect(args.slice(1)).toEqual(['--seed=7', '$(touch x); *', '{other}']);
    expect(existsSync(args[0])).toBe(false);
  });

  const turn = '{"type":"turn","turn":1,"players":[{"gold":3,"name":"Zoë NaN"},{"gold":null}]}';
  const end = '{"type":"end","winners":[0]}';
  const clean = `${turn}\n${end}\n`;

  test.each([
    ['CRLF and blank lines', `\r\n${turn}\r\n\r\n${end}\r\n`],
    ['a byte-order mark', `\uFEFF${clean}`],
    ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['no last newline', clean.trimEnd()],
    ['banners and logs, JSON ones too', `{ engine }\n{"level":"info"}\n{"type":"log"}\n[1]\n 50%\r${clean}Goodbye\n`],
    ['colours', `\x1b[32m${turn}\x1b[0m\n${end}\n`],
    ["Python's NaN", clean.replace('null', 'NaN')],
    ["Godot's -inf", clean.replace('null', '-inf')],
    ['whole numbers as decimals', clean.replace('"turn":1', '"turn":1.0').replace('[0]', '[0.0]')],
    ["an enum's capitals", clean.replace('"end"', '"End"')],
  ])('output with %s is the same match', async (_, output) => {
    const [expected, actual] = await Promise.all([clean, output].map(async (text) => (await printing(text)).play()));
    expect(actual.labels[0].get('name')).toBe('Zoë NaN');
    expect(matchDigest(actual)).toBe(matchDigest(expected));
  });

  test.each([
    [Buffer.from(clean, 'latin1'), /not UTF-8/],
    [clean.replace('"turn",', '"turns",'), /whose type is "turns"/],
    [JSON.stringify(JSON.parse(turn), null, 2), /whole and alone on one line/],
    [clean.replace('"gold":3', '"gold":3,5'), /broken message/],
    [`{"type":"end","winners":[0]}\n`, /without recording a turn/],
  ])('output that cannot be read is refused: %#', async (output, message) => {
    await expect((await printing(output)).play()).rejects.toThrow(message);
  });
});

describe('lifetimes', () => {
  const pidsOf = async (game) => {
    const { play } = await open(game);
    const pids = [];
    for (const seed of [1, 3, 4]) pids.push((await play(seed)).readings.get('pid'));
    return new Set(pids).size;
  };

  test('each match has its own process, unless it is reused', async () => {
    expect(await pidsOf({ command: engine() })).toBe(3);
    expect(await pidsOf({ command: engine(), reuse: true })).toBe(1);
  });

  test('a reused process that exits between matches is started again', async () => {
    expect(await pidsOf({ command: engine('retires'), reuse: true })).toBe(3);
  });

  test('one that lingers after "end" is ended, and its result stands', async () => {
    const { readings } = await (await open({ command: engine('lingers') })).play();
    await expectEnded([readings.get('pid')]);
  });

  test('one that crashes after "end" is an error', async () => {
    await expect((await open({ command: engine('crashes at exit') })).play()).rejects.toThrow(
      /code 7 after it sent "end"/,
    );
  });
});

describe.each([false, true])('with reuse: %s, a process costs only its match, and keeps its log, when it', (reuse) => {
  test.each([
    ['throws', /exited with code 1 after turn 1/, /the dragon is missing/],
    ['exits', /exited with code 3 after turn 1, and never sent "end"/],
    ['is killed', /was killed by SIGKILL/],
    ['never ends', /never sent "end"\. Finish each match with/],
    ['floods its log', /more than 100000000 bytes/, /chatter/],
    ['floods one line', /a line of more than 4000000 characters/],
    ['prints half a line', /broken message/],
    ['dies in mid-line', /exited with code 9 after turn 1, in the middle of the line/],
    ['glues its log to a message', /broken message/, /loading…/],
    ['prints a dictionary', /valid JSON/],
    ['logs an error', /matches fail_on: "SCRIPT ERROR: no such node"/],
    ['miscounts seats', /records 1 seats, but the match has 2/],
    ['ends twice', /sent "end" after "end"/],
  ])('%s', async (fault, message, log = /Engine v1\.0/) => {
    const { play } = await open({ command: engine(fault), reuse, fail_on: 'SCRIPT ERROR' });
    if (reuse) await play(1);
    await expect(play(2)).rejects.toMatchObject({
      message: expect.stringMatching(message),
      log: expect.stringMatching(log),
    });
    expect((await play(3)).winners).toEqual([0]);
  });
});

/** A zombie has ended, although nobody has collected it yet. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !(process.platform === 'linux' && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')));
  } catch {
    return false;
  }
}

const PATIENCE = { timeout: 60_000 };
const expectEnded = (pids) => vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), PATIENCE);
const familyIn = (folder) => vi.waitFor(() => JSON.parse(readFileSync(join(folder, 'family.json'), 'utf8')), PATIENCE);

describe.runIf(process.platform === 'linux')('a hung process is ended with its children', () => {
  test('at the timeout; the run goes on, exits 4, and prints its log and the command that repeats it', async () => {
    const { folder } = experimentWith({ command: engine('hangs'), reuse: true }, { seeds: 3, match_timeout: 4 });
    const { code, stdout } = await autoplay(folder, 'run', 'experiment.json', '--workers', '1');
    expect(code).toBe(4);
    expect(stdout).toMatch(/still running after 4 s, after turn 1[\s\S]*thinking hard/);
    expect(stdout).toMatch(/autoplay .*--seeds? '?\[?2/);
    expect((await autoplay(folder, 'sql', 'SELECT seed FROM games ORDER BY 1', '--json')).json).toEqual([
      { seed: 1 },
      { seed: 3 },
    ]);
    await expectEnded(await familyIn(folder));
  });

  test.each(['SIGINT', 'SIGKILL'])('when the run gets %s', async (signal) => {
    const { folder } = experimentWith({ command: engine('hangs', '{request_file}') }, { seeds: [2] });
    const { child, done } = startAutoplay(folder, ['run', 'experiment.json'], { TMPDIR: folder });
    const family = await familyIn(folder);
    const requests = () => readdirSync(folder).filter((name) => name.startsWith('autoplay-request'));
    expect([family.filter(isRunning).length, requests().length]).toEqual([3, 1]);
    child.kill(signal);
    await done;
    await expectEnded(family);
    await vi.waitFor(() => expect(requests()).toEqual([]), PATIENCE);
  });
});

describe('identity', () => {
  const files = { 'sim.txt': 'one', 'data/units.json': '1' };

  test.each([
    [undefined, 'sim.txt', true],
    [undefined, 'data/units.json', false],
    [['data/**/*.json'], 'data/units.json', true],
    [['data'], 'data/units.json', true],
    [['**', '!data/**'], 'data/units.json', false],
  ])('with inputs %j, an edit of %s changes it: %s', async (inputs, edited, changes) => {
    const { folder, file } = experimentWith({ command: [...engine('', ''), '--script=sim.txt'], inputs }, {}, files);
    const before = await openGame(file);
    writeFileSync(join(folder, edited), 'two');
    expect((await openGame(file)).game.dataDigest !== before.game.dataDigest).toBe(changes);
    if (changes) await expect(before.play()).rejects.toThrow(/files changed after the batch began/);
    else expect((await before.play()).turns).toBe(2);
  });
});

test.each([
  [{ command: ['no-such-engine'] }, /experiment\.json:1: there is no program "no-such-engine" on the PATH/],
  [{ command: ['python3 sim.py'] }, /No shell splits it/],
  [{ command: 'python3 sim.py' }, /command must be a list/],
  [{ command: [] }, /command must be at least 1/],
  [{ command: ['./sim.py'] }, /is not executable/],
  [{ command: ['sim.py'] }, /Write \.\/sim\.py/],
  [{ command: ['./target/sim'] }, /Build it/],
  [{ command: ['cat'], cwd: 'gone' }, /cwd: there is no folder/],
  [{ command: ['cat'], cwd: 'sim.py/inner' }, /cwd: there is no folder/],
  [{ command: ['cat'], resue: true }, /Did you mean reuse\?/],
  [{ command: ['cat'], fail_on: '(' }, /fail_on must be a regular expression/],
  [{ command: ['cat'], inputs: ['*.gd'] }, /matches no file/],
  [{ command: ['cat', '{seed}'], reuse: true }, /reuse must be false while \{seed\} is used/],
])('%j is refused before any match', async (game, message) => {
  await expect(open(game, {}, { 'sim.py': '' })).rejects.toThrow(message);
});
