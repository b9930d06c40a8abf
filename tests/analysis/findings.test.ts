import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findInertKnobs } from '../../analysis/findings/inert-knobs.ts';
import { Scope } from '../../analysis/scope/scope.ts';
import { importTelemetry } from '../../app/import.ts';
import { scratchFolder } from '../support/scratch.ts';
import { judgeWritten, withWrittenGames } from '../support/written-games.ts';

const times = (count, gameOf) => Array.from({ length: count }, (_, index) => gameOf(index));
const findingsOf = async (kind, games, keys = {}) =>
  (await judgeWritten(games, keys)).findings.filter((finding) => finding.kind === kind);
const duel = (index, more = {}) => ({ turns: { 50: [{ gold: index }, { gold: 0 }] }, winners: [index % 2], ...more });
const faction = (name) => ({ ai: 'bot', options: { faction: name } });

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

describe('skill', () => {
  const as = (ai, name) => ({ ai, options: { faction: name } });
  /** A game that `hard` wins if told so, from the given seat and with the given faction. */
  const against = (index, seat, name, hardWins) => {
    const players = [as('hard', name), as('easy', name === 'elves' ? 'orcs' : 'elves')];
    return duel(index, { players: seat ? players.toReversed() : players, winners: [hardWins ? seat : 1 - seat] });
  };

  test('a faction that always goes with the better player is not credited with its wins', async () => {
    const games = times(200, (index) => against(index, index % 2, 'elves', index % 8 < 6));
    expect((await judgeWritten(games, {})).findings).toMatchObject([
      {
        kind: 'faction_advantage',
        message: expect.stringContaining('150 of 200 decided games (75%), but that goes with the player "hard"'),
        confounded_with: ['player'],
      },
    ]);
  });

  test('nor is a seat, and a budget of search is part of the player', async () => {
    const players = [1000, 10].map((iterations) => ({ ai: 'mcts', options: { iterations } }));
    const games = times(100, (index) => duel(index, { players, winners: [Number(index % 5 === 0)] }));
    expect((await judgeWritten(games, {})).findings).toMatchObject([
      { kind: 'seat_advantage', message: expect.stringContaining('the player "mcts, iterations 1000"') },
    ]);
  });

  /** `hard` has the elves in four games of five. */
  const mostlyElves = (hardWins) =>
    times(1000, (index) => {
      const name = index % 5 ? 'elves' : 'orcs';
      return against(index, index % 2, name, hardWins(Math.floor(index / 10) % 10, name));
    });

  test("a better player's favourite faction is no finding", async () => {
    const games = mostlyElves((roll) => roll < 8);
    expect((await judgeWritten(games, {})).findings).toEqual([]);
  });

  test("a faction that beats the better player's favourite, whoever has it, is named", async () => {
    const games = mostlyElves((roll, name) => roll < (name === 'elves' ? 6 : 10));
    expect((await judgeWritten(games, {})).findings).toMatchObject([
      { message: expect.stringMatching(/"orcs" wins 520 of 1,000 .* players and seats alone would give 39%/) },
    ]);
  });

  test("the better player's early lead and early picks are neither a snowball nor strong content", async () => {
    const games = times(200, (index) => {
      const seat = index % 2;
      const seatsAt = (turn) => [0, 1].map((other) => ({ score: other === seat ? turn + index : 0 }));
      return {
        ...against(index, seat, index % 4 < 2 ? 'elves' : 'orcs', index % 25 > 0),
        turns: Object.fromEntries(times(20, (turn) => [turn + 1, seatsAt(turn + 1)])),
        events: [{ turn: 1, seat, kind: 'built', name: 'forge' }],
      };
    });
    expect((await judgeWritten(games, {})).findings).toEqual([]);
  });
});

