import type { Crew } from '../../sim/core/crew.ts';
import type { OptionInfo, PlayerInfo, PlayerOptions } from '../../sim/core/game.ts';
import { guardedAgainstShallowCopy } from './copy-guard.ts';
import { Greedy } from './greedy.ts';
import { Mcts } from './mcts.ts';
import { mctsPlayerInfo, mctsSettings } from './mcts-settings.ts';
import { type ActionHistory, explainingErrors } from './search-error.ts';
import type { SearchSignal } from './search-signal.ts';
import type { DescribedPlayer, OptionDeclarations, OwnPlayer, Table, TurnBased } from './turn-rules.ts';

/** Changes whenever `mcts`, `greedy` or `random` could choose differently. A batch that records none had version 1. */
export const FREE_PLAYERS_VERSION = '2';

const MOST_ROLLOUT_ACTIONS = 1_000_000;

/**
 * Names that other search programs give their settings, without case or separators. The game might read any option, so
 * one that the free players do not know passes through as a label, unless it is among these.
 */
const SEARCH_SETTING = new RegExp(
  `^(?:max|min|num|n|search|mcts|uct|ucb1?|tree|move|think(?:ing)?)*(?:${[
    'time|timeout|ms|millis(?:econds)?|sec(?:ond)?s|budget|deadline',
    'iter(?:ation)?s?|sim(?:ulation)?s?|(?:roll|play)outs?|nodes|visits|samples|determini[sz]ations|trees|threads',
    'depth|pl(?:y|ies)|horizon|lookahead',
    'exploration|uct|ucb1?|c|cp|cpuct|temperature|epsilon|discount|gamma|rave|solver?',
  ].join(
    '|',
  )})(?:ms|s|sec(?:ond)?s|limit|budget|count|depth|length|steps|policy|player|c|constant|weight|factor|per(?:move|turn))*$`,
);

const isSearchSetting = (name: string): boolean => SEARCH_SETTING.test(name.toLowerCase().replace(/[^a-z0-9]/g, ''));

export function declaredOptions(declared: OptionDeclarations = {}): Record<string, OptionInfo> {
  const entries = Object.entries(declared).map(([name, info]) => [
    name,
    Array.isArray(info) ? { choices: info } : info,
  ]);
  return Object.fromEntries(entries);
}

function ownPlayers<State, Move>(game: TurnBased<State, Move>): Map<string, DescribedPlayer<State, Move>> {
  const entries = Object.entries(game.players ?? {});
  return new Map(entries.map(([name, own]) => [name, typeof own === 'function' ? { choose: own } : own]));
}

export function ownPlayer<State, Move>(game: TurnBased<State, Move>, name: string): OwnPlayer<State, Move> | undefined {
  const own = game.players && Object.hasOwn(game.players, name) ? game.players[name] : undefined;
  return typeof own === 'object' ? own.choose.bind(own) : own;
}

/** Whether a player looks ahead on copies of the state. */
export function searches<State, Move>(game: TurnBased<State, Move>, name: string): boolean {
  return (name === 'mcts' || name === 'greedy') && !ownPlayer(game, name);
}

/** The free players, then the game's own. Each takes only declared options once the game declares them for it. */
export function playerInfos<State, Move>(game: TurnBased<State, Move>): Record<string, PlayerInfo> {
  const own = ownPlayers(game);
  const shared = declaredOptions(game.playerOptions);
  const free = (description: string, options = {}): PlayerInfo => ({
    description,
    options: { ...shared, ...options },
    passesOn: game.playerOptions ? undefined : (name) => !isSearchSetting(name),
    version: FREE_PLAYERS_VERSION,
  });
  const mcts = mctsPlayerInfo(game.mcts);
  const described = [...own].map(([name, { description = "One of the game's own players.", options }]) => [
    name,
    { description, options: options || game.playerOptions ? { ...shared, ...declaredOptions(options) } : undefined },
  ]);
  return {
    mcts: free(mcts.description, {
      // The player that its rollouts follow reads them.
      ...Object.assign({}, ...[...own.values()].map(({ options }) => declaredOptions(options))),
      ...mcts.options,
      rollout: { choices: [...new Set([...own.keys(), 'random'])] },
      rolloutLimit: { min: 0, max: MOST_ROLLOUT_ACTIONS, integer: true },
    }),
    random: free('Takes any legal action.'),
    greedy: free('Takes the action with the best value one step ahead.'),
    ...Object.fromEntries(described),
  };
}

/** What the players of one match share. */
export interface Seating<State, Move> {
  readonly game: TurnBased<State, Move>;
  readonly table: Table<State, Move>;
  readonly played: ActionHistory;
  readonly signal: SearchSignal;
  readonly crew?: Crew;
}

export function seatPlayer<State, Move>(
  { game, table, played, signal, crew }: Seating<State, Move>,
  name: string,
  options: PlayerOptions,
): OwnPlayer<State, Move> {
  const own = ownPlayer(game, name);
  if (own) return own;
  if (name === 'random') return (_state, actions, { rng }) => actions[rng.int(actions.length)];
  if (!searches(game, name)) throw new Error(`There is no player named ${name}.`);
  const settings = mctsSettings(options, game.mcts);
  const rolloutPlayer = ownPlayer(game, String(options.rollout ?? game.mcts?.rollout ?? 'random'));
  const isStandard = !rolloutPlayer && options.rolloutLimit === undefined;
  const searcher = explainingErrors<State, Move>((tried) => {
    if (name === 'greedy')
      return table.adopt((rules) => new Greedy(rules, signal), { rolloutLimit: 0, isStandard: false, tried });
    const lookahead = { rolloutLimit: settings.rolloutLimit, rolloutPlayer, isStandard, tried };
    return table.adopt((rules) => new Mcts(rules, settings, tried ? undefined : crew, signal), lookahead);
  }, played);
  return guardedAgainstShallowCopy(searcher);
}
