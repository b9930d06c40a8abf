import { expect, test } from 'vitest';
import { effectiveKnobs } from '../../../sim/core/knobs.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { game, play } from './table.ts';

const SCRIPTS = ['scripted', 'scripted'];
const knobs = effectiveKnobs(game.knobs);
const matches = Array.from({ length: 60 }, (_, seed) => play(seed, SCRIPTS, { knobs }));

test('a match does not depend on what was played before it, or on being watched', () => {
  expect(play(7, SCRIPTS, { frame() {} })).toEqual(matches[7]);
});

test('it records what it declares, and names only declared content', () => {
  const { metrics, labels, matchMetrics } = game.records;
  expect(Object.keys(matches[0].turns[0][0])).toEqual([...metrics, ...labels]);
  expect(Object.keys(matches[0].outcome.metrics)).toEqual(matchMetrics);
  const named = matches.flatMap(({ events }) => events).filter(({ kind }) => kind in game.content);
  expect(named.filter(({ kind, name }) => !game.content[kind].includes(name))).toEqual([]);
});

test('games differ: both seats and all personalities win, cities change hands, and last stands happen', () => {
  const decided = matches.filter(({ outcome }) => !outcome.capped);
  expect(new Set(decided.map(({ outcome }) => outcome.winners[0])).size).toBe(2);
  expect(new Set(decided.map(({ outcome, turns }) => turns[0][outcome.winners[0]].personality)).size).toBe(4);
  const having = (wanted) => matches.filter(({ events }) => events.some(({ kind }) => kind === wanted)).length;
  expect(Math.min(having('captured'), having('last_stand_began'))).toBeGreaterThan(45);
});

test('tier_peak starts at 1 and can reach 10, and an eliminated seat keeps its peaks', () => {
  const { outcome, turns } = matches.find((match) => !match.outcome.capped);
  const loser = turns.map((seats) => seats[1 - outcome.winners[0]]);
  expect(loser[0].tier_peak).toBe(1);
  expect(loser.at(-1)).toMatchObject({ alive: 0, cities: 0, units: 0, peak_unit_tier: loser.at(-2).peak_unit_tier });
  expect(loser.at(-1).tier_peak).toBeGreaterThan(1);
  expect(matches.some((match) => match.turns.at(-1)[0].tier_peak === 10)).toBe(true);
});

test("the limit's turn is played in full, and an undecided game is capped", () => {
  const { outcome, turns } = play(1, SCRIPTS, { turnLimit: 20 });
  expect([turns.length, outcome.capped, outcome.winners]).toEqual([20, true, undefined]);
});

test('Legendary Warfare takes about 20 turns of research', () => {
  const spans = matches.flatMap(({ events }) =>
    [0, 1].flatMap((seat) => {
      const techs = events.filter((event) => event.kind === 'researched' && event.seat === seat);
      const index = techs.findIndex(({ name }) => name === 'legendary_warfare');
      return index < 0 ? [] : [techs[index].turn - techs[index - 1].turn];
    }),
  );
  const median = spans.sort((a, b) => a - b)[spans.length >> 1];
  expect(median).toBeGreaterThanOrEqual(15);
  expect(median).toBeLessThanOrEqual(25);
});

test('a personality can be asked for', () => {
  const { turns } = play(1, [{ ai: 'scripted', personality: 'scholar' }, 'random'], { turnLimit: 1 });
  expect(turns[0].map(({ personality }) => personality)).toEqual(['scholar', 'none']);
});

test('frames show the map, the cities, battles and last stands, and events have their places', () => {
  const frames = [];
  const { turns, events } = play(1, SCRIPTS, { frame: (_, frame) => frames.push(frame) });
  expect(frames).toHaveLength(turns.length);
  const last = frames.at(-1);
  for (const seat of [0, 1]) {
    expect(
      last.territory.filter((owner, tile) => owner === seat && last.terrains[last.terrain[tile]].name !== 'water'),
    ).toHaveLength(turns.at(-1)[seat].territory);
    expect(last.pieces.filter((piece) => piece.name === 'city' && piece.seat === seat)).toHaveLength(
      turns.at(-1)[seat].cities,
    );
  }
  expect(new Set(frames.flatMap(({ marks }) => marks.map(({ name }) => name)))).toEqual(
    new Set(['battle', 'shot', 'last stand']),
  );
  const { x, y } = events.find(({ kind }) => kind === 'captured');
  expect(last.pieces).toContainEqual(expect.objectContaining({ x, y, shape: 'square' }));
});

test("knobs that break the data's rules are refused before play", () => {
  const setup = { knobs: effectiveKnobs(game.knobs, { 'buildings.scriptorium.effects.science': 1 }) };
  expect(() => game.checkSetup(setup)).toThrow(/buildings.scriptorium.effects.science: .* predecessor library/);
});

test("a user's data is laid over the game's, and played", () => {
  const gazebo = { id: 'gazebo', category: 'culture', tier: 1, cost: 10, effects: { production: 50 } };
  const modded = game.withData(scratchFolder({ 'gazebo.json': { buildings: [gazebo] } }));
  const built = [];
  const match = { seed: 1, knobs: effectiveKnobs(modded.knobs), players: SCRIPTS, options: [{}, {}], turnLimit: 5 };
  modded.play({ ...match, event: ({ name }) => built.push(name) }, () => {});
  expect(built).toContain('gazebo');
  expect(modded.dataDigest).not.toBe(game.dataDigest);
});
