import type { Command } from 'commander';
import type { RunnerOptions } from '../app/runner.ts';
import type { Overrides } from '../batch/experiment/load.ts';
import type { CacheOptions } from '../batch/run/cache/cache.ts';
import { collect, dataFlag, positiveNumber, wholeNumber } from './flags.ts';
import { warn } from './output.ts';

export interface ExperimentFlags extends Omit<RunnerOptions, 'onWarning'> {
  game?: string;
  data?: string;
  name?: string;
  seeds?: string;
  turnLimit?: number;
  players?: string;
  set?: string[];
  cache?: boolean;
  dryRun?: boolean;
}

/** Adds the flags of a command that plays matches on this machine. */
export function withPoolFlags(command: Command): Command {
  return command
    .option('--workers <count>', 'matches to play at once (default: one per core)', wholeNumber)
    .option('--worker-memory <MB>', 'the memory that each of them may use (default: 2048)', wholeNumber);
}

/** Adds the flags of a command that plays an experiment. */
export function withExperimentFlags(command: Command): Command {
  command
    .option('--game <game>', 'a built-in game, or the path of a module')
    .option('--seeds <seeds>', 'a count (10), a range (1000..1099) or a list (3,7,9)')
    .option('--turn-limit <turns>', 'a game still undecided after this turn is capped', wholeNumber)
    .option('--players <list>', 'one per seat: mcts,scripted or "mcts,{ai: mcts, iterations: 200}"')
    .option('--set <knob=value>', 'set a knob; may be repeated', collect)
    .addOption(dataFlag())
    .option('--name <name>', "the experiment's name");
  return withPoolFlags(command)
    .option('--cache', 'take the matches that the store already holds for the same game and settings')
    .option(
      '--dry-run',
      'only say how many matches would be played, how many are cached, and about how long it would take',
    )
    .option('--queue <url>', 'have autoplay workers play the matches, through this Redis')
    .option(
      '--queue-timeout <seconds>',
      'give up after this long without Redis or workers (default: 600)',
      positiveNumber,
    );
}

export function runnerOptionsOf({
  workers,
  workerMemory,
  queue,
  queueTimeout,
  cache,
}: ExperimentFlags): RunnerOptions & CacheOptions {
  return { workers, workerMemory, queue, queueTimeout, cache, onWarning: warn };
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
