import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkGame } from '../../../app/check.ts';
import { runExperiment } from '../../../app/run.ts';
import { secretsFaults } from '../../../batch/check/secrets.ts';
import { requestLine } from '../../../batch/games/processes/messages.ts';
import { matchDigest } from '../../../batch/match/digest.ts';
import { changesSince } from '../../../batch/replay/play-again.ts';
import { traceMatch } from '../../../batch/runner/pool/tracing.ts';
import { classic, countWins, example, openGame, playSeeds, raceWith, writeModule } from '../../support/own-games.ts';
import { scratchFolder } from '../../support/scratch.ts';

const mcts = { ai: 'mcts', iterations: 40 };
const run = (experiment, options) =>
  runExperiment(experiment, { db: join(scratchFolder(), 'a.duckdb'), workers: 1, replays: 0, ...options });

/** One seat names the top card of four. */
const guessing = (keys) =>
  writeModule(`export default { seats: 1, setup: ({ rng }) => ({ deck: rng.shuffle([0, 1, 2, 3]), guess: -1 }),
    toMove: () => 0, actions: () => [0, 1, 2, 3], apply(s, guess) { s.guess = guess; }, metrics: ({ guess }) => ({ guess }),
    outcome: (s) => s.guess >= 0 && { winners: s.guess === s.deck[0] ? [0] : [] }, ${keys} };`);
const hidesDeck = 'hidden: (s) => [s.deck]';

