import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { loadExperiment } from '../../../batch/experiment/load.ts';
import { DataCopies } from '../../../batch/games/data/copies.ts';
import { loadDataFolder } from '../../../batch/games/data/data-folder.ts';
import { playMatch } from '../../../batch/match/play-match.ts';
import { effectiveKnobs } from '../../../sim/core/knobs.ts';
import { startAutoplay } from '../../support/cli.ts';
import { fixtureGame, writeModule } from '../../support/own-games.ts';
import { scratchFolder } from '../../support/scratch.ts';

const UNITS = 'id,attack\nknight,20\n';
const ENGINE = ['node', fixtureGame('reads-data.mjs')];
const knobsOf = (game) => effectiveKnobs(game.knobs);

function project(game = {}, keys = {}, files = {}) {
  const folder = scratchFolder({
    'data/units.csv': UNITS,
    'data/art/a.png': Buffer.from([0, 255, 1]),
    'shared.txt': 'whole',
    ...files,
  });
  symlinkSync('../shared.txt', join(folder, 'data', 'shared.txt'));
  const env = { VISITS: join(folder, 'visits'), ...game.env };
  const file = join(folder, 'e.json');
  writeFileSync(
    file,
    JSON.stringify({ game: { command: ENGINE, data: 'data', ...game, env }, players: ['a', 'b'], ...keys }),
  );
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  return {
    folder,
    file,
    read,
    visits: () =>
      read('visits')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

async function play(game, set = {}) {
  const players = [0, 1].map(() => ({ ai: Object.keys(game.players ?? { a: 0 })[0], options: {} }));
  const record = await playMatch(game, { seed: 1, knobs: effectiveKnobs(game.givenKnobs, set), players, turnLimit: 5 });
  return Object.fromEntries(record.readings);
}

test('a number under the name of a secret is no knob, and so is never stored or shown', async () => {
  const folder = scratchFolder({ 'data/server.json': { port: 8080, db: { password: 482913 }, api_key_cost: 30 } });
  const { knobs, entries } = await loadDataFolder('data', folder);
  expect(knobs.map(({ name }) => name)).toEqual(['server.port', 'server.api_key_cost']);
  expect([...entries[0].file.remarks.keys()]).toEqual([expect.stringContaining('name of a secret')]);
});

describe('a process', () => {
  test.each([
    ['started for each match', { command: [...ENGINE, '{data_dir}'] }, 4],
    ['reused, and told the folder as it starts', { command: [...ENGINE, '{data_dir}'], reuse: true }, 2],
    ['reused, and told the folder in each request', { reuse: true }, 1],
  ])('%s gets one copy for each setting, whatever it writes there', async (_, settings, processes) => {
    const { file, read, visits } = project({ ...settings, env: { VANDAL: 1 }, knobs: { own: 3 } });
    const { game } = await loadExperiment(file);
    for (const attack of [20, 25, 20, 25])
      expect(await play(game, { 'units.knight.attack': attack })).toEqual({ attack, saved: 0, art: 1 });
    expect(new Set(visits().map(({ data_dir }) => data_dir)).size).toBe(2);
    expect(new Set(visits().map(({ pid }) => pid)).size).toBe(processes);
    expect(visits()[0].knobs).toEqual({ own: 3 });
    expect([read('data/units.csv'), read('shared.txt')]).toEqual([UNITS, 'whole']);
  });

  test('its identity covers every byte of the folder but an editor’s litter, wherever it lies', async () => {
    const digest = async (files) =>
      (await loadExperiment(project({ command: ['node'], env: { VISITS: '' } }, {}, files).file)).game.dataDigest;
    const usual = await digest({});
    expect(await digest({ 'data/.DS_Store': 'x', 'data/~$units.csv': '\0' })).toBe(usual);
    for (const name of ['units.csv', 'art/a.png', '.env'])
      expect(await digest({ [`data/${name}`]: UNITS.replace('20', '21') })).not.toBe(usual);
  });

  test.each([
    [{ knobs: { 'units.knight.attack': 20 } }, /stands in .*units\.csv:2, and a declared default would hide an edit/],
    [{ knobs: { 'units.*': { max: 10 } } }, /units\.csv:2: units\.knight\.attack is 20, but is declared as/],
    [{ knobs: { 'units.knigth.attack': { min: 1 } } }, /Did you mean units\.knight\.attack/],
    [{ command: [...ENGINE, '--units=data/units.csv'] }, /Write '\{data_dir\}\/units\.csv' in its place/],
    [{ command: [...ENGINE, '{data_dir}'], data: undefined }, /must not use \{data_dir\} unless the game has data/],
    [{ data: '.' }, /holds the whole project/],
    [{ data: 'dta' }, /dta: there is no such file or folder/],
  ])('a setup in which an edit or a knob would have no effect is refused: %j', async (game, message) => {
    await expect(loadExperiment(project(game).file)).rejects.toThrow(message);
  });

  test('a declaration gives a range, except leaves a file unread, and --data is laid over the files', async () => {
    const files = {
      'data/broken.json': '{',
      'data/rules.json': { gold: 1, title: 'x', fog: true },
      'mod/rules.json': { gold: 2 },
      'mod/units.csv': `${UNITS}archer,5\n`,
      'odd/rules.json': { gold: 2, wood: 1 },
    };
    const settings = { data: { folder: 'data', except: ['broken.*'] }, knobs: { 'units.*.attack': { min: 1 } } };
    const { file, folder } = project(settings, {}, files);
    const { game } = await loadExperiment(file, { data: join(folder, 'mod') });
    expect(knobsOf(game)).toEqual({
      'rules.gold': 2,
      'rules.fog': true,
      'units.knight.attack': 20,
      'units.archer.attack': 5,
    });
    expect(game.knobs.at(-1)).toMatchObject({ min: 1, step: 1 });
    expect(game.data.placeOf('rules.gold')).toBe(join(folder, 'mod', 'rules.json:1'));
    await expect(loadExperiment(file, { data: join(folder, 'odd') })).rejects.toThrow(/it lacks rules\.title/);
  });

  test('however many settings there are, the copies are few, and no path stands for two', async () => {
    const { folder } = project();
    symlinkSync('units.csv', join(folder, 'data', 'current.csv'));
    const copies = new DataCopies(await loadDataFolder('data', folder));
    const paths = [];
    for (let attack = 0; attack < 200; attack++) {
      await copies.lend({ 'units.knight.attack': attack }, async (path) => {
        expect(readFileSync(join(path, 'current.csv'), 'utf8')).toBe(`id,attack\nknight,${attack}\n`);
        paths.push(path);
      });
    }
    expect(new Set(paths).size).toBe(200);
    expect(readdirSync(dirname(paths[0]))).toHaveLength(64);
    expect(lstatSync(join(paths.at(-1), 'shared.txt')).isFile()).toBe(true);
  });

  test.each(['SIGINT', 'SIGKILL'])('after %s no copy is left', async (signal) => {
    const { folder, read } = project({ env: { HANG: 1 } }, { set: { 'units.knight.attack': 25 } });
    const temporary = join(folder, 'tmp');
    mkdirSync(temporary);
    const { child, done } = startAutoplay(folder, ['run', 'e.json', '--workers', '1'], { TMPDIR: temporary });
    await vi.waitUntil(() => existsSync(join(folder, 'visits')), { timeout: 60_000 });
    const copies = () => readdirSync(temporary).filter((name) => name.startsWith('autoplay-data-'));
    expect(copies()).toHaveLength(1);
    child.kill(signal);
    await done;
    await vi.waitUntil(() => copies().length === 0, { timeout: 30_000 });
    expect(read('data/units.csv')).toBe(UNITS);
  });
});

describe('a module', () => {
  const FILES = {
    'data/units.csv': UNITS,
    'data/rules.yaml': 'base: &b { hp: 5 }\nelite: { <<: *b, title: x }\n',
    'data/rules/map.toml': 'size = 3',
  };
  const load = async (source, files = FILES) => (await loadExperiment({ game: writeModule(source, files) })).game;
  const READINGS =
    '{ named: data.units.knight.attack, listed: data.units[0].attack, hp: data.rules.elite.hp, size: data.rules.map.size }';
  const SET = { 'units.knight.attack': 25, 'rules.base.hp': 6 };

  test.each([
    `play({ data }, record) { record(1, [{}, {}]); return { winners: [], metrics: ${READINGS} }; }`,
    `setup: () => ({}), toMove: () => 0, actions: () => [1], hidden: false,
     players: { own: (_, actions, { data }) => actions[data.units.length - 1] },
     apply(state, _, { data }) { state.seen = ${READINGS}; },
     outcome: (state) => state.seen && { winners: [], metrics: state.seen }`,
  ])('reads the tree by the names of its knobs: %#', async (keys) => {
    const game = await load(`export default { data: 'data', ${keys} };`);
    expect(await play(game, SET)).toEqual({ named: 25, listed: 25, hp: 6, size: 3 });
    expect(await play(game)).toEqual({ named: 20, listed: 20, hp: 5, size: 3 });
  });

  test('is given only the knobs that it declares, and the same objects for what a setting leaves alone', async () => {
    const files = { ...FILES, 'data/units.csv': `${UNITS}ogre,9\n`, 'mod/rules/map.toml': 'size = 4' };
    files['data/rules/map.toml'] += '\nseas = 1';
    const source = `const seen = new Set();
      export default { data: 'data', knobs: { own: 1, 'rules.base.hp': { min: 1 } }, play({ data, knobs }, record) {
        record(1, [{}, {}]);
        const metrics = { ...${READINGS}, knobs: Object.keys(knobs).length, declared: knobs['rules.base.hp'] };
        return { winners: [], metrics: { ...metrics, ogres: seen.add(data.units.ogre).size } };
      } };`;
    const path = writeModule(source, files);
    const { game } = await loadExperiment({ game: path, data: join(dirname(path), 'mod') });
    expect(await play(game)).toEqual({ named: 20, listed: 20, hp: 5, size: 4, knobs: 2, declared: 5, ogres: 1 });
    expect(await play(game, SET)).toEqual({ named: 25, listed: 25, hp: 6, size: 4, knobs: 2, declared: 6, ogres: 1 });
  });

  test('cannot change the tree, or import a file of it', async () => {
    const writing = await load(`export default { data: 'data', play({ data }) { data.units.knight.attack--; } };`);
    await expect(play(writing)).rejects.toThrow(/read only/);
    const importing = `import a from './data/a.json';\nexport default { data: 'data', play: () => a };`;
    await expect(load(importing, { 'data/a.json': { x: 1 } })).rejects.toThrow(/it imports .*a\.json, so no knob/);
  });

  test('may keep a helper of its own under the name data', async () => {
    expect((await load('export default { data: { x: 1 }, date: 1, play() {} };')).knobs).toEqual([]);
  });
});

test('a built-in game takes any format, and knows where the user’s values stand', async () => {
  const data = scratchFolder({
    'buildings.csv': 'id;cost;tier\r\nbarracks;61;\r\n',
    'mod.json': '// dearer\n{"buildings": [{"id": "library", "cost": 77}]}',
    'experiment.yaml': 'seeds: 3',
  });
  const { game } = await loadExperiment({ game: 'empire', data });
  expect(knobsOf(game)).toMatchObject({ 'buildings.barracks.cost': 61, 'buildings.library.cost': 77 });
  expect(game.data.edits({ 'buildings.barracks.cost': 62 })[0].lines).toEqual([
    { line: 2, from: 'barracks;61;', to: 'barracks;62;' },
  ]);
  expect(() => game.data.edits({ 'buildings.barracks.tier': 2 })).toThrow(/stands in none of your data files/);
});
