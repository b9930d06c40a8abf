import { type Fixed, toFixed } from '../../core/fixed.ts';
import type { ClassData, Gear, SupplyData, TacticData } from '../schema/content.ts';
import { MODIFIED_STATS, MOVEMENTS, STATS, STATUSES } from '../schema/fields.ts';
import type { TacticsData } from '../schema/tactics-data.ts';
import { BattlePlan } from './battle-plan.ts';

/** A status or a modifier: an index into the statuses, followed by the modified stats. */
export type Effect = number;

export const NO_EFFECT: Effect = -1;
export const [POISON, SEAL, SNARE, DISARM] = STATUSES.keys();
export const FIRST_MODIFIER: Effect = STATUSES.length;
export const EFFECTS = STATUSES.length + MODIFIED_STATS.length;
const USUAL_TURNS = 2;

export interface Tactic {
  readonly id: string;
  readonly index: number;
  readonly isHostile: boolean;
  readonly mp: number;
  readonly range: number;
  readonly area: number;
  readonly hit: number;
  readonly damage: Fixed;
  readonly healing: Fixed;
  readonly effect: Effect;
  readonly amount: number;
  readonly turns: number;
}

export interface UnitClass {
  readonly id: string;
  readonly index: number;
  readonly glyph: string;
  /** An index into MOVEMENTS. */
  readonly movement: number;
  readonly weapon: string;
  readonly minRange: number;
  readonly maxRange: number;
  /** In the order of STATS. */
  readonly base: readonly number[];
  readonly growth: readonly Fixed[];
  readonly lessons: readonly { readonly tactic: Tactic; readonly level: number }[];
  readonly promotion?: { readonly to: string; readonly level: number };
}

export interface Supply {
  readonly id: string;
  readonly index: number;
  readonly price: number;
  readonly hp: number;
  readonly mp: number;
  /** One bit for each status. */
  readonly cures: number;
}

function effectOf({ status, modifier }: TacticData): Effect {
  if (status) return STATUSES.indexOf(status);
  return modifier ? FIRST_MODIFIER + MODIFIED_STATS.indexOf(modifier.stat) : NO_EFFECT;
}

function compileTactic(data: TacticData, index: number, baseHit: number): Tactic {
  const { id, mp, range, area, hit = baseHit, turns = USUAL_TURNS } = data;
  return {
    ...{ id, index, mp, range, area, hit, turns },
    isHostile: data.aim === 'foes',
    damage: toFixed(data.damage ?? 0),
    healing: toFixed(data.healing ?? 0),
    effect: effectOf(data),
    amount: data.modifier?.amount ?? 0,
  };
}

function compileClass(data: ClassData, index: number, tactics: readonly Tactic[]): UnitClass {
  const { id, glyph, weapon, promotion } = data;
  return {
    ...{ id, index, glyph, weapon, promotion },
    movement: MOVEMENTS.indexOf(data.moves_by),
    minRange: data.min_range,
    maxRange: data.max_range,
    base: STATS.map((stat) => data.base[stat] ?? 0),
    growth: STATS.map((stat) => toFixed(data.growth[stat] ?? 0)),
    lessons: Object.entries(data.tactics).map(([name, level]) => ({ tactic: byId(tactics, name), level })),
  };
}

function compileSupply({ id, price, hp = 0, mp = 0, cures }: SupplyData, index: number): Supply {
  return { id, index, price, hp, mp, cures: cures.reduce((bits, status) => bits | (1 << STATUSES.indexOf(status)), 0) };
}

/** For ids that validation has vouched for. */
export function byId<Item extends { readonly id: string }>(items: readonly Item[], id: string): Item {
  const item = items.find((other) => other.id === id);
  if (!item) throw new Error(`Nothing has the id ${id}.`);
  return item;
}

/** Valid data, in the form that the rules read. */
export class Ruleset {
  readonly tactics: readonly Tactic[];
  readonly classes: readonly UnitClass[];
  readonly supplies: readonly Supply[];
  readonly counterDamage: Fixed;
  readonly poisonDamage: Fixed;
  private readonly plans = new Map<string, BattlePlan>();

  constructor(readonly data: TacticsData) {
    this.tactics = data.tactics.map((tactic, index) => compileTactic(tactic, index, data.combat.base_hit));
    this.classes = data.classes.map((unitClass, index) => compileClass(unitClass, index, this.tactics));
    this.supplies = data.supplies.map(compileSupply);
    this.counterDamage = toFixed(data.combat.counter_damage);
    this.poisonDamage = toFixed(data.combat.poison_damage);
  }

  /** The class that a unit of some class has become by a level. */
  classAt(unitClass: UnitClass, level: number): UnitClass {
    const { promotion } = unitClass;
    return promotion && level >= promotion.level ? this.classAt(byId(this.classes, promotion.to), level) : unitClass;
  }

  gear(id: string): Gear {
    return byId(this.data.gear, id);
  }

  priceOf(id: string): number {
    return (this.supplies.find((supply) => supply.id === id) ?? this.gear(id)).price;
  }

  /** A plan is made when it is first played, as its map's tables take a while. */
  plan(id: string): BattlePlan {
    const plan = this.plans.get(id) ?? new BattlePlan(byId(this.data.battles, id), this.data.terrains);
    this.plans.set(id, plan);
    return plan;
  }
}

/** The campaign's battles, in order. */
export function campaignOrder({ chapters }: TacticsData): string[] {
  return chapters.flatMap(({ battles }) => battles);
}