describe('hidden information', () => {
  test.each(['mcts', 'greedy'])(
    '%s is refused before any match, until the game says what is hidden',
    async (player) => {
      await expect(run({ game: guessing(''), players: [player] })).rejects.toThrow(
        /setup\(\) draws chance.* Add hidden:/,
      );
    },
  );

  test('other players are not, nor is search where the draw is plain to see', async () => {
    expect(await playSeeds({ game: guessing(''), players: ['random'] }, 1)).toHaveLength(1);
    expect(await playSeeds({ game: classic('march'), players: [mcts, mcts] }, 1)).toHaveLength(1);
  });

  test('a secret that only a rare seed draws makes that match an error', async () => {
    const game = guessing('setup: ({ rng }) => ({ deck: rng.int(400) ? [0, 1] : [1, 0], guess: -1 })');
    await expect(playSeeds({ game, players: ['greedy'] }, 2000)).rejects.toThrow('setup() draws chance');
  });

  test.each([mcts, 'greedy'])('with hidden, the secret has no part at all in the choice of %j', async (player) => {
    const guessesWith = async (deck) => {
      const game = guessing(`${hidesDeck}, setup: () => ({ deck: ${deck}, guess: -1 })`);
      return (await playSeeds({ game, players: [player] }, 30)).map(({ rows }) => rows.metrics.get('guess')[0]);
    };
    const guesses = await guessesWith('[0, 1, 2, 3]');
    expect(new Set(guesses).size).toBe(4);
    expect(await guessesWith('[3, 1, 0, 2]')).toEqual(guesses);
    expect(await guessesWith('Int8Array.of(2, 3, 0, 1)')).toEqual(guesses);
  });

  test('pools are dealt apart', async () => {
    const setup = 'setup: ({ rng }) => ({ deck: [2, 2], other: rng.shuffle([0, 0, 0, 0, 0, 1]), guess: -1 })';
    const winsWith = (hidden) =>
      countWins({ game: guessing(`${setup}, hidden: (s) => (${hidden})`), players: ['mcts'] }, 0, 10);
    expect([await winsWith('{ a: [s.deck], b: [s.other] }'), await winsWith('[s.deck, s.other]')]).toEqual([10, 0]);
  });

  test.each([
    ['hidden: (s) => s.deck', /hidden\(\) gave \[.*Return a list of arrays/],
    ['hidden: (s) => [s.deck.slice(0, 2)]', /a new array and no part of the state/],
    ['hidden: true', /hidden must be a function/],
  ])('%s is an error', async (keys, message) => {
    await expect(playSeeds({ game: guessing(keys), players: [mcts] }, 1)).rejects.toThrow(message);
  });
});

describe('check', () => {
  const said = ({ kind, message, mend }) => `${kind}: ${message} ${mend}`;

  /** What the audit finds with each of a game's players, on this thread. */
  async function findingsOf(path) {
    const { game } = await openGame({ game: path });
    const traces = [];
    for (const ai of Object.keys(game.players)) {
      const players = new Array(game.seats.min).fill({ ai, options: {} });
      const audit = [];
      const tell = ({ type, note }) => type === 'audit' && audit.push(note);
      await traceMatch(game, { seed: 1, knobs: {}, players, turnLimit: 10 }, { mode: 'audit' }, tell).catch((error) => {
        // Search itself notices when a redrawn state lacks one of its actions.
        expect(error.message).toContain("lacks one of the state's legal actions");
      });
      traces.push({ audit, flaws: [] });
    }
    return secretsFaults(traces).map(([fault]) => said(fault));
  }

  test.each([
    ['', /^hidden-information: .*would see every hand/],
    [
      `${hidesDeck}, players: { cheat: (s) => s.deck[0] }`,
      /player cheat in seat 0 chose \d, but \d once only its secrets/,
    ],
  ])('fails a game with %j', async (keys, message) => {
    expect((await checkGame(guessing(keys), { seeds: 2 })).findings.map(said)).toEqual([
      expect.stringMatching(message),
    ]);
  });

  test.each([
    [`${hidesDeck}, actions: (s) => [0, 1, 2, 3].filter((card) => card !== s.deck[3])`, /legal actions/],
    [
      'determinize(s, seat, { rng }) { if (rng.int(5) === 0) rng.shuffle(s.deck); }',
      /could infer the secret state\.deck/,
    ],
    ['hidden: () => []', /never changed the state/],
  ])('finds the leak in a game with %j', async (keys, message) => {
    expect((await findingsOf(guessing(keys)))[0]).toMatch(message);
  });

  test('passes a shuffle in place, and a game whose seats answer open moves', async () => {
    expect(await findingsOf(guessing('determinize(s, seat, { rng }) { rng.shuffle(s.deck); }'))).toEqual([]);
    expect(await findingsOf(classic('kuhn'))).toEqual([]);
  });

  test('points a hidden pending move to the simultaneous form', async () => {
    const game =
      writeModule(`export default { setup: () => ({ sides: [] }), toMove: (s) => s.sides.length, actions: () => [0, 1],
      apply(s, side) { s.sides.push(side); }, determinize(s, seat, { rng }) { if (s.sides.length === 1) s.sides[0] = rng.int(2); },
      outcome: ({ sides: [a, b] }) => (b === undefined ? undefined : { winners: [a ^ b] }) };`);
    expect((await findingsOf(game))[0]).toMatch(/^pending-move: .* toMove gives \[0, 1\]/);
  });
});

describe('options', () => {
  const open = (keys, player) => openGame({ game: raceWith(keys), players: [player, 'random'] });

  test.each(['time_ms', 'timeLimit', 'max_depth', 'depth', 'simulations', 'rollout_limit', 'playouts', 'uct_c'])(
    '%s is refused, since search would ignore it',
    async (name) => {
      for (const ai of ['mcts', 'greedy'])
        await expect(open('', { ai, [name]: 5 })).rejects.toThrow(`has no option "${name}"`);
    },
  );

  test('labels pass through, and so does what the game declares', async () => {
    await open('', { ai: 'mcts', faction: 'elves', skill: 2, timeline: 'late', deck: 'a' });
    await open('playerOptions: { depth: { min: 1 } }', { ai: 'mcts', depth: 3 });
  });

  const declared = `playerOptions: { faction: ['elves', 'orcs'] },
    players: { racer: { options: { dare: { min: 0, max: 1 } }, choose: (s, actions, { options }) => actions[options.dare] } }`;

  test.each([
    [{ ai: 'racer', faction: 'elfs' }, 'Did you mean elves?'],
    [{ ai: 'racer', dare: 2 }, 'dare must be a number from 0 to 1'],
    [{ ai: 'random', dare: 1 }, 'has no option "dare"'],
    [{ ai: 'mcts', rollout: 'raser' }, 'Did you mean racer?'],
  ])('once they are declared, %j is refused', async (player, message) => {
    await expect(open(declared, player)).rejects.toThrow(message);
  });

  test("a rollout's script gets the options of the seat that it plays", async () => {
    const players = [
      { ...mcts, rollout: 'racer', dare: 1, faction: 'orcs' },
      { ai: 'racer', dare: 0 },
    ];
    expect((await playSeeds({ game: raceWith(declared), players }, 1))[0].capped).toBe(false);
    await expect(openGame({ game: raceWith("mcts: { rollout: 'carefull' }") })).rejects.toThrow(
      'Did you mean careful?',
    );
  });
});

describe('bans', () => {
  const banning = (more = '') =>
    raceWith(`bans: ['move'], contentOf: (s, name) => ({ kind: 'move', name }), players: { last: (s, actions) => actions.at(-1) },
      apply(s, action, context) { if (context.banned[s.moves % 2].includes(action)) throw new Error('Banned.'); race.apply(s, action, context); }, ${more}`);
  const playWith = async (game, player, banned) =>
    (await openGame({ game, players: [player, player] })).play(1, undefined, banned);

  test.each([mcts, { ...mcts, rollout: 'last' }, 'greedy', 'random', 'last'])(
    '%j never tries a banned action',
    async (player) => {
      const { rows } = await playWith(banning(), player, [['leap'], []]);
      expect([...rows.metrics.get('distance')].filter((_, row) => rows.seat[row] === 0).slice(0, 4)).toEqual([
        2, 4, 6, 8,
      ]);
    },
  );

  test("nor on fast rules, whose own rollout then gives way to the harness's", async () => {
    const game = writeModule(`import four, { rules } from ${JSON.stringify(example('connect-four.ts'))};
      export default { ...four, bans: ['column'], mcts: { rolloutLimit: 10 }, contentOf: (board, column) => ({ kind: 'column', name: String(column) }),
        rules: { ...rules,
          rollout() { throw new Error('Its own.'); }, apply(board, column) { if (column === 3) throw new Error('Banned.'); rules.apply(board, column); } } };`);
    const { play } = await openGame({ game, players: [mcts, mcts], turn_limit: 4 });
    expect((await play(1, undefined, [['3'], ['3']])).turns).toBe(4);
  });

  test('contentOf is not asked while nothing is banned, and a ban covers only the kinds in bans', async () => {
    const digestOf = async (...match) => matchDigest(await playWith(...match));
    const plain = await digestOf(raceWith(''), mcts);
    expect(await digestOf(banning('contentOf() { throw new Error("Asked."); }'), mcts, [[], []])).toBe(plain);
    expect(await digestOf(banning("bans: ['card'], apply: race.apply"), mcts, [['leap'], []])).toBe(plain);
  });

  test('a seat whose every action is banned is an error', async () => {
    await expect(playWith(banning(), 'random', [[], ['walk', 'leap']])).rejects.toThrow(
      'every legal action of seat 1 is banned',
    );
  });

  test("a process's request has them only if there are any", () => {
    const bannedIn = (banned) => JSON.parse(requestLine({ seed: 1, banned })).banned;
    expect([bannedIn([[], []]), bannedIn([[], ['bolt']])]).toEqual([undefined, [[], ['bolt']]]);
  });
});

test('a finding names the variant in which search is blind', async () => {
  const variants = {
    blind: { players: [mcts, mcts] },
    guided: { players: [{ ...mcts, rollout: 'builder' }, 'farmer'] },
  };
  const { findings } = await run({ game: classic('wonders'), seeds: 3, variants });
  expect(findings.filter(({ kind }) => kind === 'blind_search')).toMatchObject([
    { variant: 'blind', seeds: [1, 2, 3] },
  ]);
});

test("a baseline and a replay name the free players' version as what changed", async () => {
  const file = join(scratchFolder(), 'baseline.json');
  const experiment = { game: raceWith(''), seeds: 3, players: ['greedy', 'careful'] };
  await run(experiment, { saveBaseline: file });
  const { players_version, ...earlier } = JSON.parse(readFileSync(file, 'utf8'));
  writeFileSync(file, JSON.stringify(earlier));
  const { baseline } = await run(experiment, { baseline: file });
  expect(baseline.settings).toEqual([{ setting: 'free players version', from: '1', to: players_version }]);

  const { game } = await openGame(experiment);
  const variants = [{ players: [{ ai: 'greedy' }] }];
  const changesWith = (provenance) =>
    changesSince({ game, knobs: { goal: 30, head_start: 0 }, experiment: { variants }, provenance }, game);
  expect(changesWith({})).toEqual([{ what: 'players', stored: '1', now: players_version }]);
  expect(changesWith({ playersVersion: players_version })).toEqual([]);
});
