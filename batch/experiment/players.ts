import { z } from 'zod';
import type { Game, OptionInfo, OptionList, OptionValue, PlayerInfo, PlayerOptions } from '../../sim/core/game.ts';
import { misspeltName, suggestName } from '../../sim/core/input-error.ts';
import { describeRange, isInRange } from '../../sim/core/knobs.ts';
import { type KeyPath, showValue } from '../../sim/core/schema-issues.ts';
import { seatNameProblem } from '../match/names.ts';
import { hasReference } from '../secrets/variables.ts';
import type { Player } from './experiment.ts';
import { LIMITS } from './limits.ts';
import type { Source } from './source.ts';

export const optionListSchema = z
  .array(z.union([z.string(), z.number()], { error: 'must be text or a number' }))
  .max(LIMITS.listItems)
  .readonly();

export const optionValueSchema = z.union([z.string(), z.number(), z.boolean(), optionListSchema], {
  error: 'must be text, a number, a boolean, or a list of texts and numbers',
});

/** As a file lists them. */
export type ParsedPlayers = (string | ({ ai: string } & PlayerOptions))[];

const USUAL_SEATS = 2;

/** The game's first player in every seat. */
export function defaultPlayers(game: Game): ParsedPlayers {
  const seats = Math.min(Math.max(USUAL_SEATS, game.seats.min), game.seats.max);
  return new Array(seats).fill(Object.keys(game.players ?? {})[0] ?? 'default');
}

function listProblem(key: string, value: OptionValue, from: OptionList, pick?: number): string | undefined {
  if (typeof value !== 'object') return `${key} must be a list, such as [${from[0]}], but is ${showValue(value)}.`;
  const stray = value.find((item) => !from.includes(item) && !hasReference(item));
  if (stray !== undefined)
    return `${key} cannot hold ${showValue(stray)}. ${suggestName(String(stray), from.map(String))}`;
  return pick === undefined || value.length === pick
    ? undefined
    : `${key} must hold ${pick} items, not ${value.length}.`;
}

function valueProblem(key: string, value: OptionValue, info: OptionInfo): string | undefined {
  // It is checked once it is filled in.
  if (hasReference(value)) return undefined;
  if ('from' in info) return listProblem(key, value, info.from, info.pick);
  if ('choices' in info) {
    if (info.choices.includes(value as string)) return undefined;
    return `${key} cannot be ${showValue(value)}. ${suggestName(String(value), info.choices.map(String))}`;
  }
  const range = { ...info, default: 0 };
  return isInRange(range, value) ? undefined : `${key} must be ${describeRange(range)}, but is ${showValue(value)}.`;
}

function optionProblem(player: Player, key: string, info: PlayerInfo | undefined): string | undefined {
  const known = info?.options;
  if (known && Object.hasOwn(known, key)) return valueProblem(key, player.options[key], known[key]);
  if (!known || (info.passesOn?.(key) && !misspeltName(key, Object.keys(known)))) return seatNameProblem(key);
  const hint = suggestName(key, Object.keys(known));
  const ifOwn =
    info.passesOn && !info.passesOn(key) ? ' If the game itself reads it, declare it in playerOptions.' : '';
  return `player ${player.ai} has no option ${showValue(key)}. ${hint}${ifOwn}`;
}

/** What is wrong with a player, if anything, and under which of its keys. */
export function playerProblem(player: Player, game: Game): { path: KeyPath; text: string } | undefined {
  if (game.players && !Object.hasOwn(game.players, player.ai)) {
    const hint = suggestName(player.ai, Object.keys(game.players));
    return { path: [], text: `${game.name} has no player ${showValue(player.ai)}. ${hint}` };
  }
  for (const key of Object.keys(player.options)) {
    const text = optionProblem(player, key, game.players?.[player.ai]);
    if (text) return { path: [key], text };
  }
  return undefined;
}

export function resolvePlayers(source: Source, path: KeyPath, players: ParsedPlayers, game: Game): Player[] {
  const { min, max } = game.seats;
  if (players.length < min || players.length > max) {
    const seats = min === max ? min : `${min} to ${max}`;
    throw source.fault(path, `${game.name} takes ${seats} players, not ${players.length}. List one for each seat.`);
  }
  return players.map((entry, seat) => {
    const { ai, ...options } = typeof entry === 'string' ? { ai: entry } : entry;
    const player = { ai, options };
    const problem = playerProblem(player, game);
    if (problem) throw source.fault([...path, seat, ...problem.path], problem.text);
    return player;
  });
}
