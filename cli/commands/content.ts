import { Command } from 'commander';
import type { ContentOptions } from '../../app/content.ts';
import { allFlag, BATCH_ARGUMENT, commaList, dbFlag, examples, jsonFlag } from '../flags.ts';
import { type OutputFlags, print } from '../output.ts';
import { outputsOf, withReportFlags } from '../output-flags.ts';

const kinds = (text: string, earlier: string[] = []): string[] => [...earlier, ...commaList(text)];

export const content = withReportFlags(new Command('content'), 'none is written')
  .description('show which cards, units or other content are strong, weak or never picked')
  .argument('[batch]', BATCH_ARGUMENT)
  .option('--kind <kinds>', 'the kinds of event to judge (default: those that the game declares, or else all)', kinds)
  .option('--adjust <kinds>', 'other kinds of content to allow for', kinds)
  .option('--pairs', 'also look for pairs that are worth more, or less, together')
  .option('--variant <name>', 'read one variant (default: all together)')
  .option('--markdown <file>', 'write a Markdown summary, as is added to GITHUB_STEP_SUMMARY')
  .addOption(allFlag())
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['content', 'every kind of content in the latest batch'],
      ['content --kind drawn --adjust hero --pairs', 'cards and combos, allowing for the heroes'],
    ),
  )
  .action(async (batch: string | undefined, flags: ContentOptions & OutputFlags) => {
    const { analyseContent } = await import('../../app/content.ts');
    const { contentReport } = await import('../../reports/sections/content.ts');
    await print(await analyseContent({ ...flags, ...outputsOf(flags, false), batch }), flags, contentReport);
  });