describe('teams', () => {
  /** Team-mates share a score, and the winners lead from turn 3. */
  const teamGame = (index, winners, more = {}) => {
    const seatsAt = (turn) => times(4, (seat) => ({ score: index + Number(winners.includes(seat) === turn >= 3) }));
    return { turns: Object.fromEntries(times(20, (turn) => [turn + 1, seatsAt(turn + 1)])), winners, ...more };
  };

  test('a team of seats is named whole, and its lead and its content count for both', async () => {
    const games = times(200, (index) => {
      const winners = index % 10 < 7 ? [0, 2] : [1, 3];
      return teamGame(index, winners, { events: [{ turn: 1, seat: winners[1], kind: 'built', name: 'wonder' }] });
    });
    const { findings, leads } = await judgeWritten(games, {});
    expect(leads).toMatchObject([{ games: 200, decided_by_turn: 3, lead_changes: 1, comebacks: 0 }]);
    expect(findings).toMatchObject([
      { message: 'Seats 0 and 2 win 140 of 200 decided games (70%), where 50% would be even.' },
      { kind: 'snowballing', message: expect.stringContaining('the team that leads in score at turn 3') },
      { kind: 'always_wins', message: expect.stringContaining('"built wonder" (+') },
    ]);
  });

  test.each([
    ['a label names the teams', () => 'villager'],
    ['the village has several roles', (seat) => (seat % 2 ? 'villager' : 'seer')],
  ])('one against three is even at half the games, when %s', async (_, roleOf) => {
    const games = (wolfWins) =>
      times(200, (index) => {
        const wolf = index % 4;
        const winners = wolfWins(index >> 2) ? [wolf] : [0, 1, 2, 3].filter((seat) => seat !== wolf);
        const players = times(4, (seat) => faction(seat === wolf ? 'wolf' : roleOf(seat)));
        return teamGame(index, winners, { players });
      });
    const advantages = async (wolfWins) =>
      (await judgeWritten(games(wolfWins), {})).findings.filter(({ kind }) => kind.endsWith('advantage'));
    expect(await advantages((round) => round % 2)).toEqual([]);
    expect(await advantages((round) => round % 5)).toMatchObject([
      { message: expect.stringContaining('"wolf" wins 160 of 200 decided games (80%)') },
    ]);
  });

  test('a seat that shares most wins is named, and a win that all share is a draw', async () => {
    const games = times(90, (index) => teamGame(index, index < 60 ? [0, 1 + (index % 3)] : [0, 1, 2, 3]));
    expect(await findingsOf('seat_advantage', games)).toMatchObject([
      { message: 'Seat 0 wins 60 of 60 decided games (100%), where 50% would be even.' },
    ]);
  });
});

describe('games whose winner is unknown', () => {
  const withOthers = (count, ending) =>
    times(40 + count, (index) => duel(index, index < 40 ? { winners: [0] } : { winners: [], ...ending }));
  const doubts = async (games, keys) => (await findingsOf('seat_advantage', games, keys))[0].unknown_games;

  test('a finding says when they could overturn it, and only then', async () => {
    expect((await findingsOf('seat_advantage', withOthers(60, { capped: true })))[0].message).toContain(
      '60 more games have no known winner, and could overturn this.',
    );
    expect(await doubts(withOthers(3, { capped: true }))).toBeUndefined();
  });

  test('an imported game with no outcome is unknown, and a draw is not', async () => {
    const doubtsOfImport = async (ending) => {
      const folder = scratchFolder();
      const rows = times(100, (game) => (game < 40 ? `${game},9,0,1,gold\n${game},9,1,0,gold` : ending(game)));
      writeFileSync(join(folder, 'games.csv'), ['game,turn,seat,won,reason', ...rows].join('\n'));
      const options = { db: join(folder, 'results.duckdb') };
      return (await importTelemetry(join(folder, 'games.csv'), options)).findings[0].unknown_games;
    };
    expect(await doubtsOfImport((game) => `${game},9,0,,\n${game},9,1,,`)).toBe(60);
    expect(await doubtsOfImport((game) => `${game},9,0,0,tie\n${game},9,1,0,tie`)).toBeUndefined();
  });

  test('capped_games: draw makes the limit a rule', async () => {
    expect(await doubts(withOthers(60, { capped: true }), { capped_games: 'draw' })).toBeUndefined();
  });
});

