import { suggestName } from '../../core/input-error.ts';
import { EFFECT_NAMES } from '../effects.ts';
import type { BuildingData } from '../schema/content.ts';
import type { EmpireData } from '../schema/empire-data.ts';

export interface DataFault {
  /** Dotted, with ids for list items. */
  readonly path: string;
  readonly problem: string;
}

type Faults = Generator<DataFault, void>;

/**
 * What is wrong between entries that are each valid alone. A fault that involves several entries is told once from
 * each, so that the caller can blame the one that the user changed.
 */
export function findDataFaults(data: EmpireData): DataFault[] {
  // Each check relies on the ones before it.
  for (const check of [danglingIds, cycles, brokenStacks, untrainedUnits, miscastUnits]) {
    const faults = [...check(data)];
    if (faults.length > 0) return faults;
  }
  return [];
}

/** The faults that knobs can bring into sound data: they change numbers, and never what names what. */
export function findKnobFaults(data: EmpireData): DataFault[] {
  return [...brokenStacks(data)];
}

function* danglingIds(data: EmpireData): Faults {
  const lists = { tech: data.techs, building: data.buildings, unit: data.units, class: data.classes };
  function* check(path: string, kind: keyof typeof lists, ids: string | string[] | undefined): Faults {
    for (const id of [ids ?? []].flat()) {
      if (lists[kind].some((entry) => entry.id === id)) continue;
      const known = lists[kind].map((entry) => entry.id);
      yield { path, problem: `there is no ${kind} "${id}". ${suggestName(id, known)}` };
    }
  }
  for (const { id, requires } of data.techs) yield* check(`techs.${id}.requires`, 'tech', requires);
  for (const { id, counters } of data.classes) yield* check(`classes.${id}.counters`, 'class', counters);
  for (const unit of data.units) {
    yield* check(`units.${unit.id}.class`, 'class', unit.class);
    yield* check(`units.${unit.id}.tech_required`, 'tech', unit.tech_required);
  }
  for (const { id, tech_required, requires_existing, produces } of data.buildings) {
    yield* check(`buildings.${id}.tech_required`, 'tech', tech_required);
    yield* check(`buildings.${id}.requires_existing`, 'building', requires_existing);
    yield* check(`buildings.${id}.produces`, 'unit', produces);
  }
  yield* check('cities.produces', 'unit', data.cities.produces);
  yield* check('start.escort', 'unit', data.start.escort);
  yield* check('start.settler', 'unit', data.start.settler);
  yield* check('events.dragon_awakens.tech', 'tech', data.events.dragon_awakens.tech);
  yield* check('events.dragon_awakens.pact.unit', 'unit', data.events.dragon_awakens.pact.unit);
  yield* check('events.ancient_curse.building', 'building', data.events.ancient_curse.building);
}

function findCycle(needs: ReadonlyMap<string, readonly string[]>): string[] | undefined {
  const cleared = new Set<string>();
  const visit = (id: string, trail: readonly string[]): string[] | undefined => {
    if (trail.includes(id)) return [...trail.slice(trail.indexOf(id)), id];
    if (cleared.has(id)) return undefined;
    const cycle = visitAll(needs.get(id) ?? [], [...trail, id]);
    cleared.add(id);
    return cycle;
  };
  const visitAll = (ids: Iterable<string>, trail: readonly string[]): string[] | undefined => {
    for (const id of ids) {
      const cycle = visit(id, trail);
      if (cycle) return cycle;
    }
    return undefined;
  };
  return visitAll(needs.keys(), []);
}

function* cycles({ techs, buildings }: EmpireData): Faults {
  const graphs = [
    { list: 'techs', key: 'requires', needs: new Map(techs.map((tech) => [tech.id, tech.requires])) },
    {
      list: 'buildings',
      key: 'requires_existing',
      needs: new Map(buildings.map(({ id, requires_existing }) => [id, [requires_existing ?? []].flat()])),
    },
  ];
  for (const { list, key, needs } of graphs) {
    const links = findCycle(needs)?.slice(0, -1) ?? [];
    for (const [at, id] of links.entries()) {
      const cycle = [...links.slice(at), ...links.slice(0, at), id].join(' → ');
      yield { path: `${list}.${id}.${key}`, problem: `${cycle} is a cycle. Remove one of its links.` };
    }
  }
}

function* brokenStacks({ buildings }: EmpireData): Faults {
  const byId = new Map<string | undefined, BuildingData>(buildings.map((building) => [building.id, building]));
  for (const upper of buildings) {
    const lower = byId.get(upper.requires_existing);
    if (lower) yield* brokenStep(lower, upper);
  }
}

function* brokenStep(lower: BuildingData, upper: BuildingData): Faults {
  if (upper.tier <= lower.tier) {
    yield {
      path: `buildings.${upper.id}.tier`,
      problem: `tier ${upper.tier} is not above tier ${lower.tier} of its predecessor ${lower.id}. Raise it.`,
    };
    yield {
      path: `buildings.${lower.id}.tier`,
      problem: `tier ${lower.tier} is not below tier ${upper.tier} of its upgrade ${upper.id}. Lower it.`,
    };
  }
  for (const effect of EFFECT_NAMES) {
    const [below, above] = [lower.effects[effect] ?? 0, upper.effects[effect] ?? 0];
    if (above >= below) continue;
    const mend = `An upgrade's effects include its predecessor's, so give ${upper.id} at least ${below}.`;
    yield {
      path: `buildings.${upper.id}.effects.${effect}`,
      problem: `${above} is below the ${below} of its predecessor ${lower.id}. ${mend}`,
    };
    yield {
      path: `buildings.${lower.id}.effects.${effect}`,
      problem: `${below} is above the ${above} of its upgrade ${upper.id}. ${mend}`,
    };
  }
}

function* untrainedUnits({ units, buildings, cities, events }: EmpireData): Faults {
  const obtainable = new Set([
    ...buildings.flatMap((building) => building.produces),
    ...cities.produces,
    events.dragon_awakens.pact.unit,
  ]);
  for (const { id } of units) {
    if (obtainable.has(id)) continue;
    yield { path: `units.${id}`, problem: `nothing trains ${id}. Add it to the "produces" of a building.` };
  }
}

function* miscastUnits({ units, start, events }: EmpireData): Faults {
  for (const unit of units) {
    const roles = [unit.strength, unit.founds_population, unit.delivers].filter((field) => field !== undefined);
    if (roles.length === 1) continue;
    const problem = 'a unit fights, settles or delivers. Give it just one of strength, founds_population and delivers.';
    yield { path: `units.${unit.id}`, problem };
  }
  const parts = [
    ['start.escort', start.escort, 'strength'],
    ['start.settler', start.settler, 'founds_population'],
    ['events.dragon_awakens.pact.unit', events.dragon_awakens.pact.unit, 'strength'],
  ] as const;
  for (const [path, id, field] of parts) {
    if (units.some((unit) => unit.id === id && unit[field] !== undefined)) continue;
    yield { path, problem: `${id} has no ${field}. Name a unit that has.` };
  }
}
