import { canCast } from '../../../sim/tactics/battle/commands.ts';
import { isUnder } from '../../../sim/tactics/battle/effects.ts';
import { isPending } from '../../../sim/tactics/battle/events.ts';
import { blowDamage, tacticDamage } from '../../../sim/tactics/battle/forecast.ts';
import { movementLeft, type Reach } from '../../../sim/tactics/battle/movement.ts';
import { isKeyUnit, isRunner } from '../../../sim/tactics/battle/objective.ts';
import { type Battle, opposite, PARTY, type Unit } from '../../../sim/tactics/battle/state.ts';
import { NO_WAY } from '../../../sim/tactics/map/battle-map.ts';
import { DISARM } from '../../../sim/tactics/ruleset/ruleset.ts';
import { MAX_SIDE } from '../../../sim/tactics/schema/fields.ts';
import type { Doctrine } from '../../../sim/tactics/schema/tactics-data.ts';
import { isCaster } from './worth.ts';

const MAX_CELLS = MAX_SIDE * MAX_SIDE;
/** Outweighs all else. */
const ARRIVAL = 1000;
/** Being in reach of all a unit's HP in damage counts this much more than the damage alone. */
const DREAD = 3;
/** A turn in hand is worth less than this many steps. */
const STEPS_A_TURN = 3;
/** A caster with nothing to do comes no nearer to a foe than this. */
const STAND_OFF = 3;

/** Rates each cell that a unit can reach: by its way to the goal, by what could hit it there, and by what lies there. */
export class Positions {
  /** These three are in the order of the reach's cells. */
  readonly scores = new Float64Array(MAX_CELLS);
  readonly ways = new Uint8Array(MAX_CELLS);
  readonly dangers = new Int32Array(MAX_CELLS);

  constructor(private readonly reach: Reach) {}

  rate(battle: Battle, doctrine: Doctrine, unit: Unit): void {
    const { scores, ways, dangers } = this;
    const { cells, count } = this.reach;
    const { defence, avoidance } = battle.map;
    const runs = isRunner(battle, unit);
    const caution = isKeyUnit(battle, unit) ? doctrine.key_caution : doctrine.caution;
    this.measureWays(battle, unit, runs);
    dangers.fill(0, 0, count);
    if (caution > 0) this.measureDangers(battle, unit);

    const advance = doctrine.advance * this.haste(battle, unit);
    const perHp = 1 / battle.hp[unit];
    const perFullHp = 1 / battle.fullHp[unit];
    for (let index = 0; index < count; index++) {
      const cover = defence[cells[index]] + avoidance[cells[index]];
      const danger = dangers[index] * Math.max(0, 1 - cover / 100);
      const risk = Math.min(danger * perHp, 2);
      scores[index] = -advance * ways[index] - caution * (danger * perFullHp + DREAD * risk * risk);
      if (runs && ways[index] === 0) scores[index] += ARRIVAL;
    }
    if (doctrine.loot > 0 && battle.pendingEvents !== 0) this.addPickups(battle, doctrine);
  }

  /** The party presses harder as the turns in hand run out. */
  private haste(battle: Battle, unit: Unit): number {
    if (battle.sideOf(unit) !== PARTY) return 1;
    const limit = battle.plan.data.turn_limit;
    const inHand = limit - battle.turn - (this.ways[0] === NO_WAY ? 0 : this.ways[0] / STEPS_A_TURN);
    const urgency = limit / Math.max(inHand, 1);
    return Math.max(1, (urgency * urgency) / 4);
  }

  /** To the destination for a runner, and for the rest to where they could strike the nearest foe. */
  private measureWays(battle: Battle, unit: Unit, runs: boolean): void {
    const { map } = battle;
    const { movement, minRange, maxRange } = battle.classOf(unit);
    this.ways.fill(NO_WAY, 0, this.reach.count);
    if (runs) {
      for (const cell of battle.objective.destination) this.shortenWays(map.waysInto(movement, 0, 0), map.size, cell);
      return;
    }
    const table = map.waysInto(movement, minRange, isCaster(battle, unit) ? Math.max(maxRange, STAND_OFF) : maxRange);
    const side = opposite(battle.sideOf(unit));
    const row = battle.cell[unit] * map.size;
    let nearest = -1;
    for (let foe = battle.firstOf(side); foe < battle.endOf(side); foe++) {
      const cell = battle.cell[foe];
      if (cell >= 0 && (nearest < 0 || table[row + cell] < table[row + nearest])) nearest = cell;
    }
    if (nearest >= 0) this.shortenWays(table, map.size, nearest);
  }

  private shortenWays(table: Uint8Array, size: number, goal: number): void {
    const { ways } = this;
    const { cells, count } = this.reach;
    for (let index = 0; index < count; index++) ways[index] = Math.min(ways[index], table[cells[index] * size + goal]);
  }

  /** Adds up the hardest hit of each foe that could get in range next turn, were nobody in its way. */
  private measureDangers(battle: Battle, unit: Unit): void {
    const { map } = battle;
    const { dangers } = this;
    const { cells, count } = this.reach;
    const here = battle.cell[unit];
    const side = opposite(battle.sideOf(unit));
    const uncover = 100 / (100 - map.defence[here]);
    for (let foe = battle.firstOf(side); foe < battle.endOf(side); foe++) {
      if (!battle.isOnField(foe)) continue;
      const { movement, lessons, maxRange } = battle.classOf(foe);
      const budget = movementLeft(battle, foe);
      let range = maxRange;
      for (const { tactic } of lessons) if (tactic.damage > 0) range = Math.max(range, tactic.range);
      if (map.span(here, battle.cell[foe]) > budget + range + battle.movement[unit]) continue;

      let damage = isUnder(battle, foe, DISARM) ? 0 : blowDamage(battle, foe, unit, here);
      for (const lesson of lessons) {
        if (canCast(battle, foe, lesson))
          damage = Math.max(damage, tacticDamage(battle, foe, lesson.tactic, unit, here));
      }
      damage = Math.round(damage * uncover);
      const table = map.waysInto(movement, 1, range);
      const row = battle.cell[foe] * map.size;
      for (let index = 0; index < count; index++) if (table[row + cells[index]] <= budget) dangers[index] += damage;
    }
  }

  /** A pickup is in plain sight, unlike an ambush. */
  private addPickups(battle: Battle, doctrine: Doctrine): void {
    const { cells, count } = this.reach;
    for (const event of battle.plan.events) {
      if (!event.data.pickup || !isPending(battle, event)) continue;
      for (let index = 0; index < count; index++) {
        if (battle.plan.triggers[cells[index]] & (1 << event.index)) this.scores[index] += doctrine.loot;
      }
    }
  }
}
