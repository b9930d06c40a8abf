import { Command } from 'commander';
import { EXIT } from '../exit-codes.ts';
import { overridesOf } from '../experiment-flags.ts';
import { allFlag, collect, dataFlag, examples, jsonFlag, positiveNumber, wholeNumber } from '../flags.ts';
import { type OutputFlags, print } from '../output.ts';

interface CheckFlags extends OutputFlags {
  data?: string;
  players?: string;
  set?: string[];
  turnLimit?: number;
  seeds?: number;
  timeout?: number;
}

export const check = new Command('check')
  .description("validate a game's data, and look for faults that would spoil a batch")
  .argument('<game>', 'a built-in game, a module, or an experiment file')
  .option('--seeds <count>', 'how many seeds each player is tried on (default: 10)', wholeNumber)
  .option('--turn-limit <turns>', 'a game still undecided after this turn is capped', wholeNumber)
  .option('--players <list>', "one per seat, in place of the experiment's")
  .option('--set <knob=value>', 'set a knob; may be repeated', collect)
  .option('--timeout <seconds>', 'a match still running after this has hung (default: 30)', positiveNumber)
  .addOption(allFlag())
  .addOption(dataFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['check ./game.ts', 'a module'],
      ['check experiment.yaml', 'the game of an experiment, such as a process'],
      ['check empire --data my-mod', 'a folder of data files laid over a game'],
    ),
  )
  .addHelpText('after', '\nIt exits 0 if nothing is found, 1 if something is, and 2 if the game cannot be loaded.')
  .action(async (game: string, { seeds, timeout, ...flags }: CheckFlags) => {
    const { checkGame } = await import('../../app/check.ts');
    const { checkReport } = await import('../../reports/sections/check.ts');
    const result = await checkGame(game, { ...(await overridesOf(flags)), seeds, timeout });
    await print(result, flags, checkReport);
    process.exitCode = EXIT[result.verdict];
  });
