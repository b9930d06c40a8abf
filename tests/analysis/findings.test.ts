import { describe, expect, test } from 'vitest';
import { findUnpickedContent } from '../../analysis/findings/content.ts';
import { findInGames } from '../../analysis/findings/find.ts';
import { findInertKnobs } from '../../analysis/findings/inert-knobs.ts';
import { fairGames } from '../../scripts/fair-games.ts';
import { Random } from '../../sim/core/random.ts';
import { judgeWritten, withWrittenGames } from '../support/written-games.ts';

const times = (count, gameOf) => Array.from({ length: count }, (_, index) => gameOf(index));
const findingsOf = async (kind, games, keys = {}) =>
  (await judgeWritten(games, keys)).findings.filter((finding) => finding.kind === kind);
const duel = (index, more = {}) => ({ turns: { 50: [{ gold: index }, { gold: 0 }] }, winners: [index % 2], ...more });
const faction = (name) => ({ ai: 'bot', options: { faction: name } });

test.each([
  [10, 2],
  [100, 2],
  [100, 4],
])('a fair game rarely gives a finding, over %i seeds and %i seats', (seeds, seats) => {
  const dice = new Random(seeds, `fair-${seats}`);
  const alarms = times(300, () => findInGames(fairGames(seeds, seats, dice), 'base', 'score', 1)).filter(
    ({ findings }) => findings.length > 0,
  );
  expect(alarms.length / 300).toBeLessThanOrEqual(0.06);
});

describe('advantages', () => {
  test('ten wins in ten are a seat advantage, and seven are not', async () => {
    const games = (wins) => times(10, (index) => duel(index, { winners: [index < wins ? 1 : 0] }));
    expect(await findingsOf('seat_advantage', games(10))).toMatchObject([
      { message: 'Seat 1 wins 10 of 10 decided games (100%), where 50% would be even.', seeds: [1, 2, 3, 4, 5] },
    ]);
    expect(await findingsOf('seat_advantage', games(7))).toEqual([]);
  });

  test('the rotations of four seeds are not eight samples', async () => {
    const games = times(8, (index) => duel(index, { seed: index >> 1, rotation: index % 2, winners: [0] }));
    expect(await findingsOf('seat_advantage', games)).toEqual([]);
  });

  test('a faction that wins from either seat is named, and the seat is not', async () => {
    const games = times(40, (index) =>
      duel(index, { players: (index % 2 ? ['orcs', 'elves'] : ['elves', 'orcs']).map(faction) }),
    );
    expect((await judgeWritten(games, {})).findings).toMatchObject([
      { kind: 'faction_advantage', message: expect.stringContaining('faction "elves" wins 40 of 40') },
    ]);
  });

  test('a faction that never leaves its seat cannot be told from it', async () => {
    const games = times(20, (index) => duel(index, { players: ['elves', 'orcs'].map(faction), winners: [0] }));
    expect((await judgeWritten(games, {})).findings).toMatchObject([
      { kind: 'seat_advantage', message: expect.stringContaining('also differ in faction') },
    ]);
  });
});

describe('lengths', () => {
  const lasting = (lengthOf) =>
    times(100, (index) => duel(index, { turns: { [lengthOf(index)]: [{ gold: index }, {}] } }));

  test('stalls are counted and named', async () => {
    const games = times(10, (index) =>
      index < 7 ? duel(index) : { turns: { 300: [{ gold: index }, {}] }, capped: true },
    );
    expect(await findingsOf('stalls', games)).toMatchObject([
      { message: expect.stringContaining('3 of 10 games stall'), seeds: [8, 9, 10] },
    ]);
  });

  test('two clusters are found', async () => {
    const [{ message }] = await findingsOf(
      'length_clusters',
      lasting((index) => (index < 30 ? 40 : 200) + (index % 21)),
    );
    expect(message).toMatch(/30% around turn 4\d, and 70% around turn 21\d/);
  });

  test.each([
    ['in steps of ten', (index) => 10 * (1 + (index % 6))],
    ['all odd', (index) => 5 + 2 * (index % 3)],
    ['with a long tail', (index) => Math.ceil(-40 * Math.log((index + 0.5) / 100))],
  ])('lengths %s are one cluster', async (_, lengthOf) => {
    expect(await findingsOf('length_clusters', lasting(lengthOf))).toEqual([]);
  });
});

test('seeds that play the same game are duplicates', async () => {
  expect(
    (
      await findingsOf(
        'duplicate_games',
        times(10, () => duel(0)),
      )
    )[0].message,
  ).toContain('All 10 seeds played the same game');
  expect(
    await findingsOf(
      'duplicate_games',
      times(20, (index) => duel(index % 4)),
    ),
  ).toMatchObject([{ message: expect.stringContaining('16 of 20 seeds repeat'), seeds: [1, 5, 9, 13, 17] }]);
});

