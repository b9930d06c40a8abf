import type { Readings, RecordedNames } from '../../core/game.ts';
import { isWon } from '../battle/objective.ts';
import { type Battle, ENEMY, FALLEN, PARTY, unitsOf } from '../battle/state.ts';
import type { TacticsData } from '../schema/tactics-data.ts';

const METRICS = [
  'party_level',
  'victory',
  'battles_won',
  'battles_lost',
  'battle_turn',
  'turns_to_spare',
  'party_health',
  'fallen',
  'enemies',
  'gold',
  'damage',
  'top_class_share',
] as const;

/** What adds up over a match. */
export interface Tally {
  won: number;
  lost: number;
  /** The officers' damage, by their classes before promotion. */
  readonly damage: Map<string, number>;
}

export function officerClasses({ officers }: TacticsData): string[] {
  return [...new Set(officers.map((officer) => officer.class))];
}

export function recordedNames(data: TacticsData): RecordedNames {
  return { metrics: METRICS, matchMetrics: officerClasses(data).map((name) => `damage_by_${name}`) };
}

export function matchMetrics({ damage }: Tally): Readings {
  return Object.fromEntries([...damage].map(([name, dealt]) => [`damage_by_${name}`, dealt]));
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const quotient = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

export function readMetrics(
  battle: Battle,
  tally: Tally,
  gold: number,
): Record<(typeof METRICS)[number], number | null> {
  const friends = [...battle.cast.keys()].filter((unit) => battle.sideOf(unit) === PARTY);
  const officers = friends.filter((unit) => battle.cast[unit].isOfficer);
  const damage = [...tally.damage.values()];
  return {
    victory: battle.ending ? Number(isWon(battle)) : null,
    battles_won: tally.won,
    battles_lost: tally.lost,
    battle_turn: battle.turn,
    turns_to_spare: battle.plan.data.turn_limit - battle.turn,
    party_level: quotient(sum(officers.map((unit) => battle.level[unit])), officers.length),
    party_health: quotient(
      sum(officers.map((unit) => battle.hp[unit])),
      sum(officers.map((unit) => battle.fullHp[unit])),
    ),
    fallen: friends.filter((unit) => battle.cell[unit] === FALLEN).length,
    enemies: unitsOf(battle, ENEMY).length,
    gold,
    damage: sum(damage),
    top_class_share: quotient(Math.max(...damage), sum(damage)),
  };
}
