import { Command } from 'commander';
import type { KnobOptions } from '../../app/knobs.ts';
import { dataFlag, examples, jsonFlag } from '../flags.ts';
import { type OutputFlags, print, warn } from '../output.ts';

export const knobs = new Command('knobs')
  .description("list a game's knobs, with their defaults and ranges")
  .argument('<game>', 'a built-in game, a module, or an experiment file')
  .option('--filter <text>', 'only knobs whose name holds this')
  .addOption(dataFlag())
  .addOption(jsonFlag())
  .addHelpText('after', examples(['knobs empire --filter last_stand', "the last stand's numbers"]))
  .action(async (game: string, flags: KnobOptions & OutputFlags) => {
    const { listKnobs } = await import('../../app/knobs.ts');
    const { knobsReport } = await import('../../reports/sections/listings.ts');
    await print(await listKnobs(game, { ...flags, onWarning: warn }), flags, knobsReport);
  });
