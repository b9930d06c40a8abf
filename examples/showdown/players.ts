import type { Battle, Pokemon, Side } from '@pkmn/sim';

type Move = ReturnType<Battle['dex']['moves']['get']>;
interface Dice {
  int(count: number): number;
}

/** Gives a side's answer to its request, in Showdown's own words: `move 2` or `switch 4`. */
export type Player = (side: Side, dice: Dice) => string;

/** By ability, the type of move that it shrugs off. */
const ABSORBS: Readonly<Record<string, string>> = {
  dryskin: 'Water',
  eartheater: 'Ground',
  flashfire: 'Fire',
  lightningrod: 'Electric',
  motordrive: 'Electric',
  sapsipper: 'Grass',
  stormdrain: 'Water',
  voltabsorb: 'Electric',
  waterabsorb: 'Water',
  wellbakedbody: 'Fire',
};
/** For a move whose power depends on weight, speed or the like. */
const USUAL_POWER = 70;
/** What a move that does no damage is worth, as a share of the foe's health. */
const WORTH = { recovery: 0.45, boost: 0.35, status: 0.3 };

/** The share of the target's remaining health that a move should take, by the damage formula without items. */
function expectedDamage(user: Pokemon, target: Pokemon, move: Move): number {
  const { dex } = user.battle;
  if (move.category === 'Status' || target.hp === 0) return 0;
  if (!dex.getImmunity(move.type, target) || ABSORBS[target.ability] === move.type) return 0;
  if (move.type === 'Ground' && target.ability === 'levitate') return 0;
  const [attack, defence] = move.category === 'Physical' ? (['atk', 'def'] as const) : (['spa', 'spd'] as const);
  const ratio = user.getStat(attack, false, true) / target.getStat(defence, false, true);
  const power =
    (move.basePower || USUAL_POWER) * (move.multihit ? Math.min(3, Number([move.multihit].flat().at(-1))) : 1);
  const factor = (user.hasType(move.type) ? 1.5 : 1) * 2 ** dex.getEffectiveness(move.type, target);
  const damage = move.damage === 'level' ? user.level : (((0.4 * user.level + 2) * power * ratio) / 50) * factor;
  return Math.min(1, damage / target.hp) * (move.accuracy === true ? 1 : move.accuracy / 100);
}

function worthOf(user: Pokemon, target: Pokemon, move: Move): number {
  // These fail unless the user has only just come in.
  if (['fakeout', 'firstimpression'].includes(move.id) && user.activeMoveActions > 0) return 0;
  if (move.category !== 'Status') return expectedDamage(user, target, move);
  if (move.flags.heal) return 2 * user.hp < user.maxhp ? WORTH.recovery : 0;
  if (move.boosts && move.target === 'self')
    return user.hp === user.maxhp && user.positiveBoosts() < 2 ? WORTH.boost : 0;
  const takes = move.status && !target.status && user.lastMove?.id !== move.id;
  return takes ? WORTH.status : 0;
}

function hardestHit(user: Pokemon, target: Pokemon): number {
  return Math.max(...user.moves.map((id) => expectedDamage(user, target, user.battle.dex.moves.get(id))));
}

interface Option {
  readonly choice: string;
  worth(): number;
}

/** Its moves or, when it must replace a Pokémon, its bench. */
function optionsOf(side: Side): Option[] {
  const request = side.activeRequest;
  const [user, foe] = [side.active[0], side.foe.active[0]];
  if (request && 'active' in request) {
    return request.active[0].moves.flatMap(({ id, disabled }, slot) =>
      disabled ? [] : { choice: `move ${slot + 1}`, worth: () => worthOf(user, foe, side.battle.dex.moves.get(id)) },
    );
  }
  const isReviving = Boolean(side.slotConditions[0].revivalblessing);
  return side.pokemon.flatMap((member, slot) =>
    slot === 0 || member.fainted !== isReviving
      ? []
      : { choice: `switch ${slot + 1}`, worth: () => hardestHit(member, foe) - hardestHit(foe, member) },
  );
}

export const PLAYERS: Readonly<Record<string, Player>> = {
  greedy(side) {
    const options = optionsOf(side);
    if (options.length === 1) return options[0].choice;
    const worths = options.map((option) => option.worth());
    return options[worths.indexOf(Math.max(...worths))].choice;
  },
  random(side, dice) {
    const options = optionsOf(side);
    return options[dice.int(options.length)].choice;
  },
};