describe('large batches', () => {
  test('the last of many variants is read, and its last seeds', async () => {
    const games = times(300 * 40, (index) => {
      const [seed, variant] = [Math.floor(index / 40), index % 40];
      return duel(index, { seed, variant: `v${variant}`, winners: [variant === 39 && seed >= 150 ? 0 : seed % 2] });
    });
    const { findings, findings_sample } = await judgeWritten(games, {});
    expect(findings).toMatchObject([{ variant: 'v39', message: expect.stringContaining('225 of 300') }]);
    expect(findings_sample).toBeUndefined();
  });

  test('a sample takes whole seeds from all over the batch, and says so', async () => {
    const games = times(16_000, (index) =>
      duel(index, { seed: index >> 1, rotation: index % 2, ...(index >= 12_000 && { winners: [], capped: true }) }),
    );
    const gates = [{ mean: 'turns', where: 'NOT capped', at_most: 99 }];
    const { findings, findings_sample } = await judgeWritten(games, { gates });
    expect(findings_sample).toContain('10,000 of 16,000 games, and the turns and events of 2,000');
    expect(findings.map(({ kind }) => kind)).toEqual(['ineligible', 'stalls']);
    for (const { message } of findings) {
      const [part, whole] = /([\d,]+) of ([\d,]+)/
        .exec(message)
        .slice(1)
        .map((text) => Number(text.replace(',', '')));
      expect([part % 2, part / whole]).toEqual([0, expect.closeTo(0.25, 1)]);
      expect(message).toMatch(/From a random sample of [\d,]+ of 16,000 games/);
    }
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

describe('duplicates', () => {
  /** A game of 20 turns or more, whose first seat records this. */
  const recording = (readingsAt, turns = 20) => ({
    turns: Object.fromEntries(times(turns, (turn) => [turn + 1, [readingsAt(turn + 1), {}]])),
    winners: [1],
  });
  const earning = (rate) => recording((turn) => ({ gold: turn * rate }));

  test('seeds that play the same game are named', async () => {
    const [alone, four] = [times(10, () => earning(1)), times(20, (index) => earning(index % 4))];
    expect((await findingsOf('duplicate_games', alone))[0].message).toContain('All 10 seeds played the same game');
    expect(await findingsOf('duplicate_games', four)).toMatchObject([
      { message: expect.stringContaining('16 of 20 seeds repeat'), seeds: [1, 5, 9, 13, 17] },
    ]);
  });

  test.each([
    ['nothing, and always ends alike', () => recording(() => ({}))],
    ['nothing', (index) => recording(() => ({}), 20 + 10 * (index % 2))],
    ['only the moves made', (index) => recording((turn) => ({ moves: turn }), 20 + 10 * (index % 2))],
    ['only its last score', (index) => duel(index % 4)],
    ['one thing that happens once', (index) => recording((turn) => ({ castles: Number(turn > 5 * (index % 3)) }))],
  ])('equal records are not equal games, if a game records %s', async (_, gameOf) => {
    expect(await findingsOf('duplicate_games', times(30, gameOf))).toEqual([]);
  });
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

  const tiered = (name, turnsOf, more) =>
    times(12, (seed) => {
      const reached = turnsOf(seed);
      const turns = times(40, (turn) => [turn + 1, reached.map((at) => ({ tier: turn + 1 >= at ? 2 : 1 }))]);
      return { variant: name, seed, turns: Object.fromEntries(turns), winners: [seed % 2], ...more };
    });
  const firstTurns = {
    seat_metrics: { arrival: { first_turn: 'tier >= 2' } },
    gates: [{ name: 'gap', mean: 'highest.arrival - lowest.arrival', where: 'highest.arrival < 40', at_most: 9 }],
  };

  test('in a first turn, the leader is the earliest', async () => {
    const games = [
      ...tiered('none', (seed) => [5 + (seed % 3), 30]),
      ...tiered('brake', (seed) => [20 + (seed % 3), 30], { winners: [], capped: true }),
      ...tiered('help', (seed) => [5 + (seed % 3), 15]),
    ];
    expect(await findingsOf('leader_held_down', games, firstTurns)).toMatchObject([
      { variant: 'brake', message: expect.stringMatching(/held down \(\+15\).*could overturn/), unknown_games: 12 },
    ]);
  });

  test('the seat whose first turn never comes is named', async () => {
    const games = tiered('base', (seed) => [5, seed < 8 ? 99 : 20]);
    const gates = [{ name: 'early', mean: 'turns', where: 'coalesce(highest.arrival, 99) < 40', at_most: 99 }];
    expect((await findingsOf('ineligible', games, { ...firstTurns, gates }))[0].message).toContain(
      'seat 1 never reaches arrival in 8 of 12 games',
    );
  });
});

describe('inert knobs', () => {
  const inert = (sets, seeds, gameOf) => {
    const games = times(seeds, (seed) =>
      Object.entries(sets).map(([variant, set]) => ({ ...gameOf(seed, set), variant, seed })),
    );
    const variants = Object.entries(sets).map(([name, set]) => ({ name, set }));
    return withWrittenGames(games.flat(), {}, async (store, batch) => {
      const experiment = { ...batch.experiment, variants: variants.map((one) => ({ ...one, players: [{}, {}] })) };
      return findInertKnobs(await Scope.open(store, { ...batch, experiment, knobs: { a: 0, b: 0, c: 0 } }, experiment));
    });
  };

  test('a knob that changes no game is named once', async () => {
    const sets = { none: {}, a: { a: 1 }, b: { b: 1 }, c: { c: 1 }, 'a+c': { a: 1, c: 1 } };
    const findings = await inert(sets, 3, (seed, { b }) => duel(seed === 2 && b ? 9 : seed));
    expect(findings.map(({ message }) => message.split(' changed')[0])).toEqual([
      'Moving a from 0 to 1',
      'Moving c from 0 to 1',
    ]);
  });

  test('a knob that changes only the last game of a large batch is not inert', async () => {
    const findings = await inert({ none: {}, a: { a: 1 }, b: { b: 1 } }, 4_000, (seed, { b }) =>
      duel(seed === 3_999 && b ? 0 : seed, seed % 4 ? {} : { winners: [], capped: true }),
    );
    expect(findings).toMatchObject([
      { message: expect.stringMatching(/^Moving a .* 4,000 games/), unknown_games: 1000 },
    ]);
  });
});
