import { join } from 'node:path';
import { Command } from 'commander';
import { examples, jsonFlag } from '../flags.ts';
import { type OutputFlags, print } from '../output.ts';

export const init = new Command('init')
  .description('write a small working game, an experiment and a CI workflow')
  .argument('[folder]', 'where to write them; no file is ever overwritten', '.')
  .addOption(jsonFlag())
  .addHelpText('after', examples(['init', 'in this folder'], ['init balance', 'in a new one']))
  .action(async (folder: string, flags: OutputFlags) => {
    const { initProject } = await import('../../app/init.ts');
    const { commandLine } = await import('../../app/command-line.ts');
    const { formatTable } = await import('../../reports/terminal/table.ts');
    print(initProject(folder), flags, ({ files }, style) => {
      const rows = files.map(({ path, holds }) => [path, holds]);
      const table = formatTable([{ title: 'written' }, { title: '' }], rows, style);
      return [...table, '', `Next: ${commandLine(['run', join(folder, 'experiment.yaml')])}`].join('\n');
    });
  });
