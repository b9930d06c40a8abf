import { join } from 'node:path';
import { Command } from 'commander';
import type { EngineOptions } from '../../app/engine-experiment.ts';
import { commaList, examples, jsonFlag } from '../flags.ts';
import { type OutputFlags, print } from '../output.ts';

export const init = new Command('init')
  .description('write an experiment and a CI workflow, for your engine or a small working game')
  .argument('[folder]', 'where to write them; no file is ever overwritten', '.')
  .option('--command <line>', 'start from an engine of your own, which this command line runs')
  .option('--data <folder>', "the engine's data files, whose numbers become knobs")
  .option('--build <line>', 'the command line that builds the engine')
  .option('--players <list>', 'its players, one for each seat', commaList)
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['init', 'in this folder'],
      ['init balance', 'in a new one'],
      ["init --command './engine' --data data/", 'for an engine that you have'],
    ),
  )
  .action(async (folder: string, { command, data, build, players, ...flags }: EngineOptions & OutputFlags) => {
    const { initProject } = await import('../../app/init.ts');
    const { commandLine } = await import('../../app/command-line.ts');
    const { writtenReport } = await import('../../reports/sections/listings.ts');
    await print(
      await initProject(folder, { command, data, build, players }),
      flags,
      ({ files, package: copy, notes }) => {
        const packed = copy
          ? [{ path: copy, holds: 'autoplay itself, for the workflow to install: commit it too' }]
          : [];
        return writtenReport(
          [...files, ...packed],
          commandLine([command ? 'check' : 'run', join(folder, 'experiment.yaml')]),
          notes,
        );
      },
    );
  });
