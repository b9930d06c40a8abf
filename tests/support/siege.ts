import { toFixed } from '../../sim/core/fixed.ts';
import { raiseStructure } from '../../sim/siege/base/structures.ts';
import { spawnEnemy } from '../../sim/siege/enemies/spawning.ts';
import { Command } from '../../sim/siege/players/command.ts';
import { loadSiegeData } from '../../sim/siege/ruleset/load-data.ts';
import { compileRuleset, slotsOf } from '../../sim/siege/ruleset/ruleset.ts';
import { advance } from '../../sim/siege/tick.ts';
import { World } from '../../sim/siege/world.ts';

const data = loadSiegeData();

/** An empty arena in a long calm, with its players at (0, 10), out of the core's way. */
export function arena(knobs = {}, { seats = 1, loadout = 'assault' } = {}) {
  const rules = compileRuleset(data.withKnobs({ 'waves.calm': 36_000, 'player.regeneration': 0, ...knobs }));
  const events = [];
  const world = new World(rules, 1, Array(seats).fill(slotsOf(rules, loadout)), { event: (one) => events.push(one) });
  world.players.x.fill(0);
  world.players.y.fill(10_000);
  return Object.assign(world, {
    events,
    /** Plays some ticks, with one input held by seat 0. */
    run(ticks, input = {}) {
      const commands = Array.from({ length: seats }, () => new Command());
      Object.assign(commands[0], input);
      for (let tick = 0; tick < ticks && !world.ending; tick++) advance(world, commands);
    },
    /** How many ticks it takes until `holds`. */
    until(holds, input = {}) {
      const start = world.tick;
      while (!holds()) {
        if (world.ending || world.tick > start + 40_000) throw new Error('It never happened.');
        this.run(1, input);
      }
      return world.tick - start;
    },
    spawn: (kind, x, y = 10, leader = -1) => spawnEnemy(world, kind, toFixed(x), toFixed(y), leader),
    raise(id) {
      const site = rules.data.sites.findIndex((one) => one.id === id);
      raiseStructure(world, site);
      return site;
    },
    standAt({ x, y }) {
      world.players.x[0] = x;
      world.players.y[0] = y;
    },
  });
}
