import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from './scratch.ts';

const SETTINGS = ['user.name=test', 'user.email=test@example.test', 'protocol.file.allow=always', 'gc.auto=0'];

export const git = (cwd, ...args) =>
  execFileSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], { cwd, stdio: 'pipe' })
    .toString()
    .trim();

export function write(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
}

export function commit(root, files = {}) {
  write(root, files);
  git(root, 'add', '--all');
  git(root, 'commit', '--allow-empty', '--message', 'Change the game');
}

/** A repository on the branch main, with a commit for each set of files. */
export function repository(...commits) {
  const root = scratchFolder();
  git(root, 'init', '--initial-branch', 'main');
  for (const files of commits) commit(root, files);
  return root;
}
