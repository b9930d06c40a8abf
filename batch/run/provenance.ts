import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';

// This file runs from dist/batch/run/.
const manifest = new URL('../../../package.json', import.meta.url);

export const harnessVersion: string = JSON.parse(readFileSync(manifest, 'utf8')).version;

/** What made a batch. Only `playersVersion` can change a result. */
export interface Provenance {
  harnessVersion: string;
  /** The version of a module's free players, if any of them played. */
  playersVersion?: string;
  nodeVersion: string;
  /** Of the repository that holds the experiment, if one does. */
  gitCommit: string | null;
  /** Whether tracked files differed from that commit. */
  gitDirty: boolean;
  /** The command that plays the batch again, if it came from the command line. */
  command: string | null;
  /** The commit, if `--against` played this batch as a baseline. */
  revision?: string;
  /** Under `--cache`: how many matches came from the store, and how many of those were played again. */
  taken?: { cached: number; replayed: number };
  /** For a shard: by match id, the digests of the matches that every shard plays. */
  references?: Record<string, string>;
}

/** What a git command prints, or null if it fails. */
export function git(folder: string, ...args: string[]): string | null {
  const { status, stdout } = spawnSync('git', ['--no-optional-locks', ...args], {
    cwd: folder,
    encoding: 'utf8',
    timeout: 10_000,
  });
  return status === 0 ? stdout.trim() : null;
}

/** Whether git holds a file as it is now. */
export function isCommitted(path: string): boolean {
  return (
    git(dirname(path), '--literal-pathspecs', 'status', '--porcelain', '--ignored', '-uall', '--', basename(path)) ===
    ''
  );
}

export function gatherProvenance(folder: string, command: string | null = null): Provenance {
  const gitCommit = git(folder, 'rev-parse', 'HEAD');
  return {
    harnessVersion,
    nodeVersion: process.versions.node,
    gitCommit,
    gitDirty: gitCommit !== null && Boolean(git(folder, 'status', '--porcelain', '--untracked-files=no')),
    command,
  };
}
