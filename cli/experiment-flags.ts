import type { Command } from 'commander';
import type { Overrides } from '../batch/experiment/load.ts';
import { collect, dataFlag, wholeNumber } from './flags.ts';

export interface ExperimentFlags {
  game?: string;
  data?: string;
  name?: string;
  seeds?: string;
  turnLimit?: number;
  players?: string;
  set?: string[];
  workers?: number;
}

/** Adds the flags of a command that plays an experiment. */
export function withExperimentFlags(command: Command): Command {
  return command
    .option('--game <game>', 'a built-in game, or the path of a module')
    .option('--seeds <seeds>', 'a count (10), a range (1000..1099) or a list (3,7,9)')
    .option('--turn-limit <turns>', 'a game still undecided after this turn is capped', wholeNumber)
    .option('--players <list>', 'one per seat: mcts,scripted or "mcts,{ai: mcts, iterations: 200}"')
    .option('--set <knob=value>', 'set a knob; may be repeated', collect)
    .addOption(dataFlag())
    .option('--name <name>', "the experiment's name")
    .option('--workers <count>', 'matches to play at once (default: one per core)', wholeNumber);
}

export async function overridesOf({
  game,
  data,
  name,
  seeds,
  turnLimit,
  players,
  set,
}: ExperimentFlags): Promise<Overrides> {
  const { parseFlagValue } = await import('../batch/experiment/source.ts');
  const { InputError } = await import('../sim/core/input-error.ts');
  const list = (text: string): string => (text.trim().startsWith('[') ? text : `[${text}]`);
  const settings = (set ?? []).map((setting) => {
    const [, knob, value] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
    if (!knob) throw new InputError(`--set: "${setting}" has no value. Write knob=value.`);
    return [knob.trim(), parseFlagValue(value, '--set')];
  });
  return {
    game,
    data,
    name,
    turnLimit,
    seeds:
      seeds !== undefined && /[,[]/.test(seeds)
        ? (parseFlagValue(list(seeds), '--seeds') as Overrides['seeds'])
        : seeds,
    players: players === undefined ? undefined : (parseFlagValue(list(players), '--players') as Overrides['players']),
    set: Object.fromEntries(settings),
  };
}
