import { Command, InvalidArgumentError } from 'commander';
import type { ImportOptions } from '../../app/import.ts';
import { EXIT_HELP } from '../exit-codes.ts';
import { commaList, dbFlag, examples, jsonFlag, wholeNumber } from '../flags.ts';
import { Interrupted, longJob } from '../long-job.ts';
import { type OutputFlags, printVerdict, warn } from '../output.ts';
import { outputsOf, withFileFlags } from '../output-flags.ts';

const pairs =
  (form: string) =>
  (text: string, earlier: Record<string, string> = {}): Record<string, string> => {
    const [, name, value] = /^\s*([^=]*[^=\s])\s*=\s*(\S.*)$/s.exec(text) ?? [];
    if (!name) throw new InvalidArgumentError(`Write ${form}.`);
    if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is given already. Keep one.`);
    return { ...earlier, [name]: value };
  };

export const importCommand = withFileFlags(new Command('import'))
  .description('store telemetry that already exists as a batch, and judge it')
  .argument('<files...>', 'CSV, TSV, JSON, JSON Lines, xlsx, Parquet, PGN or Freeciv score logs, or folders of them')
  .option('--gates <file>', 'a file of gates to store with the batch and judge')
  .option('--name <name>', "the batch's name (default: the first file's)")
  .option('--turn-limit <turns>', 'a game that reaches this turn with no winner is capped', wholeNumber)
  .option(
    '--map <name=column>',
    'read a column under another name; may be repeated',
    pairs('NAME=COLUMN, as in game=game_id'),
  )
  .option(
    '--seats <a,b>',
    "the columns of each seat's player, the words that mark its columns, or one key of seats",
    commaList,
  )
  .option('--winners <a,b>', 'the values of winner that stand for each seat, in order; a|c,b gives one two', commaList)
  .option('--draws <values>', 'the values of winner that mean a draw', commaList)
  .option('--unfinished <values>', 'the values of winner that mean no result', commaList)
  .option(
    '--only <column=value>',
    'read only the records that have this value; may be repeated',
    pairs('COLUMN=VALUE, as in type=result'),
  )
  .option('--reference <variant>', 'the variant that others are compared with')
  .option(
    '--duplicates <first|last|split>',
    'keep one of rows that conflict, or split ids that restart (default: refuse)',
  )
  .option('--separate-files', 'take games in different files as different, whatever their ids')
  .option('--decimal <point|comma>', 'the decimal mark, where 1,234 or 1.234 could be read in two ways')
  .option('--encoding <name>', "the text's encoding, such as windows-1252 (default: UTF-8)")
  .addOption(dbFlag())
  .addOption(jsonFlag())
  .addHelpText(
    'after',
    examples(
      ['import games.csv --turn-limit 300 --gates gates.yaml', 'judge a table with a row for each game, seat or turn'],
      ['import logs/', 'a folder with a file for each game'],
      ['import duels.csv --seats champion,challenger --map winner=victor', 'name what the columns leave open'],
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
    const { describeRemark } = await import('../../reports/sections/import.ts');
    // The report holds them too, and a terminal need not show them twice.
    const warnings = process.stdout.isTTY && process.stderr.isTTY && !flags.json ? [] : result.imported.warnings;
    for (const warning of warnings) warn(describeRemark(warning));
    await printVerdict(result, flags);
  });
