import { Battle, Dex } from '@pkmn/sim';

const { Abilities, Conditions, Items, Moves, Pokedex, Rulesets } = Dex.data;

/** The name of every handler that any effect has, such as `onFoeTrapPokemon`. */
const HANDLERS = new Set(
  [Abilities, Conditions, Items, Moves, Pokedex, Rulesets]
    .flatMap((table) => Object.values(table))
    .flatMap((effect) => [...Object.keys(effect), ...Object.keys(effect.condition ?? {})]),
);

type FindHandlers = Battle['findPokemonEventHandlers'];

/** The same battle, sooner: Showdown spends a quarter of its time looking for handlers that nothing has. */
export class QuickBattle extends Battle {
  override findPokemonEventHandlers(...search: Parameters<FindHandlers>): ReturnType<FindHandlers> {
    const [, handler, alsoByKey] = search;
    return alsoByKey || HANDLERS.has(handler) ? super.findPokemonEventHandlers(...search) : [];
  }
}
