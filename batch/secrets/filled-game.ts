import type { Game, OptionValue, PlayerInfo, PlayerOptions, Setup } from '../../sim/core/game.ts';
import type { Launch } from '../games/processes/engine.ts';
import type { ProcessSettings } from '../games/processes/settings.ts';
import { checkVariables, filledIn, hasReference, type Variables } from './variables.ts';

/** A player's options with their references filled in, as the numbers or choices that the game declares. */
export function filledOptions(
  options: PlayerOptions,
  player: PlayerInfo | undefined,
  variables?: Variables,
): PlayerOptions {
  const fill = (name: string, text: string): OptionValue => {
    const value = filledIn(text, variables);
    const info = player?.options?.[name];
    if (!info) return value;
    if ('from' in info) return info.from.find((item) => String(item) === value) ?? value;
    if ('choices' in info) return info.choices.find((choice) => String(choice) === value) ?? value;
    return String(value).trim() === '' || Number.isNaN(Number(value)) ? value : Number(value);
  };
  const filled = (name: string, value: OptionValue): unknown => {
    if (typeof value === 'object') return value.map((item) => filled(name, item));
    return hasReference(value) ? fill(name, value) : value;
  };
  const entries = Object.entries(options).map(([name, value]) => [name, filled(name, value)]);
  return Object.fromEntries(entries);
}

/** The same game, which is given its players' options filled in. All around it sees only the references. */
export function fillingOptions(game: Game, variables?: Variables): Game {
  const { checkSetup, usableThreads } = game;
  const filled = <Given extends Pick<Setup, 'players' | 'options'>>(setup: Given): Given => {
    if (!setup.options.some((options) => Object.values(options).flat().some(hasReference))) return setup;
    const options = setup.options.map((own, seat) =>
      filledOptions(own, game.players?.[setup.players[seat]], variables),
    );
    return { ...setup, options };
  };
  return {
    ...game,
    checkSetup: checkSetup && ((setup) => checkSetup.call(game, filled(setup))),
    usableThreads: usableThreads && ((setup) => usableThreads.call(game, filled(setup))),
    play(match, record) {
      checkVariables(variables);
      return game.play(filled(match), record);
    },
  };
}

/** A process's command and environment. A variable that is not set stays as it is written, and refuses any match. */
export function filledLaunch({ command, env = {} }: ProcessSettings, variables?: Variables): Omit<Launch, 'cwd'> {
  const fill = (text: string): string => String(filledIn(text, variables, { leniently: true }));
  const entries = Object.entries(env).map(([name, value]) => [name, fill(value)]);
  return { command: command.map(fill), env: Object.fromEntries(entries) };
}
