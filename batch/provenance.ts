import { spawnSync } from 'node:child_process';
import { harnessVersion } from './harness-version.ts';

/** What made a batch. None of it changes a result. */
export interface Provenance {
  harnessVersion: string;
  nodeVersion: string;
  /** Of the repository that holds the experiment, if one does. */
  gitCommit: string | null;
  /** Whether tracked files differed from that commit. */
  gitDirty: boolean;
  /** The command that plays the batch again, if it came from the command line. */
  command: string | null;
}

function git(folder: string, ...args: string[]): string | null {
  const { status, stdout } = spawnSync('git', ['--no-optional-locks', ...args], {
    cwd: folder,
    encoding: 'utf8',
    timeout: 10_000,
  });
  return status === 0 ? stdout.trim() : null;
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
