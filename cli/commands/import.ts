import { Command, InvalidArgumentError } from 'commander';
import type { ImportOptions } from '../../app/import.ts';
import { EXIT_HELP } from '../exit-codes.ts';
import { dbFlag, examples, jsonFlag, wholeNumber } from '../flags.ts';
import { Interrupted, longJob } from '../long-job.ts';
import { type OutputFlags, print, printVerdict, warn } from '../output.ts';
import { outputsOf, withFileFlags } from '../output-flags.ts';

function collectMapping(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, column] = /^\s*([^=]*[^=\s])\s*=\s*(\S.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write NAME=COLUMN, as in game=game_id.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is mapped already. Keep one.`);
  return { ...earlier, [name]: column };
}

export const importCommand = withFileFlags(new Command('import'))
  .description('store telemetry that already exists as a batch, and judge it')
  .argument('<files...>', 'CSV, TSV, JSON Lines, Parquet or Freeciv score logs, plain or gzipped')
  .option('--gates <file>', 'a file of gates to store with the batch and judge')
  .option('--name <name>', "the batch's name (default: the first file's)")
  .option('--turn-limit <turns>', 'a game that reaches this turn with no winner is capped', wholeNumber)
  .option('--map <name=column>', 'read a column under another name; may be repeated', collectMapping)
  .option('--duplicates <first|last>', 'which to keep of rows that conflict (default: refuse them)')
  .option('--separate-files', 'take games in different files as different, whatever their ids')
  .option('--decimal <point|comma>', 'the decimal mark, where 1,234 or 1.234 could be read in two ways')
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['import games.csv --turn-limit 300 --gates gates.yaml', 'judge a table of game, turn, seat and metrics'],
      ['import logs/*.jsonl.gz --map game=match_id --map seat=side', 'many files, with other names for the columns'],
    ),
  )
  .addHelpText('after', EXIT_HELP)
  .action(async (files: string[], flags: ImportOptions & OutputFlags) => {
    const result = await longJob(async (controls) => {
      const { importTelemetry } = await import('../../app/import.ts');
      const { commandLine } = await import('../../app/command-line.ts');
      return importTelemetry(files, {
        ...flags,
        ...outputsOf(flags),
        ...controls,
        command: commandLine(process.argv.slice(2)),
      });
    }).catch((error: unknown) => {
      throw error instanceof Interrupted ? new Interrupted('Interrupted. Nothing was stored.') : error;
    });
    const { formatImport, formatRemark } = await import('../../reports/terminal/import.ts');
    if (!flags.json) print(result.imported, flags, (summary, style) => `${formatImport(summary, style)}\n`);
    for (const warning of result.imported.warnings) warn(formatRemark(warning));
    await printVerdict(result, flags);
  });
