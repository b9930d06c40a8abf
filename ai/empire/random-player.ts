import type { Random } from '../../sim/core/random.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { buildRefusal, startBuilding } from '../../sim/empire/cities/construction.ts';
import { levelRefusal, levelUp } from '../../sim/empire/cities/levels.ts';
import { foundCity, foundRefusal } from '../../sim/empire/cities/ownership.ts';
import { topOf } from '../../sim/empire/cities/stacking.ts';
import { OWN_QUEUE, startTraining, trainRefusal } from '../../sim/empire/cities/training.ts';
import { ANSWERS, answerEvent, answerRefusal } from '../../sim/empire/endgame/answers.ts';
import { EDICTS, edictRefusal, issueEdict } from '../../sim/empire/endgame/empire-tier.ts';
import { attack, attackRefusal } from '../../sim/empire/military/combat.ts';
import { step, stepRefusal } from '../../sim/empire/military/movement.ts';
import { endOfUnits, firstUnit, typeOf } from '../../sim/empire/military/units.ts';
import { canResearch, startResearch } from '../../sim/empire/research.ts';
import type { UnitType } from '../../sim/empire/ruleset/unit-types.ts';
import { type City, NONE, type Unit, type World } from '../../sim/empire/world.ts';

type Command = () => void;

const pass: Command = () => {};

function doAny(commands: readonly Command[], stream: Random): void {
  if (commands.length > 0) commands[stream.int(commands.length)]();
}

function unitCommands(world: World, unit: Unit): Command[] {
  const { grid } = world;
  const from = world.units.tile[unit];
  const commands = [pass];
  if (foundRefusal(world, unit) === undefined) commands.push(() => foundCity(world, unit));
  for (const tile of grid.around.subarray(grid.first(from), grid.end(from, typeOf(world, unit).range))) {
    if (stepRefusal(world, unit, tile) === undefined) commands.push(() => step(world, unit, tile));
    if (attackRefusal(world, unit, tile) === undefined) commands.push(() => attack(world, unit, tile));
  }
  return commands;
}

function trainingCommands(world: World, city: City, stack: number, roster: readonly UnitType[]): Command[] {
  return roster
    .filter((type) => trainRefusal(world, city, stack, type) === undefined)
    .map((type) => () => startTraining(world, city, stack, type));
}

function ownQueueCommands(world: World, city: City): Command[] {
  const builds = world.rules.buildings
    .filter((building) => buildRefusal(world, city, building) === undefined)
    .map((building) => () => startBuilding(world, city, building));
  return [...builds, ...trainingCommands(world, city, OWN_QUEUE, world.rules.cityRoster)];
}

function stackCommands(world: World, city: City, stack: number): Command[] {
  const top = topOf(world, city, stack);
  if (!top) return [];
  const commands = [pass, ...trainingCommands(world, city, stack, top.roster)];
  if (levelRefusal(world, city, top) === undefined) commands.push(() => levelUp(world, city, top));
  return commands;
}

function courtCommands(world: World, seat: Seat, trait: number): Command[] {
  const answers = [...ANSWERS.keys()].filter((answer) => answerRefusal(world, seat, answer) === undefined);
  const edicts = [...EDICTS.keys()].filter((edict) => edictRefusal(world, seat, edict, trait) === undefined);
  return [
    pass,
    ...answers.map((answer) => () => answerEvent(world, seat, answer)),
    ...edicts.map((edict) => () => issueEdict(world, seat, edict, trait)),
  ];
}

/** For the court, each unit, each city, one stack in each and research, takes any command that the rules allow. */
export function playRandomly(world: World, seat: Seat, stream: Random): void {
  const { rules, players } = world;
  doAny(courtCommands(world, seat, stream.int(rules.data.traits.length)), stream);
  for (let unit = endOfUnits(world, seat) - 1; unit >= firstUnit(seat); unit--)
    doAny(unitCommands(world, unit), stream);
  for (let nth = 0; nth < players.cities[seat]; nth++) {
    const city = world.cityOf(seat, nth);
    if (world.cities.project[city] === NONE) doAny(ownQueueCommands(world, city), stream);
    doAny(stackCommands(world, city, stream.int(rules.stacks.length)), stream);
  }
  if (players.researching[seat] !== NONE) return;
  const open = rules.techs.filter((tech) => canResearch(world, seat, tech));
  if (open.length > 0) startResearch(world, seat, open[stream.int(open.length)]);
}
