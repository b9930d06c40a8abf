import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadSiege } from '../../../ai/siege/game.ts';
import { Temper } from '../../../ai/siege/temper.ts';
import { effectiveKnobs } from '../../../sim/core/knobs.ts';
import { loadSiegeData } from '../../../sim/siege/ruleset/load-data.ts';
import { compileRuleset } from '../../../sim/siege/ruleset/ruleset.ts';
import { STYLES } from '../../../sim/siege/ruleset/schema.ts';
import { autoplay } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';

const game = loadSiege();
const SHORT = { 'goal.sieges': 1, 'waves.calm': 120, 'waves.first_size': 50 };

function play(seed, players, set, more = {}) {
  const [turns, events] = [[], []];
  const setup = { seed, players, options: players.map(() => ({})), knobs: effectiveKnobs(game.knobs, set) };
  const match = { ...setup, turnLimit: 900, event: (event) => events.push(event), ...more };
  const outcome = game.play(match, (_, seats) => turns.push(seats.map((seat) => ({ ...seat }))));
  return { outcome, turns, events };
}

test('any lineup ends its run together, repeats it when watched, and keeps every figure in range', () => {
  const lineups = fc.array(fc.constantFrom(...STYLES), { minLength: 1, maxLength: 4 });
  const holds = (seed, players) => {
    const played = play(seed, players, SHORT);
    expect(play(seed, players, SHORT, { frame: () => {} })).toEqual(played);
    expect([0, players.length]).toContain(played.outcome.winners.length);
    const isSound = ({ x, y, ...seat }) =>
      Math.hypot(x, y) <= 20.01 &&
      Object.values(seat).every((value) => value >= 0) &&
      Math.max(seat.health, seat.integrity) <= 100 &&
      seat.bolts_dodged <= seat.bolts_faced &&
      seat.windows_opened <= seat.lunges_faced;
    expect(played.turns.flat().filter((seat) => !isSound(seat))).toEqual([]);
  };
  fc.assert(fc.property(fc.nat(1_000_000), lineups, holds), { numRuns: 12 });
});

test('a lunge drill is ten lunges for either style, with its hits placed on the map', () => {
  const [timed, spam] = ['timed', 'spam'].map((style) => play(1, [style], { 'drill.lunges': 10 }));
  for (const { turns } of [timed, spam]) expect(turns.at(-1)[0].lunges_faced).toBe(10);
  expect(spam.events).toContainEqual({
    kind: 'hit',
    name: 'charger',
    seat: 0,
    x: expect.any(Number),
    y: expect.any(Number),
  });
});

test('the builder harvests and the fighter kills', () => {
  const [builder, fighter] = play(1, ['builder', 'fighter'], { 'goal.sieges': 2 }).turns.at(-1);
  expect(builder.harvested).toBeGreaterThan(2 * fighter.harvested);
  expect(fighter.kills).toBeGreaterThan(2 * builder.kills);
});

test('under siege, a builder on upkeep saves structures that one who keeps harvesting loses', () => {
  const lost = (upkeep) =>
    [1, 2, 3]
      .map((seed) => play(seed, ['builder', 'fighter'], { 'styles.builder.upkeep': upkeep }).outcome.metrics)
      .reduce((sum, metrics) => sum + metrics.structures_lost, 0);
  expect(lost(0.9)).toBeLessThan(0.75 * lost(0));
});

test('fighters divide the base among themselves, and leave no side to a builder', () => {
  const rules = compileRuleset(loadSiegeData().defaults);
  const sides = (team) => team.map((_, seat) => Math.sign(new Temper(rules, team, seat).sideX));
  expect(sides(['builder', 'fighter'])).toEqual([0, 0]);
  expect(sides(['fighter', 'builder', 'generalist'])).toEqual([1, 0, -1]);
});

test('data and knobs that do not fit together are refused by name', () => {
  const overlay = scratchFolder({ 'mod.json': { styles: { fighter: { loadout: 'sniper' } } } });
  expect(() => game.withData(overlay)).toThrow(/mod\.json: styles\.fighter\.loadout: there is no "sniper"/);
  const knobs = effectiveKnobs(game.knobs, { 'drill.lunges': 1, 'drill.bolts': 1 });
  expect(() => game.checkSetup({ knobs })).toThrow(/drill\.bolts: .*drill\.lunges is set too/);
});

test('it passes autoplay check', async () => {
  const { code, json } = await autoplay(
    scratchFolder(),
    'check',
    'siege',
    '--seeds',
    '2',
    '--set',
    'goal.sieges=1',
    '--json',
  );
  expect([code, json.findings]).toEqual([0, []]);
});
