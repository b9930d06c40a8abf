// A process reads a private copy of the data, with a match's values set. It may do with that as it likes.
import {
  chmodSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import type { Changes } from '../../../sim/core/data/data-file.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { type KnobValues, oncePerKnobs } from '../../../sim/core/knobs.ts';
import { explainFileFault } from '../../../sim/core/text-file.ts';
import { hashFile, writeStamp } from '../input-files.ts';
import { temporaryFolder } from '../processes/guard.ts';
import type { DataFolder, FolderEntry } from './data-folder.ts';

/** What one worker keeps. Past any of these, its oldest copy is made over for the next setting. */
const MOST_KEPT = { copies: 64, bytes: 250_000_000, files: 20_000 };
/** A file is dated this much earlier, so that a write shows even where the clock is coarse. */
const BACKDATED_SECONDS = 4;

/** By file, what is changed in it, and a text that is the same for the same changes. */
interface Setting {
  key: string;
  files: Map<unknown, { key: string; changes: Changes }>;
}

interface Copy {
  path: string;
  /** The key of its setting. */
  key: string;
  /** By name, the changes that a file was written with, and how it stood then. */
  written: Map<string, string>;
}

function stateOf(path: string, changes = ''): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isDirectory() ? 'folder' : `${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs} ${changes}`;
}

export class DataCopies {
  /** Those that no match is using, the longest unused first. */
  private readonly idle: Copy[] = [];
  private readonly names: Set<string>;
  private readonly modes = new Map<string, number>();
  private readonly most: number;
  private root?: string;
  private made = 0;

  constructor(private readonly data: DataFolder) {
    this.names = new Set(data.entries.map(({ name }) => name));
    let bytes = 0;
    for (const { name, path } of data.entries.filter(({ kind }) => kind === 'file')) {
      const { size, mode } = statSync(path);
      this.modes.set(name, mode);
      bytes += size;
    }
    this.most = Math.max(1, Math.min(MOST_KEPT.copies, MOST_KEPT.bytes / bytes, MOST_KEPT.files / this.names.size));
  }

  /** Lends `use` a folder with these values. A path never stands for two settings, so an engine may cache by it. */
  async lend<Result>(knobs: KnobValues, use: (path: string) => Promise<Result>): Promise<Result> {
    const setting = this.settingOf(knobs);
    let copy: Copy;
    try {
      copy = this.take(setting.key);
    } catch (error) {
      throw explainFileFault(tmpdir(), error);
    }
    try {
      await this.restore(copy, setting).catch((error: unknown) => {
        throw explainFileFault((error as NodeJS.ErrnoException).path ?? copy.path, error);
      });
      return await use(copy.path);
    } finally {
      this.idle.push(copy);
    }
  }

  private readonly settingOf = oncePerKnobs((knobs): Setting => {
    const files: Setting['files'] = new Map();
    const keys: string[] = [];
    for (const [file, changes] of this.data.changesOf(knobs)) {
      const key = [...changes]
        .map(([{ start }, value]) => `${start}=${value}`)
        .sort()
        .join();
      files.set(file, { key, changes });
      keys.push(`${file.path}\0${key}`);
    }
    return { key: keys.sort().join('\0'), files };
  });

  private take(key: string): Copy {
    const at = this.idle.findIndex((copy) => copy.key === key);
    if (at >= 0) return this.idle.splice(at, 1)[0];
    this.root ??= temporaryFolder('data').path;
    const path = join(this.root, String(++this.made));
    const old = this.idle.length + 1 > this.most ? this.idle.shift() : undefined;
    if (old && stateOf(old.path) === 'folder') renameSync(old.path, path);
    return { path, key, written: old?.written ?? new Map() };
  }

  /** Writes what differs from the setting. That undoes whatever the engine wrote, so no match depends on the last. */
  private async restore({ path: root, written }: Copy, { files }: Setting): Promise<void> {
    mkdirSync(root, { recursive: true });
    this.removeStrays(root, '');
    for (const entry of this.data.entries) {
      const path = join(root, entry.name);
      const own = files.get(entry.file);
      if (written.get(entry.name) !== stateOf(path, own?.key)) {
        rmSync(path, { recursive: true, force: true });
        await this.write(entry, path, own?.changes);
        written.set(entry.name, stateOf(path, own?.key));
      } else if (entry.kind === 'folder') this.removeStrays(root, entry.name);
    }
  }

  private removeStrays(root: string, folder: string): void {
    for (const name of readdirSync(join(root, folder))) {
      if (!this.names.has(posix.join(folder, name))) rmSync(join(root, folder, name), { recursive: true, force: true });
    }
  }

  private async write(entry: FolderEntry, path: string, changes?: Changes): Promise<void> {
    const { kind, file, target } = entry;
    if (kind === 'folder') return mkdirSync(path);
    if (kind === 'link') return symlinkSync(target as string, path);
    if (file) {
      writeFileSync(path, changes ? file.edited(changes) : file.bytes);
      chmodSync(path, this.modes.get(entry.name) as number);
    } else {
      copyFileSync(entry.path, path, constants.COPYFILE_FICLONE);
      if (writeStamp([entry.path]) !== entry.stamp && (await hashFile(path)) !== entry.hash)
        throw new InputError(`${entry.path} changed after the batch began. Run it again.`);
    }
    const earlier = Date.now() / 1000 - BACKDATED_SECONDS;
    utimesSync(path, earlier, earlier);
  }
}
