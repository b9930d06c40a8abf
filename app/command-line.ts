import type { MatchKey } from '../batch/plan.ts';
import { hidePasswords } from '../batch/queue/address.ts';
import type { Batch } from '../batch/store/batches.ts';
import { DEFAULT_STORE_PATH, type StoreFile } from '../batch/store/store-file.ts';

/** An autoplay command that a POSIX shell reads back as these same arguments, but for any password. */
export function commandLine(args: readonly string[]): string {
  const quoted = args
    .map(hidePasswords)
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