describe('snowballing', () => {
  /** The winner trails until `takesLead`, and leads from then on. */
  const race = (takesLead, metric) =>
    times(30, (index) => {
      const seatsAt = (turn) =>
        [0, 1].map((seat) => ({ [metric]: index + Number((seat === index % 2) === turn >= takesLead) }));
      return duel(index, { turns: Object.fromEntries(times(20, (turn) => [turn + 1, seatsAt(turn + 1)])) });
    });

  test('an early lead that always holds is named with its turn', async () => {
    const { findings, leads } = await judgeWritten(race(4, 'score'), {});
    expect(leads).toMatchObject([{ decided_by_turn: 4, lead_changes: 1, comebacks: 0 }]);
    expect(findings).toMatchObject([
      { kind: 'snowballing', message: expect.stringContaining('score at turn 4, 20% of the way in') },
    ]);
  });

  test('late comebacks are no snowball, by the metric that standing names', async () => {
    const { findings, leads } = await judgeWritten(race(18, 'land'), { standing: 'land' });
    expect([findings, leads]).toMatchObject([[], [{ metric: 'land', decided_by_turn: 18, comebacks: 1 }]]);
    await expect(judgeWritten(race(18, 'land'), { standing: 'lnad' })).rejects.toThrow('Did you mean land?');
  });
});

describe('eligibility', () => {
  const gates = [{ name: 'gap', median: 'highest.tier - lowest.tier', where: 'lowest.tier >= 2', at_most: 4 }];

  test('the seat that never develops is named, with its fate', async () => {
    const games = times(10, (index) => ({
      turns: {
        [109 + index]: [
          { tier: 5, alive: 1 },
          { tier: 1, alive: 0 },
        ],
        150: [
          { tier: 6, alive: 1 },
          { tier: 1, alive: 0 },
        ],
      },
      winners: [0],
    }));
    expect((await findingsOf('ineligible', games, { gates }))[0].message).toBe(
      '"gap" leaves out 10 of 10 games: seat 1 never passes tier 1 in 10 of 10 games, and is eliminated by median turn 113.5.',
    );
  });

  test('a condition that picks games on purpose needs no explaining', async () => {
    expect(
      await findingsOf('ineligible', times(10, duel), { gates: [{ mean: 'turns', where: 'seed < 3', at_most: 99 }] }),
    ).toEqual([]);
  });

  test('a gap closed from above is told from one closed from below', async () => {
    const variant = (name, leader, trailer) =>
      times(12, (index) =>
        duel(index, { variant: name, seed: index, turns: { 50: [{ tier: leader + (index % 3) }, { tier: trailer }] } }),
      );
    const games = [...variant('none', 7, 2), ...variant('brake', 4, 2), ...variant('help', 7, 5)];
    expect(await findingsOf('leader_held_down', games, { gates })).toMatchObject([
      {
        variant: 'brake',
        message: expect.stringMatching(
          /gap in tier closes by 3 .* held down \(-3\)\. The trailer is no better off \(0\)/,
        ),
      },
    ]);
  });
});

describe('content', () => {
  const built = (seat, name, turn) => ({ turn, seat, kind: 'built', name });
  const games = times(40, (index) =>
    duel(index, {
      events: [built(index % 2, 'wonder', 5), built(index % 2, 'arch', 49), built((index >> 1) % 2, 'mill', 5)],
    }),
  );

  test("an early pick that nearly always wins is named, and a winner's late pick is not", async () => {
    const [{ message }] = await findingsOf('always_wins', games);
    expect(message).toContain('"built wonder" (40 of 40 games)');
    expect(message).not.toMatch(/arch|mill/);
  });

  test('what a seat that always wins happens to pick is not blamed', async () => {
    const lopsided = times(40, (index) => duel(index, { winners: [0], events: [built(0, 'forge', 5)] }));
    expect(await findingsOf('always_wins', lopsided)).toEqual([]);
  });

  test('declared content that no game picks is named', async () => {
    const game = { content: { built: ['wonder', 'folly', 'mill'] } };
    const findings = await withWrittenGames(games, {}, (store, batch) =>
      findUnpickedContent({ store, batch: { ...batch, game } }, 40),
    );
    expect(findings).toMatchObject([
      { kind: 'never_picked', message: expect.stringContaining('built, 1 of 3 (folly)') },
    ]);
  });
});

test('a knob that changes no game is named once', () => {
  const sets = { none: {}, a: { a: 1 }, b: { b: 1 }, c: { c: 1 }, 'a+c': { a: 1, c: 1 } };
  const variants = Object.entries(sets).map(([name, set]) => ({ name, set }));
  const games = variants.flatMap(({ name, set }) =>
    times(3, (seed) => ({ variant: name, seed, rotation: 0, digest: `${seed} ${seed === 2 && set.b}` })),
  );
  const findings = findInertKnobs({ experiment: { variants }, knobs: { a: 0, b: 0, c: 0 } }, games);
  expect(findings.map(({ message }) => message.split(' changed')[0])).toEqual([
    'Moving a from 0 to 1',
    'Moving c from 0 to 1',
  ]);
});
