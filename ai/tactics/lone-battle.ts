import type { OptionInfo, PlayerOptions } from '../../sim/core/game.ts';
import { InputError } from '../../sim/core/input-error.ts';
import { byId } from '../../sim/tactics/ruleset/ruleset.ts';
import { MAX_LEVEL } from '../../sim/tactics/schema/fields.ts';
import type { PartyData, TacticsData } from '../../sim/tactics/schema/tactics-data.ts';

export interface LoneBattle {
  readonly battle: string;
  readonly party: PartyData;
  readonly level?: number;
}

/** The options with which any player fights one battle in place of the campaign. */
export function loneBattleOptions({ battles, parties }: TacticsData): Record<string, OptionInfo> {
  return {
    battle: { choices: battles.map(({ id }) => id) },
    party: { choices: parties.map(({ id }) => id) },
    level: { min: 1, max: MAX_LEVEL, integer: true },
  };
}

/** What a seat's options ask for, or undefined for the campaign. A battle's usual party is the one with its id. */
export function loneBattleOf(data: TacticsData, options: PlayerOptions): LoneBattle | undefined {
  if (options.battle === undefined) {
    if (options.party === undefined && options.level === undefined) return undefined;
    throw new InputError('"party" and "level" are for a battle played alone. Give the player a "battle" too.');
  }
  const battle = byId(data.battles, String(options.battle));
  const party = data.parties.find(({ id }) => id === (options.party ?? battle.id));
  if (!party)
    throw new InputError(`no party has the id ${battle.id}. Add one to the data, or give the player a "party".`);
  const absent = battle.required.find((officer) => !party.officers.some(({ id }) => id === officer));
  if (absent)
    throw new InputError(`${battle.id} requires the ${absent}, whom the party ${party.id} lacks. Choose another.`);
  return { battle: battle.id, party, level: options.level === undefined ? undefined : Number(options.level) };
}
