// Pokémon Showdown's ninth-generation random battles, with each species' level as a knob.

// By its file: the package's default entry is CommonJS, which would load a second copy of the simulator.
import { TeamGenerators } from '@pkmn/randoms/build/index.mjs';
import { type ID, type PokemonSet, type PRNGSeed, type Side, toID } from '@pkmn/sim';
import { defineGame } from 'autoplay-harness';
import { PLAYERS } from './players.ts';
import { QuickBattle } from './quick-battle.ts';

const FORMAT = 'gen9randombattle' as ID;

/** The parts of Showdown's generator that its published types leave out. */
interface Generator {
  randomSets: Record<string, { level: number }>;
  randomSet(species: unknown, ...rest: unknown[]): PokemonSet;
  getTeam(): PokemonSet[];
}

const generatorFor = (seed: PRNGSeed): Generator =>
  TeamGenerators.getTeamGenerator(FORMAT, seed) as unknown as Generator;

const SPECIES = Object.entries(generatorFor('0,0,0,1').randomSets);

/** A team, each member with its id in the format's table. A set names only its forme, which may be a cosmetic one. */
function drawTeam(seed: PRNGSeed): { id: string; set: PokemonSet }[] {
  const generator = generatorFor(seed);
  const ids = new Map<PokemonSet, string>();
  const randomSet = generator.randomSet.bind(generator);
  generator.randomSet = (species, ...rest) => {
    const set = randomSet(species, ...rest);
    ids.set(set, toID(species));
    return set;
  };
  return generator.getTeam().map((set) => ({ id: ids.get(set) as string, set }));
}

function readings({ pokemon, pokemonLeft }: Side): { score: number; standing: number } {
  const health = pokemon.reduce((sum, { hp, maxhp }) => sum + hp / maxhp, 0);
  return { score: Math.round(100 * health), standing: pokemonLeft };
}

export default defineGame({
  name: 'showdown',
  seats: 2,
  players: Object.keys(PLAYERS),
  knobs: Object.fromEntries(
    SPECIES.map(([id, { level }]) => [`level.${id}`, { default: level, min: 1, max: 100, integer: true }]),
  ),
  content: { species: SPECIES.map(([id]) => id) },
  records: { metrics: ['score', 'standing'] },

  play({ knobs, players, turnLimit, rng, event }, record) {
    const nextSeed = (): PRNGSeed => Array.from({ length: 4 }, () => rng.int(0x10000)).join(',') as PRNGSeed;
    // Levels are set after the draw, so that a seed deals the same teams under every setting.
    const [p1, p2] = players.map((_, seat) => {
      const members = drawTeam(nextSeed());
      for (const { id } of members) event({ turn: 1, seat, kind: 'species', name: id });
      return { name: `seat ${seat}`, team: members.map(({ id, set }) => ({ ...set, level: knobs[`level.${id}`] })) };
    });
    const battle = new QuickBattle({ formatid: FORMAT, seed: nextSeed(), p1, p2 });

    const answer = (side: Side): void => {
      // A choice can be refused for a reason that was hidden, and the request then shows it.
      for (let tries = 0; tries < 5; tries++) if (side.choose(PLAYERS[players[side.n]](side, rng))) return;
      throw new Error(`${side.name} found no legal choice: ${side.choice.error}`);
    };
    for (let turn = 1; turn <= turnLimit; turn++) {
      while (battle.turn === turn && !battle.ended) {
        for (const side of battle.sides) if (!side.isChoiceDone()) answer(side);
        battle.commitChoices();
      }
      record(turn, battle.sides.map(readings));
      if (battle.ended) return { winners: battle.sides.filter(({ name }) => name === battle.winner).map(({ n }) => n) };
    }
    return { capped: true };
  },
});
