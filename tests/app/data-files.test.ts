import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { checkGame } from '../../app/check.ts';
import { engineExperiment, wordsOf } from '../../app/engine-experiment.ts';
import { tuneExperiment } from '../../app/tune.ts';
import { tuneReport } from '../../reports/sections/tune.ts';
import { scratchFolder } from '../support/scratch.ts';

const GAME = `export default {
  data: 'data', knobs: { own: 0 },
  play({ data, knobs, rng }, record) {
    record(1, [{ luck: rng.float() }, {}]);
    return { winners: [], metrics: { attack: data.units.knight.attack, speed: data.rules.speed, own: knobs.own } };
  },
};`;
const UNITS = '\uFEFFid;attack;note\r\nknight;20;"a;b"\r\nogre;20;1,5';
const RULES = `{"filler": "${'x '.repeat(100)}", "speed": 1, "other": 1 /* 1 */}`;

describe('tune --write-data', () => {
  function project(keys = {}) {
    const folder = scratchFolder({ 'game.mjs': GAME, 'shared/units.csv': UNITS, 'data/rules.json': RULES });
    symlinkSync('../shared/units.csv', join(folder, 'data', 'units.csv'));
    const file = join(folder, 'e.json');
    const gates = [{ name: 'strong', mean: 'attack', at_least: 23.5 }];
    const tune = { knobs: { 'units.knight.attack': [20, 24] }, max_games: 400 };
    writeFileSync(file, JSON.stringify({ game: './game.mjs', gates, tune, ...keys }));
    const options = { db: join(folder, 'db.duckdb'), workers: 1, report: false, replays: 0, writeData: true };
    return {
      folder,
      tune: (more) => tuneExperiment(file, { ...options, ...more }),
      read: (path) => readFileSync(join(folder, path), 'utf8'),
    };
  }

  test('changes only the values, through links, and leaves to --write what stands in no file', async () => {
    const { folder, tune, read } = project({ set: { 'rules.other': 2 } });
    chmodSync(join(folder, 'shared', 'units.csv'), 0o640);
    const result = await tune({ write: true, set: { 'rules.speed': 1.5, own: 1 } });
    expect(read('shared/units.csv')).toBe(UNITS.replace('20', '24'));
    expect(read('data/rules.json')).toBe(RULES.replace('"speed": 1', '"speed": 1.5'));
    expect(lstatSync(join(folder, 'data', 'units.csv')).isSymbolicLink()).toBe(true);
    expect(statSync(join(folder, 'shared', 'units.csv')).mode & 0o777).toBe(0o640);
    expect(JSON.parse(read('e.json')).set).toEqual({ 'rules.other': 2, own: 1 });
    expect(result.notes.join()).toContain('"set" of rules.other, which the data files do not have');
    const { code } = tuneReport(result).sections[0].blocks.at(-1);
    expect(code).toMatch(
      /rules\.json:1\n- ….{30}1, "other.*\n\+ ….{30}1\.5, "other.*\n.*units\.csv:2\n- knight;20;"a;b"\n\+ knight;24;"a;b"$/,
    );
  });

  test('writes nothing over an edit that was made during the search', async () => {
    const { folder, tune, read } = project();
    const edited = UNITS.replace('ogre', 'troll');
    const result = await tune({
      onProgress: ({ finished }) => finished > 0 && writeFileSync(join(folder, 'shared', 'units.csv'), edited),
    });
    expect([result.verdict, result.written_data, read('shared/units.csv')]).toEqual(['pass', undefined, edited]);
    expect(result.notes.join()).toMatch(/not saved.*units\.csv was edited during the search/);
  });

  test.each([
    [{ set: { units: { knight: { attack: 21 } } } }, /the experiment sets units\.knight\.attack, which would hide/],
    [
      { tune: { knobs: { own: [0, 1], 'rules.speed': [1, 2] } } },
      /own stands in none of your data files\. Add --write/,
    ],
  ])('refuses at once what it could not save: %j', async (keys, message) => {
    await expect(project(keys).tune()).rejects.toThrow(message);
  });
});

test('check finds a game that reads its own folder, and names a file that has no effect', async () => {
  const files = { 'data/units.csv': UNITS, 'data/rules.json': RULES, 'data/unused.json': '{"x": 1, "id": 1e999}' };
  const folder = scratchFolder({ ...files, 'reads.mjs': GAME, 'ignores.mjs': GAME.replace(/data\.[\w.]+/g, '1') });
  const [reads, ignores] = [
    await checkGame(join(folder, 'reads.mjs'), { seeds: 2 }),
    await checkGame(join(folder, 'ignores.mjs'), { seeds: 2 }),
  ];
  expect(reads.verdict).toBe('pass');
  expect(reads.notes).toEqual([
    expect.stringMatching(/unused\.json:1: .*infinite/),
    expect.stringMatching(/unused\.json: Doubling/),
  ]);
  expect(ignores.findings.map(({ kind }) => kind)).toEqual(['ignored-data']);
});

test('check passes a game whose data shows only in who wins, and only by its ratios', async () => {
  const game = `export default { data: 'data', seats: 2, play({ data: { units }, rng }, record) {
    record(1, [{ luck: rng.float() }, {}]);
    return { winners: [Number(rng.float() < units.a.hp / (units.a.hp + units.b.hp))] };
  } };`;
  const folder = scratchFolder({ 'data/units.csv': 'id,hp,cost\na,10,1\nb,17,1', 'game.mjs': game });
  expect((await checkGame(join(folder, 'game.mjs'), { seeds: 2 })).findings).toEqual([]);
});

describe('init --command', () => {
  test('splits a line as a shell does, and refuses what needs one', () => {
    expect(wordsOf(`a "b c"  --d='e "f' g\\ h '' '|' C:\\x \${env:KEY}`, '--command')).toEqual([
      'a',
      'b c',
      '--d=e "f',
      'g h',
      '',
      '|',
      'C:\\x',
      `\${env:KEY}`,
    ]);
    for (const line of ['a && b', 'a >log', 'a $HOME', 'a "b', '', 'A=1'])
      expect(() => wordsOf(line, '--command')).toThrow(/^--command: /);
  });

  test('points the engine at the copy wherever it names the data, and keeps the folder that it was typed in', async () => {
    const root = scratchFolder({ 'data/units.csv': UNITS, 'data/broken.json': '{' });
    const data = join(root, 'data');
    const command = `DATA=${data} ./engine --units=${data}/units.csv ${data}/ ${root} "yes" 007`;
    const { content, notes } = await engineExperiment('game: {}', join(root, 'balance'), { command, data });
    expect(parse(content).game).toEqual({
      command: ['./engine', '--units={data_dir}/units.csv', '{data_dir}/', root, 'yes', '007'],
      cwd: expect.toSatisfy((cwd) => join(root, 'balance', cwd) === process.cwd()),
      env: { DATA: '{data_dir}' },
      data: '../data',
    });
    expect(notes.join()).toMatch(/cannot be read yet.*broken\.json:1.*except: \["broken\.json"\]/);
  });
});
