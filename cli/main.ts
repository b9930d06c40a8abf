#!/usr/bin/env node
// Commands import their work only when they run, so that --help is instant.
import { Command, CommanderError } from 'commander';
import { harnessVersion } from '../batch/run/provenance.ts';
import { withoutKnownSecrets } from '../batch/secrets/redact.ts';
import { styleFor } from '../reports/terminal/style.ts';
import { check } from './commands/check.ts';
import { compare } from './commands/compare.ts';
import { content } from './commands/content.ts';
import { exploit } from './commands/exploit.ts';
import { exportCommand } from './commands/export.ts';
import { gate } from './commands/gate.ts';
import { importCommand } from './commands/import.ts';
import { init } from './commands/init.ts';
import { knobs } from './commands/knobs.ts';
import { list } from './commands/list.ts';
import { merge } from './commands/merge.ts';
import { remove } from './commands/remove.ts';
import { replay } from './commands/replay.ts';
import { report } from './commands/report.ts';
import { run } from './commands/run.ts';
import { sql } from './commands/sql.ts';
import { tune } from './commands/tune.ts';
import { worker } from './commands/worker.ts';
import { EXIT, EXIT_HELP } from './exit-codes.ts';
import { examples } from './flags.ts';
import { reserveStdout } from './output.ts';

const COMMANDS = [
  run,
  gate,
  report,
  compare,
  content,
  tune,
  exploit,
  replay,
  importCommand,
  exportCommand,
  merge,
  sql,
  list,
  remove,
  worker,
  check,
  knobs,
  init,
];

const EXIT_BY_ERROR: Readonly<Record<string, number>> = {
  InputError: EXIT.badInput,
  RunError: EXIT.error,
  Interrupted: EXIT.interrupted,
};

function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.pass : EXIT.badInput;
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  const isExpected = Object.hasOwn(EXIT_BY_ERROR, name);
  const unexpected = `autoplay could not finish: ${message}\nSet AUTOPLAY_DEBUG=1 to see where.`;
  const text = withoutKnownSecrets((process.env.AUTOPLAY_DEBUG && stack) || (isExpected ? message : unexpected));
  process.stderr.write(`${styleFor(process.stderr).colors.red(text.replace(/[^\P{Cc}\n]/gu, ' '))}\n`);
  return isExpected ? EXIT_BY_ERROR[name] : EXIT.error;
}

const program = new Command('autoplay')
  .description('Plays seeded AI-vs-AI games, stores every turn, and judges whether the game is fun.')
  .version(harnessVersion)
  .exitOverride()
  .showHelpAfterError('Add --help to see what it takes.')
  .hook('preAction', reserveStdout)
  .addHelpText(
    'after',
    examples(
      ['run', 'ten seeded games of the built-in empire game'],
      ['run experiment.yaml --json', 'your own experiment, for a script to read'],
      ['run --help', "a command's flags and examples"],
    ),
  )
  .addHelpText('after', EXIT_HELP);
for (const command of COMMANDS) program.addCommand(command.copyInheritedSettings(program));

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
