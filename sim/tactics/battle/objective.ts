import { type Battle, ENEMY, type Ending, FALLEN, PARTY, type Side, type Unit } from './state.ts';

const VICTORIES: readonly (Ending | undefined)[] = ['enemies defeated', 'commander defeated', 'arrived'];

export function isWon(battle: Battle): boolean {
  return VICTORIES.includes(battle.ending);
}

/** Whether this unit's fall would end the battle, or help to: a ward, a commander, or the one who must arrive. */
export function isKeyUnit(battle: Battle, unit: Unit): boolean {
  const { goal, unit: named, protect } = battle.objective.data;
  const { name } = battle.cast[unit];
  if (battle.sideOf(unit) === ENEMY) return goal === 'defeat_commander' && name === named;
  return protect.includes(name) || (goal === 'reach' && name === named);
}

/** Whether this unit wins the battle by standing on the destination. */
export function isRunner(battle: Battle, unit: Unit): boolean {
  const { goal, unit: named } = battle.objective.data;
  return (
    goal === 'reach' && battle.sideOf(unit) === PARTY && (named ?? battle.cast[unit].name) === battle.cast[unit].name
  );
}

function isGone(battle: Battle, side: Side): boolean {
  for (let unit = battle.firstOf(side); unit < battle.endOf(side); unit++) if (battle.isOnField(unit)) return false;
  return true;
}

function haveCommandersFallen(battle: Battle): boolean {
  for (let unit = battle.firstEnemy; unit < battle.cast.length; unit++) {
    if (isKeyUnit(battle, unit) && battle.cell[unit] !== FALLEN) return false;
  }
  return true;
}

/** Enemies that have not yet arrived do not hold up a victory. */
function judgeEnemies(battle: Battle): void {
  const { goal } = battle.objective.data;
  if (goal === 'defeat_all' && isGone(battle, ENEMY)) battle.ending ??= 'enemies defeated';
  if (goal === 'defeat_commander' && haveCommandersFallen(battle)) battle.ending ??= 'commander defeated';
}

export function judgeFall(battle: Battle, unit: Unit): void {
  if (battle.sideOf(unit) === ENEMY) judgeEnemies(battle);
  else if (isKeyUnit(battle, unit)) battle.ending ??= 'ward fell';
  else if (isGone(battle, PARTY)) battle.ending ??= 'routed';
}

export function judgeArrival(battle: Battle, unit: Unit): void {
  if (isRunner(battle, unit) && battle.objective.destination.includes(battle.cell[unit])) battle.ending ??= 'arrived';
}

/** A new objective may already be met, or already be lost. */
export function judgeAfresh(battle: Battle): void {
  for (let unit = 0; unit < battle.firstEnemy; unit++) {
    if (battle.cell[unit] === FALLEN) judgeFall(battle, unit);
  }
  for (let unit = 0; unit < battle.firstEnemy; unit++) judgeArrival(battle, unit);
  judgeEnemies(battle);
}
