import { type Building, bestSoldiersOf } from './building-registry.ts';
import type { Ruleset } from './ruleset.ts';
import type { Tech } from './techs.ts';
import type { UnitType } from './unit-types.ts';

/** What one faction must do without for a whole match: the names banned for it, and all that needs them. */
export interface Bans {
  /** By index, 1 for each that is banned. */
  readonly techs: Uint8Array;
  readonly buildings: Uint8Array;
  readonly units: Uint8Array;
  /** By tech: 1 for a banned one behind which nothing is allowed either, so that there is no reason to pass through it. */
  readonly deadEnds: Uint8Array;
  /** By building: the fighting units of the highest tier that are left on its roster. */
  readonly bestSoldiers: readonly (readonly UnitType[])[];
}

export function compileBans(rules: Ruleset, names: readonly string[]): Bans {
  const banned = new Set(names);
  const techs = new Uint8Array(rules.techs.map(({ id }) => Number(banned.has(id))));
  const isLocked = ({ id, tech }: Building | UnitType): boolean => banned.has(id) || techs[tech] === 1;
  const isOutOfReach = (building: Building): boolean =>
    isLocked(building) ||
    (building.predecessor !== undefined && !building.directBuild && isOutOfReach(building.predecessor));
  const units = new Uint8Array(rules.unitTypes.map((type) => Number(isLocked(type))));
  const isAllowed = ({ index }: UnitType): boolean => units[index] === 0;

  const deadEnds = new Map<Tech, boolean>();
  const isDeadEnd = (tech: Tech): boolean => {
    if (techs[tech.index] === 0) return false;
    const isDead = deadEnds.get(tech) ?? tech.leadsTo.every((next) => isDeadEnd(rules.techs[next]));
    deadEnds.set(tech, isDead);
    return isDead;
  };
  return {
    techs,
    buildings: new Uint8Array(rules.buildings.map((building) => Number(isOutOfReach(building)))),
    units,
    deadEnds: new Uint8Array(rules.techs.map((tech) => Number(isDeadEnd(tech)))),
    bestSoldiers: rules.buildings.map(({ roster, bestSoldiers }) =>
      bestSoldiers.every(isAllowed) ? bestSoldiers : bestSoldiersOf(roster.filter(isAllowed)),
    ),
  };
}

const unbanned = new WeakMap<Ruleset, Bans>();

/** By faction. The hostile kingdom, which comes after the seats, has none. */
export function bansByFaction(rules: Ruleset, seats: number, banned: readonly (readonly string[])[]): Bans[] {
  const none = unbanned.get(rules) ?? compileBans(rules, []);
  unbanned.set(rules, none);
  return Array.from({ length: seats + 1 }, (_, seat) =>
    banned[seat]?.length ? compileBans(rules, banned[seat]) : none,
  );
}
