import type { Game } from '../../sim/core/game.ts';
import { effectiveKnobs, isInRange, type Knob, type KnobValue } from '../../sim/core/knobs.ts';
import { DEFAULTS, type Experiment, type Player } from '../experiment/experiment.ts';
import { checkPlayers } from '../experiment/fair-players.ts';
import { playerProblem } from '../experiment/players.ts';
import type { MatchSetup } from '../match/play-match.ts';

const MOST_VARIANTS = 8;
/** Enough for search to copy and play out the state, which is all that a check needs of it. */
const SEARCH_ITERATIONS = 10;
const SEARCH_SEEDS = 3;
/** Random play is cheap, and wanders into the corners of the rules. */
const RANDOM_SEEDS_FACTOR = 5;

/** A match to play, without its seed. */
export type Lineup = Pick<MatchSetup, 'knobs' | 'turnLimit'> & { players: Player[] };

export interface TestMatch extends Lineup {
  seed: number;
  /** Set when its knobs are our own choice, so that it may fairly fail. */
  probing?: boolean;
}

const searches = (game: Game, { ai }: Player): boolean => game.players?.[ai]?.options?.iterations !== undefined;

function withSmallBudget(game: Game, player: Player): Player {
  return searches(game, player) ? { ...player, options: { ...player.options, iterations: SEARCH_ITERATIONS } } : player;
}

export function isAccepted(game: Game, { knobs, players, turnLimit }: Lineup): boolean {
  try {
    const options = players.map((player) => player.options);
    const setup = { knobs, turnLimit, players: players.map(({ ai }) => ai), options };
    game.checkSetup?.(setup);
    checkPlayers(game, setup);
    return true;
  } catch {
    return false;
  }
}

/** The lineup with another player in every seat. Options stay where it takes them, since the game may need them. */
function withPlayer(game: Game, lineup: Lineup, ai: string): Lineup {
  const isTaken = (option: [string, Player['options'][string]]): boolean =>
    !playerProblem({ ai, options: Object.fromEntries([option]) }, game);
  const players = lineup.players.map(({ options }) =>
    withSmallBudget(game, { ai, options: Object.fromEntries(Object.entries(options).filter(isTaken)) }),
  );
  return { ...lineup, players };
}

/** The experiment's variants, its first one first; then each other player that the game declares, against itself. */
export function lineupsOf(experiment: Experiment, game: Game): Lineup[] {
  const own = experiment.variants.slice(0, MOST_VARIANTS).map(({ players, set }) => ({
    knobs: effectiveKnobs(game.givenKnobs ?? game.knobs, { ...experiment.set, ...set }),
    players: players.map((player) => withSmallBudget(game, player)),
    turnLimit: experiment.turnLimit ?? DEFAULTS.turnLimit,
  }));
  const unplayed = Object.keys(game.players ?? {}).filter(
    (name) => !own.some(({ players }) => players.every(({ ai }) => ai === name)),
  );
  return [
    ...own,
    ...unplayed.map((name) => withPlayer(game, own[0], name)).filter((lineup) => isAccepted(game, lineup)),
  ];
}

export function onSeeds(lineup: Lineup, first: number, count: number): TestMatch[] {
  return Array.from({ length: count }, (_, index) => ({ ...lineup, seed: first + index }));
}

export function perturbed(knob: Knob, value: KnobValue): KnobValue {
  if (typeof value === 'boolean') return !value;
  const step = knob.step ?? (Number.isInteger(value) ? 1 : Math.abs(value) / 10);
  return [value + step, value - step].find((other) => isInRange(knob, other)) ?? value;
}

/** A match with other knobs, which shows up a game that keeps those of its first match. */
function withOtherKnobs(game: Game, lineup: Lineup): TestMatch[] {
  const knobs = Object.fromEntries(
    game.knobs.map((knob) => [knob.name, perturbed(knob, lineup.knobs[knob.name] ?? knob.default)]),
  );
  const trial = { ...lineup, knobs, seed: 1, probing: true };
  return game.knobs.length > 0 && isAccepted(game, trial) ? [trial] : [];
}

/** The matches of one pass. Those without search come first, because a fault in the rules is plainest there. */
export function testMatchesOf(game: Game, lineups: readonly Lineup[], seeds: number): TestMatch[] {
  const hasSearch = ({ players }: Lineup): boolean => players.some((player) => searches(game, player));
  const seedsOf = (lineup: Lineup): number => {
    if (hasSearch(lineup)) return Math.min(seeds, SEARCH_SEEDS);
    return game.players && lineup.players.every(({ ai }) => ai === 'random') ? seeds * RANDOM_SEEDS_FACTOR : seeds;
  };
  const ordered = lineups.toSorted((a, b) => Number(hasSearch(a)) - Number(hasSearch(b)));
  return [...ordered.flatMap((lineup) => onSeeds(lineup, 1, seedsOf(lineup))), ...withOtherKnobs(game, ordered[0])];
}
