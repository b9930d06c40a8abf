import type { Fixed } from '../../core/fixed.ts';
import type { BattleMap } from '../map/battle-map.ts';
import type { Cell } from '../map/cells.ts';
import type { BattlePlan, Objective } from '../ruleset/battle-plan.ts';
import { EFFECTS, type Ruleset, type UnitClass } from '../ruleset/ruleset.ts';
import { MAX_SIDE, MAX_SUPPLIES, MAX_UNITS, STATS } from '../schema/fields.ts';

/** An index into the columns of a battle. The party's side comes first, and the enemy's after it. */
export type Unit = number;
export type Side = typeof PARTY | typeof ENEMY;

export const PARTY = 0;
export const ENEMY = 1;
export const NOBODY: Unit = -1;
/** In place of a cell, for a unit that is not on the field. */
export const AWAITED: Cell = -1;
export const FALLEN: Cell = -2;

export type Ending = 'enemies defeated' | 'commander defeated' | 'arrived' | 'routed' | 'ward fell' | 'out of time';

/** What never changes about a unit during a battle. */
export interface Combatant {
  /** An officer's id, or its group's. */
  readonly name: string;
  readonly isOfficer: boolean;
  /** Its class before any promotion. */
  readonly origin: UnitClass;
  readonly level: number;
  readonly experience: number;
  /** What its gear adds, in the order of STATS. */
  readonly bonuses: readonly number[];
  /** Its weapon's damage factor against each movement type. */
  readonly edges: readonly Fixed[];
  readonly strength: Fixed;
  readonly orders: number;
  readonly post: Cell;
  /** The index of the event that brings it, or -1 if it is there from the start. */
  readonly arrival: number;
}

/** Hears what really happens. The copies that search plays on have none. */
export interface Witness {
  struck(actor: Unit, target: Unit, damage: number, means: string): void;
  fell(unit: Unit): void;
  /** `kind` and `name` are those of an event. */
  did(unit: Unit, kind: 'tactic' | 'item' | 'promoted', name: string, target: Unit): void;
  fired(event: string): void;
  partyPhaseEnded(): void;
}

const UNIT_COLUMNS = 9 + STATS.length + 2 * EFFECTS;

/** A battle in progress. All that changes lies in one array and a few fields, so that a copy is cheap. */
export class Battle {
  private readonly words = new Int16Array(UNIT_COLUMNS * MAX_UNITS + MAX_SUPPLIES + MAX_SIDE * MAX_SIDE + 1);
  private laidOut = 0;

  readonly cell = this.column();
  readonly hp = this.column();
  readonly mp = this.column();
  readonly classIndex = this.column();
  readonly level = this.column();
  readonly experience = this.column();
  readonly hasActed = this.column();
  readonly orders = this.column();
  /** One bit for each effect that a unit is under. */
  readonly effects = this.column();
  /** At `unit * EFFECTS + effect`. */
  readonly effectTurns = this.column(EFFECTS * MAX_UNITS);
  readonly effectAmount = this.column(EFFECTS * MAX_UNITS);

  /** With gear and modifiers counted in, in the order of STATS. */
  readonly stats = STATS.map(() => this.column());
  readonly attack = this.stats[STATS.indexOf('attack')];
  readonly defence = this.stats[STATS.indexOf('defence')];
  readonly movement = this.stats[STATS.indexOf('movement')];
  readonly accuracy = this.stats[STATS.indexOf('accuracy')];
  readonly evasion = this.stats[STATS.indexOf('evasion')];
  readonly fullHp = this.stats[STATS.indexOf('hp')];
  readonly fullMp = this.stats[STATS.indexOf('mp')];
  readonly mind = this.stats[STATS.indexOf('mind')];
  readonly agility = this.stats[STATS.indexOf('agility')];

  /** How many of each supply the party carries. */
  readonly supplies = this.column(MAX_SUPPLIES);
  readonly occupant = this.column(MAX_SIDE * MAX_SIDE + 1).fill(NOBODY);

  turn = 1;
  phase: Side = PARTY;
  objective: Objective;
  /** One bit for each event that can still fire. */
  pendingEvents = 0;
  ending: Ending | undefined = undefined;
  witness: Witness | undefined = undefined;

  readonly map: BattleMap;

  constructor(
    readonly rules: Ruleset,
    readonly plan: BattlePlan,
    readonly cast: readonly Combatant[],
    readonly firstEnemy: Unit,
    /** By tactic: whether the party's side may not use it. */
    readonly bannedTactics: readonly boolean[],
  ) {
    this.map = plan.map;
    this.objective = plan.objective;
  }

  blankCopy(): Battle {
    return new Battle(this.rules, this.plan, this.cast, this.firstEnemy, this.bannedTactics);
  }

  copyFrom(source: Battle): void {
    this.words.set(source.words);
    this.turn = source.turn;
    this.phase = source.phase;
    this.objective = source.objective;
    this.pendingEvents = source.pendingEvents;
    this.ending = source.ending;
  }

  sideOf(unit: Unit): Side {
    return unit < this.firstEnemy ? PARTY : ENEMY;
  }

  /** A side's units run from `firstOf` up to, but not including, `endOf`. */
  firstOf(side: Side): Unit {
    return side === PARTY ? 0 : this.firstEnemy;
  }

  endOf(side: Side): Unit {
    return side === PARTY ? this.firstEnemy : this.cast.length;
  }

  isOnField(unit: Unit): boolean {
    return this.cell[unit] >= 0;
  }

  classOf(unit: Unit): UnitClass {
    return this.rules.classes[this.classIndex[unit]];
  }

  private column(length = MAX_UNITS): Int16Array {
    this.laidOut += length;
    return this.words.subarray(this.laidOut - length, this.laidOut);
  }
}

export function opposite(side: Side): Side {
  return side === PARTY ? ENEMY : PARTY;
}

/** A side's units that are on the field. It allocates, so it is not for search. */
export function unitsOf(battle: Battle, side: Side): Unit[] {
  return [...battle.cast.keys()].filter((unit) => battle.sideOf(unit) === side && battle.isOnField(unit));
}
