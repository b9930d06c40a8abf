import { ONE, toFixed } from '../../core/fixed.ts';
import type { Officer, Party } from '../campaign/party.ts';
import { NO_WAY } from '../map/battle-map.ts';
import type { Cell } from '../map/cells.ts';
import { type BattlePlan, enemyGroupSize } from '../ruleset/battle-plan.ts';
import { byId, type Ruleset } from '../ruleset/ruleset.ts';
import { type GroupData, ORDERS } from '../schema/battle.ts';
import type { Gear } from '../schema/content.ts';
import { isOpen, MAX_LEVEL, MAX_STOCK, MOVEMENTS, STATS } from '../schema/fields.ts';
import { fireTurnEvents } from './events.ts';
import { CHARGE, takePost } from './movement.ts';
import { judgeAfresh } from './objective.ts';
import { AWAITED, Battle, type Combatant, type Witness } from './state.ts';
import { refreshStats } from './stats.ts';

const FROM_THE_START = -1;

function outfitted(gear: readonly Gear[]): Pick<Combatant, 'bonuses' | 'edges'> {
  const weapon = gear.find(({ slot }) => slot === 'weapon');
  return {
    bonuses: STATS.map((stat) => gear.reduce((sum, { stats }) => sum + (stats[stat] ?? 0), 0)),
    edges: MOVEMENTS.map((type) => toFixed(weapon?.strong_against[type] ?? 1)),
  };
}

function officerAt({ id, origin, level, experience, gear }: Officer, post: Cell): Combatant {
  const { bonuses, edges } = outfitted(gear);
  const arrival = FROM_THE_START;
  return {
    name: id,
    isOfficer: true,
    origin,
    level,
    experience,
    bonuses,
    edges,
    strength: ONE,
    orders: CHARGE,
    post,
    arrival,
  };
}

/** Required officers go first, then the highest in level. Each takes the first free start cell that it can stand on. */
function sortie({ data, map }: BattlePlan, party: Party): Combatant[] {
  const rank = ({ id, level }: Officer): number => (data.required.includes(id) ? MAX_LEVEL + 1 : level);
  const free = map.cellsOf(data.start);
  const chosen: Combatant[] = [];
  for (const officer of party.officers.toSorted((a, b) => rank(b) - rank(a))) {
    const place = free.findIndex((cell) => map.costs[officer.origin.movement][cell] !== NO_WAY);
    if (place >= 0 && chosen.length < data.sortie_limit) chosen.push(officerAt(officer, free.splice(place, 1)[0]));
  }
  return chosen;
}

function muster(rules: Ruleset, plan: BattlePlan, side: 'allies' | 'enemies'): Combatant[] {
  const { data, map } = plan;
  const membersOf = (group: GroupData, arrival: number): Combatant[] => {
    const posts = map.cellsOf(group.at);
    const size = side === 'enemies' ? enemyGroupSize(data, group, posts.length) : posts.length;
    const { bonuses, edges } = outfitted(group.gear.map((id) => rules.gear(id)));
    return Array.from({ length: size }, (_, member) => ({
      name: group.id,
      isOfficer: false,
      origin: byId(rules.classes, group.class),
      level: Math.max(1, Math.min(MAX_LEVEL, data.level + group.level)),
      experience: 0,
      bonuses,
      edges,
      strength: side === 'enemies' ? toFixed(data.enemy_strength) : ONE,
      orders: ORDERS.indexOf(group.orders),
      post: posts[member % posts.length],
      arrival,
    }));
  };
  return [
    ...data[side].flatMap((group) => membersOf(group, FROM_THE_START)),
    ...plan.events.flatMap((event) => event.data[side].flatMap((group) => membersOf(group, event.index))),
  ];
}

/** Sets a battle out for a party, with everybody at full HP and MP. */
export function deploy(rules: Ruleset, plan: BattlePlan, party: Party): Battle {
  const friends = [...sortie(plan, party), ...muster(rules, plan, 'allies')];
  const banned = rules.tactics.map(({ id }) => party.banned.includes(id));
  const battle = new Battle(rules, plan, [...friends, ...muster(rules, plan, 'enemies')], friends.length, banned);
  for (const [unit, { origin, level, experience, orders, arrival }] of battle.cast.entries()) {
    battle.classIndex[unit] = rules.classAt(origin, level).index;
    battle.level[unit] = level;
    battle.experience[unit] = experience;
    battle.orders[unit] = orders;
    refreshStats(battle, unit);
    battle.hp[unit] = battle.fullHp[unit];
    battle.mp[unit] = battle.fullMp[unit];
    battle.cell[unit] = AWAITED;
    if (arrival === FROM_THE_START) takePost(battle, unit);
  }
  for (const { id, index } of rules.supplies) battle.supplies[index] = Math.min(party.countOf(id), MAX_STOCK);
  for (const { data, index } of plan.events) if (isOpen(data, party.flags)) battle.pendingEvents |= 1 << index;
  return battle;
}

/** Fires the opening events. The party's first phase follows. */
export function begin(battle: Battle, witness?: Witness): void {
  battle.witness = witness;
  fireTurnEvents(battle);
  judgeAfresh(battle);
}
