// Temporary copies of a repository. "git worktree" would write into the user's .git, and leave that behind after a kill.
import { constants, existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '../../sim/core/input-error.ts';
import { runToEnd } from './command.ts';
import { askGit, findCommit } from './repository.ts';

const SUBMODULE = '160000';
/** Each of these would reach into the user's repository, or leave files out. */
const SETTINGS = ['core.sparseCheckout', 'core.splitIndex', 'core.fsmonitor', 'submodule.recurse', 'index.sparse'];
const NEVER_COPIED = /(?:^|\/)(?:node_modules|\.autoplay)(?:\/|$)/;

const isRepository = (folder: string): boolean => existsSync(join(folder, '.git'));

/** Makes `tree` a repository that borrows its objects, for a build that asks git for its version. */
async function borrowHistory(root: string, tree: string, commit: string): Promise<void> {
  const asked = ['--show-object-format', '--git-path', 'objects', '--git-path', 'shallow'];
  const [format, objects, shallow] = (await askGit(root, 'rev-parse', ...asked)).split('\n');
  mkdirSync(tree, { recursive: true });
  await askGit(tree, 'init', '--quiet', '--template=', `--object-format=${format}`);
  const write = (name: string, text: string): void => writeFileSync(join(tree, '.git', name), text);
  write('objects/info/alternates', `${resolve(root, objects)}\n`);
  write('HEAD', `${commit}\n`);
  const tags = await askGit(root, 'for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags');
  if (tags) write('packed-refs', `${tags}\n`);
  if (existsSync(resolve(root, shallow))) write('shallow', readFileSync(resolve(root, shallow), 'utf8'));
}

/** Writes a commit's files into `tree`, with those of the submodules that the user has checked out. It gives their paths. */
export async function checkOut(root: string, commit: string, tree: string, signal?: AbortSignal): Promise<string[]> {
  await borrowHistory(root, tree, commit);
  // Run by the user's repository, whose filters (such as LFS) and promised objects it needs, but with another index.
  const settings = SETTINGS.flatMap((name) => ['-c', `${name}=false`]);
  const command = ['git', ...settings, '--work-tree', tree, 'read-tree', '--reset', '-u', commit];
  const launch = { command, cwd: root, env: { GIT_INDEX_FILE: join(tree, '.git', 'index') } };
  await runToEnd(`--against: git could not check out ${commit}`, launch, signal);

  const paths: string[] = [];
  for (const entry of (await askGit(root, 'ls-tree', '-r', '-z', commit)).split('\0').filter(Boolean)) {
    const [, mode, wanted, path] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(entry) as string[];
    if (mode !== SUBMODULE) paths.push(path);
    if (mode !== SUBMODULE || !isRepository(join(root, path))) continue;
    if (!(await findCommit(join(root, path), wanted))) {
      throw new InputError(
        `--against: the submodule ${path} lacks the commit that this revision needs. Fetch it with: git -C ${JSON.stringify(join(root, path))} fetch origin ${wanted}`,
      );
    }
    const inner = await checkOut(join(root, path), wanted, join(tree, path), signal);
    for (const name of inner) paths.push(`${path}/${name}`);
  }
  return paths;
}

/** Copies all that git does not ignore into `tree`, as it is now, committed or not. It gives the paths. */
export async function copyWorkTree(root: string, tree: string, signal?: AbortSignal): Promise<string[]> {
  const head = await findCommit(root, 'HEAD');
  if (head) await borrowHistory(root, tree, head);
  if (head) await askGit(tree, 'read-tree', head);
  const listed = await askGit(root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  const paths: string[] = [];
  for (const path of new Set(listed.split('\0').filter((name) => name && !NEVER_COPIED.test(name)))) {
    signal?.throwIfAborted();
    const [from, to] = [root, tree].map((folder) => join(folder, path));
    const stats = existsSync(join(from, '..')) ? lstatSync(from, { throwIfNoEntry: false }) : undefined;
    if (stats?.isFile() || stats?.isSymbolicLink()) {
      await cp(from, to, { verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
      paths.push(path);
    } else if (stats && isRepository(from)) {
      for (const name of await copyWorkTree(from, to, signal)) paths.push(join(path, name));
    }
  }
  return paths;
}
