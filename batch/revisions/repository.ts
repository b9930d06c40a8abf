import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { InputError } from '../../sim/core/input-error.ts';
import { redact } from '../secrets/redact.ts';

/** A git hook is given these, and they would point a command in a temporary tree at the user's repository. */
export const WITHOUT_REPOSITORY: Readonly<Record<string, undefined>> = Object.fromEntries(
  ['DIR', 'WORK_TREE', 'INDEX_FILE', 'COMMON_DIR', 'OBJECT_DIRECTORY', 'PREFIX'].map((name) => [
    `GIT_${name}`,
    undefined,
  ]),
);

/** What a git command prints. If it fails, git's own words are the error. */
export async function askGit(folder: string, ...args: string[]): Promise<string> {
  try {
    const options = { cwd: folder, env: { ...process.env, ...WITHOUT_REPOSITORY }, maxBuffer: Infinity };
    return (await promisify(execFile)('git', ['--no-optional-locks', ...args], options)).stdout.replace(/\n$/, '');
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
    if (code === 'ENOENT') throw new InputError('--against needs git, which is not on the PATH. Install it.');
    throw new InputError(`--against: git says: ${redact((stderr || message).trim())}`);
  }
}

export interface Revision {
  /** As the user gave it. */
  name: string;
  commit: string;
  /** Of the user's work tree, with no link in it. */
  root: string;
}

export function findCommit(folder: string, name: string): Promise<string | undefined> {
  return askGit(folder, 'rev-parse', '--verify', '--quiet', `${name}^{commit}`).catch(() => undefined);
}

/** How to get a revision that the clone lacks. */
async function remedyFor(root: string, name: string): Promise<string> {
  const remotes = (await askGit(root, 'remote')).split('\n').filter(Boolean);
  const named = remotes.find((other) => name.startsWith(`${other}/`));
  const remote = named ?? (remotes.includes('origin') ? 'origin' : remotes.at(0));
  if (remote && !named && (await findCommit(root, `${remote}/${name}`))) return `Did you mean ${remote}/${name}?`;
  if (!remote) return 'Name a branch, a tag or a commit.';

  const isShallow = (await askGit(root, 'rev-parse', '--is-shallow-repository')) === 'true';
  const [, base, steps] = /^(.*?)([~^].*)?$/s.exec(name) as string[];
  const fetch = `git fetch${isShallow && !steps ? ' --depth=1' : ''} ${remote}`;
  const lead = isShallow ? 'This clone is shallow. Fetch it with' : 'Check the name, or fetch it with';
  const inActions = isShallow
    ? '\nIn GitHub Actions, give actions/checkout a fetch-depth: 2 for HEAD^, or 0 for all.'
    : '';
  if (steps && (await findCommit(root, base))) {
    if (!isShallow) return `The history of ${base} does not go back so far.`;
    const depth = [...steps.matchAll(/\^|~(\d*)/g)].reduce((total, [, count]) => total + Number(count || 1), 0);
    return `${lead}: git fetch --deepen=${depth} ${remote}${inActions}`;
  }
  if (/^[\da-f]{40,64}$/.test(base)) return `${lead}: ${fetch} ${base}${inActions}`;
  // A remote finds a commit only by its whole hash.
  if (/^[\da-f]{7,}$/.test(base)) return `${lead}: git fetch${isShallow ? ' --unshallow' : ''} ${remote}${inActions}`;
  const branch = named ? base.slice(named.length + 1) : base;
  return `${lead}: ${fetch} ${branch}:${named ? `refs/remotes/${base}` : base}${inActions}`;
}

/** Finds a revision in the repository that holds a folder. */
export async function findRevision(folder: string, name: string): Promise<Revision> {
  if (!/^[^-]/.test(name)) {
    throw new InputError(`--against: "${name}" is no revision. Name a branch, a tag or a commit.`);
  }
  const root = await askGit(folder, 'rev-parse', '--show-toplevel').catch((error: Error) => {
    if (!/not a git repository/i.test(error.message)) throw error;
    throw new InputError(`--against: ${folder} is not in a git repository. Commit the game to one, or use --baseline.`);
  });
  const commit = await findCommit(root, name);
  if (commit) return { name, commit, root };
  throw new InputError(`--against: this repository has no revision "${name}". ${await remedyFor(root, name)}`);
}

/** The files that commits or edits have touched since a revision, from the root. */
export async function changedSince({ root, commit }: Revision): Promise<string[]> {
  // A diff with the work tree would rewrite the user's index.
  const edited = await askGit(root, 'status', '--porcelain', '-z', '--no-renames');
  const head = await findCommit(root, 'HEAD');
  const committed = head ? await askGit(root, 'diff-tree', '-r', '--name-only', '-z', commit, head) : '';
  const paths = [...committed.split('\0'), ...edited.split('\0').map((line) => line.slice('XY '.length))];
  return [...new Set(paths)].filter((path) => path && !path.split('/').includes('.autoplay')).sort();
}
