import { BattleMap } from '../map/battle-map.ts';
import type { Cell } from '../map/cells.ts';
import type { BattleData, EventData, GroupData, ObjectiveData } from '../schema/battle.ts';
import type { TerrainData } from '../schema/content.ts';

export interface Objective {
  readonly data: ObjectiveData;
  readonly destination: readonly Cell[];
}

export interface PlannedEvent {
  readonly data: EventData;
  readonly index: number;
  /** The turn on which it fires, or 0 if it waits for somebody to enter one of its cells. */
  readonly turn: number;
  readonly cells: readonly Cell[];
  readonly objective?: Objective;
}

export function objectivesOf(battle: BattleData): ObjectiveData[] {
  return [battle.objective, ...battle.events.flatMap(({ objective }) => objective ?? [])];
}

/** How many units an enemy group has, when it lists so many cells. */
export function enemyGroupSize(battle: BattleData, group: GroupData, listed: number): number {
  const commands = objectivesOf(battle).some(({ goal, unit }) => goal === 'defeat_commander' && unit === group.id);
  return commands ? listed : Math.round(listed * battle.enemy_numbers);
}

/** What is the same each time that a battle is fought. */
export class BattlePlan {
  readonly map: BattleMap;
  readonly objective: Objective;
  readonly events: readonly PlannedEvent[];
  /** For each cell, one bit for each event that fires when it is entered. */
  readonly triggers: Int32Array;

  constructor(
    readonly data: BattleData,
    terrains: readonly TerrainData[],
  ) {
    const map = new BattleMap(data.map, terrains);
    const planned = (objective: ObjectiveData): Objective => ({
      data: objective,
      destination: map.cellsOf(objective.at),
    });
    this.map = map;
    this.objective = planned(data.objective);
    this.events = data.events.map((event, index) => ({
      data: event,
      index,
      turn: event.enter ? 0 : (event.turn ?? 1),
      cells: map.cellsOf(event.enter),
      objective: event.objective && planned(event.objective),
    }));
    this.triggers = new Int32Array(map.size);
    for (const { index, cells } of this.events) for (const cell of cells) this.triggers[cell] |= 1 << index;
  }
}
