import { type Point, parsePoints, pointName } from '../map/cells.ts';
import type { BattleData, EventData, GroupData, ObjectiveData } from '../schema/battle.ts';
import type { TerrainData } from '../schema/content.ts';
import { MAX_UNITS, MOVEMENTS, type Movement } from '../schema/fields.ts';
import type { TacticsData } from '../schema/tactics-data.ts';
import { enemyGroupSize } from './battle-plan.ts';
import { type Faults, outfitFaults, unknownFlags, unknownItems, unknownNames } from './faults.ts';
import { byId } from './ruleset.ts';

type Side = 'enemies' | 'allies';

/** The checks of one battle. Paths are from the battle down. */
class BattleCheck {
  constructor(
    private readonly battle: BattleData,
    private readonly data: TacticsData,
  ) {}

  *faults(): Faults {
    const { battle } = this;
    yield* this.mapFaults();
    yield* this.sortieFaults();
    yield* this.groupFaults('', battle);
    yield* this.objectiveFaults('objective', battle.objective);
    for (const event of battle.events) yield* this.eventFaults(`events.${event.id}`, event);
    yield* this.tradeFaults();
    yield* this.sizeFaults();
  }

  private *mapFaults(): Faults {
    const { map } = this.battle;
    const symbols = this.data.terrains.map(({ symbol }) => symbol);
    for (const [y, row] of map.entries()) {
      if (row.length !== map[0].length) {
        yield ['map', `row ${y + 1} has ${row.length} cells, and row 1 has ${map[0].length}. Make them alike.`];
      }
      const x = row.split('').findIndex((symbol) => !symbols.includes(symbol));
      if (x >= 0) yield ['map', `"${row[x]}" at ${pointName({ x, y })} is no terrain. Use ${symbols.join(' ')}`];
    }
  }

  private terrainAt({ x, y }: Point): TerrainData | undefined {
    return this.data.terrains.find(({ symbol }) => symbol === this.battle.map[y]?.[x]);
  }

  private *cellFaults(path: string, cells = '', movements: readonly Movement[] = []): Faults {
    const { map } = this.battle;
    for (const point of parsePoints(cells)) {
      const terrain = this.terrainAt(point);
      const corner = pointName({ x: map[0].length - 1, y: map.length - 1 });
      if (!terrain) yield [path, `${pointName(point)} is off the map. Name a cell from a1 to ${corner}.`];
      else if (movements.length > 0 && !movements.some((type) => terrain.cost[type])) {
        yield [path, `${pointName(point)} is ${terrain.id}, closed to ${movements.join(' and ')}. Name another cell.`];
      }
    }
  }

  private *sortieFaults(): Faults {
    const { joins, required, start, sortie_limit } = this.battle;
    yield* unknownNames('joins', 'officer', joins, this.data.officers);
    yield* unknownNames('required', 'officer', required, this.data.officers);
    yield* this.cellFaults('start', start, MOVEMENTS);
    for (const officer of required) {
      const { moves_by } = byId(this.data.classes, byId(this.data.officers, officer).class);
      if (!parsePoints(start).some((point) => this.terrainAt(point)?.cost[moves_by])) {
        yield ['start', `the ${officer} is required, but no start cell is open to ${moves_by}. Add one.`];
      }
    }
    if (required.length > Math.min(sortie_limit, parsePoints(start).length)) {
      yield ['required', `${required.length} officers do not fit. Raise sortie_limit, and give each a start cell.`];
    }
  }

  private *groupFaults(prefix: string, holder: Record<Side, GroupData[]>): Faults {
    for (const side of ['enemies', 'allies'] as const) {
      for (const group of holder[side]) {
        const path = `${prefix}${side}.${group.id}`;
        yield* outfitFaults(path, group.class, group.gear, this.data);
        yield* this.cellFaults(`${path}.at`, group.at, [byId(this.data.classes, group.class).moves_by]);
      }
    }
  }

  private groupsOf(side: Side): GroupData[] {
    return [this.battle, ...this.battle.events].flatMap((holder) => holder[side]);
  }

  private *objectiveFaults(path: string, { goal, unit, at, protect }: ObjectiveData): Faults {
    const friends = [...this.battle.required.map((id) => ({ id })), ...this.groupsOf('allies')];
    yield* unknownNames(`${path}.protect`, 'required officer or ally', protect, friends);
    if (goal === 'defeat_commander') {
      if (!unit) yield [`${path}.unit`, 'there is no commander to defeat. Name an enemy group here.'];
      yield* unknownNames(`${path}.unit`, 'enemy group', [unit], this.groupsOf('enemies'));
    } else if (goal === 'reach') {
      if (!at) yield [`${path}.at`, 'there is no destination to reach. Name its cells here.'];
      yield* this.cellFaults(`${path}.at`, at, MOVEMENTS);
      yield* unknownNames(`${path}.unit`, 'required officer or ally', [unit], friends);
    }
  }

  private *eventFaults(path: string, event: EventData): Faults {
    if (event.turn && event.enter) yield [`${path}.turn`, 'an event fires on a turn or on entering. Keep one.'];
    yield* this.cellFaults(`${path}.enter`, event.enter);
    yield* unknownFlags(path, [event.if_flag, event.unless_flag], this.data);
    yield* this.groupFaults(`${path}.`, event);
    if (event.objective) yield* this.objectiveFaults(`${path}.objective`, event.objective);
    yield* unknownItems(`${path}.pickup.items`, Object.keys(event.pickup?.items ?? {}), this.data);
  }

  private *tradeFaults(): Faults {
    const { shop, reward, choices } = this.battle;
    for (const { id, if_flag, unless_flag } of shop) {
      yield* unknownItems(`shop.${id}`, [id], this.data);
      yield* unknownFlags(`shop.${id}`, [if_flag, unless_flag], this.data);
    }
    const grants = [
      { ...reward, id: 'reward' },
      ...choices.map((choice) => ({ ...choice, id: `choices.${choice.id}` })),
    ];
    for (const { id: path, items, joins, leaves } of grants) {
      yield* unknownItems(`${path}.items`, Object.keys(items), this.data);
      yield* unknownNames(path, 'officer', [...joins, ...leaves], this.data.officers);
    }
  }

  private *sizeFaults(): Faults {
    const { battle } = this;
    const listed = ({ at }: GroupData): number => parsePoints(at).length;
    const sizes = [
      ...this.groupsOf('allies').map(listed),
      ...this.groupsOf('enemies').map((group) => enemyGroupSize(battle, group, listed(group))),
    ];
    const units = sizes.reduce((sum, size) => sum + size, battle.sortie_limit);
    if (units > MAX_UNITS)
      yield ['enemies', `the battle has ${units} units, and the limit is ${MAX_UNITS}. Drop some.`];
  }
}

export function* battleFaults(battle: BattleData, data: TacticsData): Faults {
  for (const [path, problem] of new BattleCheck(battle, data).faults()) yield [`battles.${battle.id}.${path}`, problem];
}
