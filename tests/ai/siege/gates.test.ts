import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_EXPERIMENT } from '../../../ai/siege/experiment.ts';
import { runExperiment } from '../../../app/run.ts';
import { scratchFolder } from '../../support/scratch.ts';

const BREAKS = [
  ['timing beats spam', 40, { 'dash.recovery': 0, 'dash.cooldown': 0 }],
  ['misses get punished', 5, { 'lunge.stagger': 1 }],
  ['the cleave rewards position', 20, { 'abilities.cleave.half_angle': 3 }],
  ['bolts can be dodged', 20, { 'bolt.speed': 30 }],
  ['the spend is felt: turrets run dry', 4, { 'turret.shot_cost': 0 }],
  ['the spend is felt: a bigger factory holds longer', 8, { 'fabricator.charges': 0, 'turret.magazine': 10 }],
  ['roles pay', 24, { 'styles.builder.upkeep': 0, 'styles.builder.alarm': 0, 'styles.builder.guard': 0 }],
  ['the pace breathes: a spike', 3, { 'waves.rates.spike': 0.8 }],
  ['the pace breathes: a lull', 3, { 'waves.rates.lull': 1.5 }],
  ['the pace breathes: the final siege peaks', 3, { 'goal.final_size': 0.8 }],
];

/** Plays only the variants that the last gate of this name needs, once as shipped and once broken. */
function trial(name, breakage) {
  const gate = DEFAULT_EXPERIMENT.gates.findLast((one) => one.name === name);
  const sides = Object.entries({ shipped: {}, broken: breakage });
  const variants = sides.flatMap(([side, set]) =>
    [gate.variant, gate.versus].filter(Boolean).map((variant) => {
      const shipped = DEFAULT_EXPERIMENT.variants[variant];
      return [`${side} ${variant}`, { ...shipped, set: { ...shipped.set, ...set } }];
    }),
  );
  const gates = sides.map(([side]) => ({
    ...gate,
    variant: `${side} ${gate.variant}`,
    versus: gate.versus && `${side} ${gate.versus}`,
  }));
  return { ...DEFAULT_EXPERIMENT, variants: Object.fromEntries(variants), gates };
}

async function judge(experiment) {
  const db = join(scratchFolder(), 'results.duckdb');
  return (await runExperiment(experiment, { db, workers: 1, replays: 0 })).gates;
}

test.each(BREAKS)('"%s" passes as shipped, and fails when the game is broken', async (name, seeds, breakage) => {
  const gates = await judge({ ...trial(name, breakage), seeds });
  expect(gates.map(({ verdict }) => verdict)).toEqual(['pass', 'fail']);
});

test('"it scales" fails when four players meet only one player\'s sieges', async () => {
  const { variants, gates, ...rest } = trial('it scales', { 'waves.crowd.four': 1 });
  const broken = { 'broken 4 players': variants['broken 4 players'] };
  expect(await judge({ ...rest, variants: broken, gates: gates.slice(1), seeds: 4 })).toMatchObject([
    { verdict: 'fail', value: 1 },
  ]);
});
