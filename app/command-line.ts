import { parseDocument } from 'yaml';
import type { MatchKey } from '../batch/run/plan.ts';
import { hidePasswords } from '../batch/runner/queue/address.ts';
import { redact } from '../batch/secrets/redact.ts';
import { Vault } from '../batch/secrets/variables.ts';
import type { Batch } from '../batch/store/batches.ts';
import { DEFAULT_STORE_PATH, type StoreFile } from '../batch/store/store-file.ts';
import { isObject } from '../sim/core/data-files.ts';
import type { PlayerOptions } from '../sim/core/game.ts';

/** The value of --players, with the references that the batch stores in place of any secrets. */
function concealedPlayers(text: string): string {
  const { errors, contents } = parseDocument(text.trim().startsWith('[') ? text : `[${text}]`);
  const players: unknown = contents?.toJSON();
  if (errors.length > 0 || !Array.isArray(players)) return redact(text);
  const vault = new Vault();
  const stored = JSON.stringify(
    players.map((player) => (isObject(player) ? vault.concealOptions(player as PlayerOptions) : player)),
  );
  return stored === JSON.stringify(players) ? text : stored;
}

function concealedArgument(arg: string, before?: string): string {
  if (before === '--players') return concealedPlayers(arg);
  return arg.startsWith('--players=')
    ? `--players=${concealedPlayers(arg.slice('--players='.length))}`
    : hidePasswords(arg);
}

/** An autoplay command that a POSIX shell reads back as these same arguments, but for any secret. */
export function commandLine(args: readonly string[]): string {
  const quoted = args
    .map((arg, index) => concealedArgument(arg, args[index - 1]))
    .map((arg) => (/^[\w@%+=:,./-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", `'\\''`)}'`));
  return ['autoplay', ...quoted].join(' ');
}

/** The command that plays one stored match again. */
export function replayCommand(file: StoreFile, batch: Batch, { variant, seed, rotation }: MatchKey): string {
  const { variants, rotateSeats } = batch.experiment;
  return commandLine([
    'replay',
    // A name that begins with a dash would be read as a flag.
    batch.name.startsWith('-') ? String(batch.id) : batch.name,
    ...['--seed', String(seed)],
    ...(variants.length > 1 ? ['--variant', variant] : []),
    ...(rotateSeats ? ['--rotation', String(rotation)] : []),
    ...(file.path === DEFAULT_STORE_PATH ? [] : ['--db', file.path]),
  ]);
}
