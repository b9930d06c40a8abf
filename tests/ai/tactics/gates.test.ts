import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_EXPERIMENT } from '../../../ai/tactics/experiment.ts';
import { runExperiment } from '../../../app/run.ts';
import { generatedChapter } from '../../../scripts/bench/generated-campaign.ts';
import { autoplay } from '../../support/cli.ts';
import { example } from '../../support/own-games.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { playOnce, shipped, tactics } from '../../support/tactics.ts';

const run = (experiment, options) =>
  runExperiment(experiment, { db: join(scratchFolder(), 'results.duckdb'), workers: 1, replays: 0, ...options });

/** Plays a broken game, and gives the results of some of the shipped gates, on the variants that they need. */
async function judgeBroken(names, seeds, keys) {
  const gates = DEFAULT_EXPERIMENT.gates.filter(({ name }) => names.includes(name));
  const needed = gates.flatMap(({ variant = 'veteran', versus }) => [variant, versus]);
  const variants = Object.entries(DEFAULT_EXPERIMENT.variants).filter(([name]) => needed.includes(name));
  const result = await run({ ...DEFAULT_EXPERIMENT, seeds, gates, variants: Object.fromEntries(variants), ...keys });
  return (name) =>
    result.gates.filter((gate) => gate.name === name && gate.verdict === 'fail').map(({ group }) => group);
}

test('doubled enemies in one battle show as a spike at that battle, and at no other', async () => {
  const failed = await judgeBroken(['no spike', 'veteran wins', 'novice wins'], 40, {
    set: { 'battles.reed_marsh.enemy_numbers': 2 },
  });
  expect(failed('no spike')).toEqual(['reed_marsh']);
  expect(failed('novice wins')).toContain('reed_marsh');
  expect(failed('veteran wins')).toContain('reed_marsh');
});

test('a finale that is too easy leaves its bands, and one that is too hard fails even search', async () => {
  const easy = await judgeBroken(['novice wins'], 10, { set: { 'battles.throne_hall.enemy_strength': 0.4 } });
  expect(easy('novice wins')).toContain('throne_hall');
  const hard = await judgeBroken(['mcts wins'], 3, { set: { 'battles.throne_hall.enemy_strength': 2 } });
  expect(hard('mcts wins')).toContain('throne_hall');
});

test('skill does not pay when the captain can win alone', async () => {
  const set = Object.fromEntries(
    ['attack', 'defence', 'hp', 'movement'].map((stat) => [`classes.swordsman.base.${stat}`, 200]),
  );
  // One battle is cheap enough for the seeds that these gates need to be sure.
  const variants = Object.fromEntries(
    ['novice', 'veteran', 'mcts'].map((ai) => [ai, { players: [{ ai, battle: 'mill_road' }] }]),
  );
  const failed = await judgeBroken(['experience pays', 'search pays', 'no class dominates'], 400, { set, variants });
  expect(failed('no class dominates')).toHaveLength(3);
  expect(failed('experience pays')).toHaveLength(1);
  expect(failed('search pays')).toHaveLength(1);
});

test('a tight turn limit leaves no time to spare', async () => {
  const failed = await judgeBroken(['time to spare'], 10, { set: { 'battles.mill_road.turn_limit': 8 } });
  expect(failed('time to spare')).toContain('mill_road');
});

test('the example sweeps one battle, which gets harder', async () => {
  const { gates } = await run(example('tactics-battle.yaml'), { seeds: '20' });
  const shares = gates.filter(({ name }) => name === 'winnable').map(({ value }) => value);
  expect(shares[0]).toBeGreaterThan(shares[3]);
});

test('an overlay can make a campaign of 67 battles', async () => {
  const game = tactics.withData(scratchFolder({ 'more.json': generatedChapter(67 - shipped.battles.length, 14) }));
  const { events } = await playOnce('veteran', 1, { game, turnLimit: 2000 });
  expect(events.filter(({ kind }) => kind === 'stage')).toHaveLength(67);
});

test('autoplay check finds no fault', async () => {
  const { code, stdout } = await autoplay(scratchFolder(), 'check', 'tactics');
  expect(code, stdout).toBe(0);
});
