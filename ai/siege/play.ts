import type { Mark } from '../../sim/core/frame.ts';
import type { Match, Outcome, RecordTurn } from '../../sim/core/game.ts';
import { seatStream } from '../../sim/core/random.ts';
import { raiseStartingBase } from '../../sim/siege/base/structures.ts';
import { frameOf } from '../../sim/siege/records/frame.ts';
import { matchMetrics, seatReader } from '../../sim/siege/records/metrics.ts';
import { type Ruleset, slotsOf, TICKS_A_SECOND } from '../../sim/siege/ruleset/ruleset.ts';
import type { StyleName } from '../../sim/siege/ruleset/schema.ts';
import { advance } from '../../sim/siege/tick.ts';
import { World } from '../../sim/siege/world.ts';
import { Bot } from './bot.ts';
import { Temper } from './temper.ts';

/** Ticks between frames. A drill is short, and is about timing. */
const FRAME_TICKS = { siege: 20, sparring: 4 };

function outcomeOf(world: World): Outcome {
  const { ending, loadouts } = world;
  const metrics = matchMetrics(world);
  if (!ending) return { capped: true, metrics };
  return { winners: ending.won ? [...loadouts.keys()] : [], reason: ending.reason, metrics };
}

/** Plays one match, and records one turn for each second of it. */
export function playSiege(rules: Ruleset, match: Match, record: RecordTurn): Outcome {
  const { seed, frame } = match;
  const tempers = match.players.map((_, seat) => new Temper(rules, match.players as StyleName[], seat));
  const loadouts = tempers.map(({ style }, seat) =>
    slotsOf(rules, String(match.options[seat].loadout ?? style.loadout)),
  );
  const flashes: Mark[] = [];
  const world = new World(rules, seed, loadouts, {
    event: (event) => match.event(event),
    flash: frame && ((mark) => flashes.push(mark)),
  });
  if (!rules.isSparring) raiseStartingBase(world);

  const bots = tempers.map((temper, seat) => new Bot(world, seat, temper, seatStream(seed, seat)));
  const commands = bots.map(({ command }) => command);
  const readSeats = seatReader(world);
  const frameTicks = rules.isSparring ? FRAME_TICKS.sparring : FRAME_TICKS.siege;
  for (let turn = 1; turn <= match.turnLimit && !world.ending; turn++) {
    while (world.tick < turn * TICKS_A_SECOND && !world.ending) {
      for (const bot of bots) bot.act();
      advance(world, commands);
      if (frame && (world.tick % frameTicks === 0 || world.ending)) frame(turn, frameOf(world, flashes.splice(0)));
    }
    record(turn, readSeats());
  }
  return outcomeOf(world);
}
