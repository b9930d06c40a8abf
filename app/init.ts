import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, relative, resolve } from 'node:path';
import { parseDocument, type YAMLMap, type YAMLSeq } from 'yaml';
import { harnessVersion } from '../batch/run/provenance.ts';
import { InputError } from '../sim/core/input-error.ts';
import { explainFileFault } from '../sim/core/text-file.ts';
import { type EngineOptions, engineExperiment } from './engine-experiment.ts';
import {
  findInstallation,
  type Installation,
  PACKAGE,
  PACKAGE_FOLDER,
  packSelf,
  portablePath,
} from './installation.ts';

interface NewFile {
  path: string;
  holds: string;
  content: string | Buffer;
}

export interface InitResult {
  folder: string;
  files: { path: string; holds: string }[];
  /** The copy of autoplay that the workflow installs, where a clone would not find the one in use. */
  package?: string;
  /** With a command: what was found in its data. */
  notes?: string[];
}

/** The starter is an example like any other, so it is type-checked and played in tests. */
const template = (name: string): string => readFileSync(join(PACKAGE_FOLDER, 'examples', 'starter', name), 'utf8');

function attempt<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw explainFileFault(path, error);
  }
}

const tarballIn = (root: string): string => join(root, '.github', 'autoplay', `${PACKAGE}-${harnessVersion}.tgz`);

/** GitHub reads workflows at the repository's root alone. That of a second starter is named for its folder. */
function workflowPath(folder: string, { root }: Installation): string {
  const named = (suffix: string): string => join(root, '.github', 'workflows', `balance${suffix}.yml`);
  const own = `-${relative(root, folder).replace(/[^\p{L}\p{N}]+/gu, '-')}`;
  return named(folder !== root && existsSync(named('')) ? own : '');
}

function workflowFor(folder: string, { root, project, isPortable }: Installation, build?: string): string {
  const workflow = parseDocument(template('balance.yml'));
  const steps = (workflow.getIn(['jobs', 'gates', 'steps']) as YAMLSeq<YAMLMap>).items;
  const [install, check, judge, upload] = steps.slice(-4);
  if (build !== undefined) {
    const place = portablePath(root, '.');
    const step = { name: 'Build the engine', run: build, 'working-directory': place === '.' ? undefined : place };
    steps.splice(steps.indexOf(check), 0, workflow.createNode(step) as YAMLMap);
  }
  if (!isPortable) install.set('run', `npm install --no-save ./${portablePath(project, tarballIn(root))}`);
  if (project !== root) install.set('working-directory', portablePath(root, project));
  if (folder !== root) for (const step of [check, judge]) step.set('working-directory', portablePath(root, folder));
  upload.setIn(['with', 'path'], posix.join(portablePath(root, folder), 'balance.html'));
  return workflow.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** @param engine The experiment of an engine that is already there, in place of the small game and its own. */
function starterFiles(folder: string, installation: Installation, engine?: string, build?: string): NewFile[] {
  const packages = `${portablePath(folder, installation.project)}/node_modules`;
  const game = { path: join(folder, 'game.ts'), holds: 'a small game, to replace with your own' };
  return [
    ...(engine ? [] : [{ ...game, content: template('game.ts') }]),
    {
      path: join(folder, 'experiment.yaml'),
      holds: `${engine ? 'your engine, and ' : ''}its seeds, players and gates`,
      content: (engine ?? template('experiment.yaml')).replace('./node_modules', packages),
    },
    {
      path: workflowPath(folder, installation),
      holds: 'judges the gates on each pull request',
      content: workflowFor(folder, installation, build),
    },
  ];
}

/** Writes a starter project. If any of its files is there already, it writes none. */
export async function initProject(folder = '.', options: EngineOptions = {}): Promise<InitResult> {
  const [stray] = Object.entries(options).find(([, value]) => value !== undefined) ?? [];
  if (stray && options.command === undefined)
    throw new InputError(
      `--${stray} is for an engine of your own. Name that too, as in --command './engine --headless'.`,
    );
  const engine = stray ? await engineExperiment(template('engine.yaml'), resolve(folder), options) : undefined;
  const installation = findInstallation(resolve(folder));
  const shown = (path: string): string => (resolve(folder) === folder ? path : relative('.', path));
  const files = starterFiles(resolve(folder), installation, engine?.content, options.build).map((file) => ({
    ...file,
    path: shown(file.path),
  }));
  const taken = files.filter(({ path }) => attempt(path, () => lstatSync(path, { throwIfNoEntry: false })));
  if (taken.length > 0) {
    const paths = taken.map(({ path }) => path).join(', ');
    throw new InputError(`${paths}: there already, so nothing was written. Name a new folder: autoplay init balance.`);
  }

  const tarball = installation.isPortable ? undefined : shown(tarballIn(installation.root));
  const written: Omit<NewFile, 'holds'>[] = [...files];
  if (tarball && !existsSync(tarball)) {
    written.push({ path: tarball, content: await packSelf() });
    // Most projects ignore tarballs.
    const rules = join(dirname(tarball), '.gitignore');
    if (!existsSync(rules)) written.push({ path: rules, content: '!*.tgz\n' });
  }
  for (const { path } of written.toReversed()) {
    attempt(dirname(path), () => mkdirSync(dirname(path), { recursive: true }));
  }
  for (const { path, content } of written) attempt(path, () => writeFileSync(path, content, { flag: 'wx' }));
  return { folder, files: files.map(({ path, holds }) => ({ path, holds })), package: tarball, notes: engine?.notes };
}
