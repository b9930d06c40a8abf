import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judgeGates, replayMatch, runExperiment } from '../../../app/index.ts';
import { batchReport } from '../../../reports/sections/batch.ts';
import { autoplay, projectRoot } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';

const [cards, dials] = ['cards.mjs', 'dials.mjs'].map((name) => join(projectRoot, 'tests', 'fixtures', name));
const newDb = () => join(scratchFolder(), 'results.duckdb');
const covers = ({ interval: [low, high] }, truth) => low <= truth && truth <= high;

describe('ablate', async () => {
  const db = newDb();
  const experiment = { game: cards, seeds: 3000, set: { lift: 0.5 }, ablate: { kind: 'dealt', rate: 0.3 } };
  const result = await runExperiment(experiment, { db, workers: 1, replays: 0 });

  test('gives what a seat gains by being allowed each name', () => {
    const [best, ...rest] = result.ablation;
    // A seat is dealt the card five times in 24.
    expect(best).toMatchObject({ kind: 'dealt', name: 'c7', clear: true });
    expect(covers(best, (0.5 * 5) / 24)).toBe(true);
    expect(rest.filter(({ clear }) => clear)).toEqual([]);
    expect([result.verdict, result.games.played]).toEqual(['pass', 6000]);
  });

  test('stores only the last turn, and any match can be replayed with its bans', async () => {
    const { json } = await autoplay(
      projectRoot,
      'sql',
      'SELECT max(turn) - min(turn) AS span FROM turns',
      '--db',
      db,
      '--json',
    );
    expect(JSON.stringify(json)).toContain('"span":0');
    const [drawn, mirrored] = await Promise.all(
      ['drawn', 'mirrored'].map((variant) => replayMatch({ db, seed: 5, variant, trust: true })),
    );
    expect([drawn.verified, mirrored.verified]).toEqual([true, true]);
    expect(drawn.banned[0].length).toBeGreaterThan(0);
    expect(mirrored.banned).toEqual(drawn.banned.toReversed());
  });

  test('a process is told its bans', async () => {
    const engine = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { banned = [[], []] } = JSON.parse(line);
      console.log(JSON.stringify({ type: 'turn', turn: 1, players: [{}, {}] }));
      console.log(JSON.stringify({ type: 'end', winners: [banned[0].includes('sword') ? 1 : 0] }));
    });`;
    const path = join(scratchFolder({ 'engine.cjs': engine }), 'engine.cjs');
    const game = {
      command: [process.execPath, path],
      reuse: true,
      content: { held: ['sword', 'hat'] },
      bans: ['held'],
    };
    const { ablation } = await runExperiment(
      { game, players: ['a', 'a'], seeds: 150, ablate: { kind: 'held' } },
      { db: newDb(), workers: 1, replays: 0 },
    );
    expect(ablation.filter(({ clear }) => clear)).toMatchObject([{ name: 'sword', value: expect.closeTo(0.5, 1) }]);
  });

  test('a match that uses a banned name is an error', async () => {
    const folder = scratchFolder({
      'cheat.mjs': `export default { name: 'cheat', bans: ['built'], content: { built: ['wall'] },
        play({ event }, record) { event({ seat: 1, kind: 'built', name: 'wall' }); record(1, [{}, {}]); return { winners: [0] }; } };`,
    });
    const { verdict, errors } = await runExperiment(
      { game: join(folder, 'cheat.mjs'), seeds: 20, ablate: { kind: 'built' } },
      { db: newDb(), workers: 1, replays: 0 },
    );
    expect([verdict, errors[0].message]).toEqual([
      'error',
      expect.stringContaining('seat 1 used the banned built "wall" on turn 1'),
    ]);
  });

  test.each([
    [{ kind: 'played' }, /cards cannot ban "played"/],
    [{ kind: 'dealt', names: ['c1', 'c77'] }, /"dealt" has no "c77"/],
    [{ kind: 'dealt', rate: 1 }, /rate/],
  ])('%j is refused', (ablate, message) =>
    expect(runExperiment({ game: cards, ablate }, { db: newDb() })).rejects.toThrow(message),
  );
});

describe('screen', async () => {
  const db = newDb();
  const experiment = {
    game: dials,
    seeds: 300,
    screen: { knobs: ['dials.*', 'units.*'] },
    gates: [
      { name: 'length', median: 'turns', at_most: 50 },
      { name: 'mean length', mean: 'turns', at_most: 50 },
      { name: 'loot', mean: 'loot', at_most: 50 },
      { name: 'seats', share: 'won', by: 'seat', at_least: 0.4 },
    ],
  };
  const result = await runExperiment(experiment, { db, workers: 1, replays: 0 });
  const clearFor = (name) =>
    Object.fromEntries(
      result.screening.filter(({ gate, clear }) => gate === name && clear).map(({ knob, value }) => [knob, value]),
    );

  test('names the knobs that move each gate, and by how much a quarter more of them does', () => {
    expect(clearFor('mean length')).toEqual({ 'dials.3': expect.closeTo(5, 0), 'dials.21': expect.closeTo(-2.5, 0) });
    expect(Object.keys(clearFor('length'))).toEqual(['dials.3', 'dials.21']);
    expect(clearFor('length')['dials.3']).toBeCloseTo(5, -0.4);
    expect(clearFor('seats')).toEqual({});
    expect(result.verdict).toBe('pass');
  });

  test('allows for a whole number that moves by more, a knob that moves one way, and a boolean', () => {
    expect(clearFor('loot')).toEqual({
      'units.count': expect.closeTo(1.5, 1),
      'units.floor': expect.closeTo(2.5, 1),
      'units.flying': expect.closeTo(4, 1),
    });
    expect(result.screening_notes.join()).toContain('being 0 or fixed: units.bonus');
  });

  test('a setting that the game refuses costs only the knobs at fault', () => {
    expect(result.games).toMatchObject({ played: 600, errored: 0 });
    expect(result.screening_notes.join()).toContain('refuses 1 move alone, and 1 mix');
    expect(result.screening.filter(({ value }) => value === null)).toEqual([]);
  });

  test('later rounds move the suspects on every seed, and any match can be replayed with its setting', async () => {
    const replays = await Promise.all(
      [298, 299, 300].map((seed) => replayMatch({ db, seed, variant: 'mirrored', trust: true })),
    );
    for (const { verified, set } of replays)
      expect([verified, [7.5, 12.5].includes(set['dials.21'])]).toEqual([true, true]);
  });

  test('gate gives the same from the store, and a run that is cut short in a later round resumes to it', async () => {
    expect((await judgeGates({ db })).screening).toEqual(result.screening);
    const [other, stop] = [newDb(), new AbortController()];
    const onProgress = ({ finished }) => finished > 300 && stop.abort(new Error('cut'));
    await expect(
      runExperiment(experiment, { db: other, workers: 1, replays: 0, signal: stop.signal, onProgress }),
    ).rejects.toThrow('cut');
    expect(await runExperiment(experiment, { db: other, workers: 2, replays: 0, resume: true })).toEqual(result);
  });

  test.each([
    [{ screen: { knobs: ['dial.*'] } }, {}, /no knob of dials matches "dial.\*". Did you mean dials.\*/],
    [{ screen: { knobs: 'units.bonus' } }, {}, /each of these knobs is 0 or fixed/],
    [{ screen: { knobs: '*', gates: ['lot'] } }, {}, /there is no gate "lot"/],
    [{}, { shard: '1/2' }, /cannot be split/],
  ])('%j %j is refused', (keys, options, message) =>
    expect(runExperiment({ ...experiment, ...keys }, { db: newDb(), ...options })).rejects.toThrow(message),
  );
});

describe('capped games are no result', () => {
  // Seat 0 wins if `edge` is up. `stall` only stops games, and so does having the wall, or the deck of that name.
  const GAME = `export default { seats: 2, knobs: { stall: 0.5, edge: 0.7 }, bans: ['held'], content: { held: ['wall'] },
    play({ rng, knobs, options, turnLimit }, record) {
      const [isStalled, winner] = [rng.float() < knobs.stall || options.some(({ deck }) => deck === 'wall'), Number(rng.float() > knobs.edge)];
      record(isStalled ? turnLimit : 1, [{}, {}]);
      return isStalled ? { capped: true } : { winners: [winner] };
    } }`;
  const game = join(scratchFolder({ 'game.mjs': GAME }), 'game.mjs');
  const run = (keys) => runExperiment({ game, players: ['a', 'a'], ...keys }, { db: newDb(), workers: 1, replays: 0 });

  test('a knob that only makes games stall is not said to move who wins, unless they are draws', async () => {
    const experiment = { seeds: 600, screen: { knobs: '*' }, gates: [{ share: 'winner_seat = 0', at_most: 0.6 }] };
    const clearIn = ({ screening }) => screening.flatMap(({ knob, clear }) => (clear ? knob : []));
    expect(clearIn(await run(experiment))).toEqual(['edge']);
    expect(clearIn(await run({ ...experiment, capped_games: 'draw' })).sort()).toEqual(['edge', 'stall']);
  });

  test.each([{ ablate: { kind: 'held' } }, { matchups: { deck: ['wall', 'x', 'y'] } }])(
    'the headline of %j says what they could hide',
    async (study) => {
      const { headline } = batchReport(await run({ seeds: 20, ...study }));
      expect(JSON.stringify(headline)).toContain('capped games could hide one');
    },
  );
});
