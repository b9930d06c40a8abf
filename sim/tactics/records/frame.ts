import type { Frame, Mark, Piece } from '../../core/frame.ts';
import { isUnder } from '../battle/effects.ts';
import { isPending } from '../battle/events.ts';
import { isKeyUnit, isWon } from '../battle/objective.ts';
import { type Battle, ENEMY, PARTY, type Unit, unitsOf } from '../battle/state.ts';
import type { Cell } from '../map/cells.ts';
import { STATUSES } from '../schema/fields.ts';

/** By movement type. */
const SHAPES = ['circle', 'diamond', 'triangle'] as const;

/** The party is seat 0, and the enemy is the environment. */
export function seatOf(battle: Battle, unit: Unit): 0 | undefined {
  return battle.sideOf(unit) === PARTY ? 0 : undefined;
}

export function ownerOf(battle: Battle, unit: Unit): Pick<Piece, 'seat' | 'side'> {
  return battle.sideOf(unit) === PARTY ? { seat: 0 } : { side: 'enemy' };
}

function pieceOf(battle: Battle, unit: Unit): Piece {
  const { id, glyph, movement } = battle.classOf(unit);
  return {
    ...battle.map.pointOf(battle.cell[unit]),
    ...ownerOf(battle, unit),
    shape: isKeyUnit(battle, unit) ? 'star' : SHAPES[movement],
    name: isKeyUnit(battle, unit) ? `${id} (key unit)` : id,
    glyph,
    size: isKeyUnit(battle, unit) ? 0.9 : 0.75,
    health: battle.hp[unit] / battle.fullHp[unit],
  };
}

function standingMarks(battle: Battle, units: readonly Unit[]): Mark[] {
  const at = (cell: Cell, shape: Mark['shape'], name: string): Mark => ({
    ...battle.map.pointOf(cell),
    shape,
    name,
    radius: 0.45,
  });
  const pickups = battle.plan.events.filter((event) => event.data.pickup && isPending(battle, event));
  return [
    ...battle.objective.destination.map((cell) => ({ ...at(cell, 'area', 'destination'), seat: 0 })),
    ...pickups.flatMap(({ cells }) => cells.map((cell) => at(cell, 'area', 'pickup'))),
    ...units.flatMap((unit) =>
      STATUSES.filter((_, status) => isUnder(battle, unit, status)).map((name) =>
        at(battle.cell[unit], 'ring', `status: ${name}`),
      ),
    ),
  ];
}

function captionOf(battle: Battle): string {
  const { name, turn_limit } = battle.plan.data;
  const { goal, unit } = battle.objective.data;
  const task = {
    defeat_all: 'defeat every enemy',
    defeat_commander: `defeat the ${unit}`,
    reach: unit ? `bring the ${unit} to the destination` : 'reach the destination',
  }[goal].replaceAll('_', ' ');
  const state = battle.ending ? `${isWon(battle) ? 'won' : 'lost'}, ${battle.ending}` : task;
  return `${name}, turn ${battle.turn} of ${turn_limit}: ${state}`;
}

/** The field as it stands, with the marks of what has just happened. */
export function frameOf(battle: Battle, happenings: readonly Mark[]): Frame {
  const { width, height, terrain } = battle.map;
  const units = [...unitsOf(battle, PARTY), ...unitsOf(battle, ENEMY)];
  return {
    grid: 'square',
    width,
    height,
    terrains: battle.rules.data.terrains.map(({ id, color }) => ({ name: id, color })),
    terrain,
    pieces: units.map((unit) => pieceOf(battle, unit)),
    marks: [...standingMarks(battle, units), ...happenings],
    caption: captionOf(battle),
  };
}
