// The two games of `run --against`: the one that a revision holds, and the work tree's.

import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import type { JsonObject } from '../../sim/core/data-files.ts';
import { InputError } from '../../sim/core/input-error.ts';
import type { KnobValues } from '../../sim/core/knobs.ts';
import { flatten } from '../experiment/knob-settings.ts';
import { type LoadedExperiment, loadExperiment, type Overrides, openSource } from '../experiment/load.ts';
import { type ExperimentFile, experimentSchema } from '../experiment/schema.ts';
import { Source } from '../experiment/source.ts';
import type { GameSource } from '../games/game-source.ts';
import { isFile, isInPackage } from '../games/input-files.ts';
import { temporaryFolder } from '../games/processes/guard.ts';
import type { ProcessSettings } from '../games/processes/settings.ts';
import { filledLaunch } from '../secrets/filled-game.ts';
import { checkVariables, Vault } from '../secrets/variables.ts';
import { checkOut, copyWorkTree } from './checkout.ts';
import { runToEnd } from './command.ts';
import { type Copy, inCopy, installsPackages, lendPackages } from './packages.ts';
import { findRevision, type Revision } from './repository.ts';

export interface SideOptions extends Overrides {
  against: string;
  /** Its workers play a build of their own, which the user's must match. */
  queue?: string;
  signal?: AbortSignal;
  onNotice?(message: string): void;
  onWarning?(message: string): void;
}

export interface LoadedSide extends LoadedExperiment {
  /** The counterpart of the working folder, for a game in a copy. A module may open files from there. */
  cwd?: string;
  /** The game as it stands in the user's own folder, if it is played from a copy. */
  home?: GameSource;
  /** For a revision: the adapters that it lacks, and has been given from the work tree. */
  lent?: string[];
}

export interface Sides {
  revision: Revision;
  own: LoadedSide;
  /** Only its game, its `set` and its players count. Left out when the revision has no such game yet. */
  earlier?: LoadedSide;
}

interface Project {
  revision: Revision;
  /** The experiment as it is now, and its folder, with no link in it. */
  source: Source;
  folder: string;
  file?: string;
  options: SideOptions;
}

const gameKeys = z.object({ game: experimentSchema.shape.game, build: experimentSchema.shape.build });

/** What builds an experiment's game, with the folder and the variables of its command. */
function buildOf(source: Source): ProcessSettings | undefined {
  const { game, build } = source.parse(gameKeys);
  const settings = typeof game === 'object' ? game : undefined;
  const command = settings?.build ?? build;
  return command && { command, cwd: settings?.cwd, env: settings?.env };
}

/** Settings with one folder in place of another, wherever a path begins with it. */
function moved<Value>(value: Value, from: string, to: string): Value {
  const move = (_: string, item: unknown): unknown =>
    typeof item !== 'string' ? item : item === from ? to : item.replaceAll(from + sep, () => to + sep);
  return value === undefined ? value : JSON.parse(JSON.stringify(value), move);
}

/** A path without links, as far as it exists. */
function real(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(real(dirname(resolve(path))), basename(path));
}

/** Builds and loads a game in a copy. A full path into the work tree would play the wrong game, so it is moved too. */
async function loadInCopy(
  { folder: home, options }: Project,
  side: { name: string; copy: Copy; paths: string[]; source: Source; build?: ProcessSettings },
  overrides: Overrides,
): Promise<LoadedSide> {
  const { name, copy, paths, source } = side;
  const folder = inCopy(copy, home) as string;
  const cwd = inCopy(copy, process.cwd());
  for (const needed of [folder, cwd]) if (needed) mkdirSync(needed, { recursive: true });
  for (const key of ['game', 'data'].filter((other) => other in source.value)) {
    source.value[key] = moved(source.value[key], copy.root, copy.tree);
  }
  const flagPath = (path?: string): string | undefined =>
    path !== undefined && /[\\/.]/.test(path) ? (inCopy(copy, real(path)) ?? path) : path;
  const build = moved(side.build, copy.root, copy.tree);
  const staleLocks = installsPackages(build?.command) ? [] : lendPackages(copy, paths, home);
  try {
    if (build) {
      const vault = new Vault();
      const stored = vault.concealLaunch(build);
      checkVariables(vault);
      options.onNotice?.(`Building ${name}: ${stored.command.join(' ')}`);
      const launch = { ...filledLaunch(stored, vault), cwd: resolve(folder, build.cwd ?? '.') };
      await runToEnd(`--against: the build of ${name} failed`, launch, options.signal);
    }
    const paths = { game: flagPath(overrides.game), data: overrides.data && flagPath(resolve(overrides.data)) };
    const loaded = await loadExperiment(
      Object.keys(source.value).length > 0 ? source : undefined,
      { ...overrides, ...paths },
      folder,
    ).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      const hint = build
        ? ''
        : '\nA revision holds only what is committed. Say how to make the rest with "build", such as build: [make].';
      throw new InputError(`--against: in ${name}, ${error.message}${/there is no/.test(error.message) ? hint : ''}`);
    });
    if (staleLocks.length > 0 && loaded.experiment.game.kind !== 'built-in') {
      options.onWarning?.(
        `${staleLocks.join(' and ')} differs in ${name}, which is played with the packages that are installed now. To install its own, add build: [npm, ci].`,
      );
    }
    return { ...loaded, cwd };
  } catch (error) {
    // The copy will be gone by the time that this is read.
    if (error instanceof InputError) error.message = error.message.replaceAll(copy.tree, copy.root);
    throw error;
  }
}

/** The game's scripts, or its module, if they were written since the revision. */
function writtenSince({ source, folder, options }: Project, copy: Copy): string[] {
  const { game } = source.parse(gameKeys);
  const words = typeof game === 'object' ? game.command.slice(1) : [game ?? ''];
  const from = resolve(folder, (typeof game === 'object' && game.cwd) || '.');
  const files = options.game === undefined ? words.map((word) => resolve(from, word)) : [real(options.game)];
  return files.filter((file) => isFile(file) && !existsSync(inCopy(copy, file) ?? file));
}

/**
 * What a revision needs of a new script or module, which may be only an adapter for rules that the revision has. A file in
 * one of its own folders is never among that, since it may be an old rule under a new name. Undefined if all of it is new.
 */
async function adapterOf(entries: string[], { game }: LoadedSide, copy: Copy): Promise<string[] | undefined> {
  if (entries.length === 0) return [];
  const { folders = [], sources = [], covered = [] } = (await game.footprint?.(process.cwd())) ?? {};
  const files = [...sources, ...covered].filter((path) => !isInPackage(path)).map(real);
  const isOld = (path: string): boolean => existsSync(inCopy(copy, path) ?? '');
  if (folders.length === 0 && !files.some(isOld)) return undefined;
  const homes = entries.map(dirname).filter((folder) => !isOld(folder));
  return [...new Set([...entries, ...files.filter((path) => homes.some((home) => path.startsWith(home + sep)))])];
}

/** The keys that say what the game is. How it is measured comes from the experiment as it is now. */
const GAME_KEYS = ['game', 'data', 'set', 'players', 'turn_limit'];

async function loadEarlier(
  project: Project,
  own: LoadedSide,
  copy: Copy,
  paths: string[],
): Promise<LoadedSide | undefined> {
  const { revision, file, options } = project;
  const path = file && inCopy(copy, file);
  const isCommitted = path !== undefined && isFile(path);
  const label = `${revision.name}:${relative(revision.root, file ?? '')}`;
  const whole = isCommitted ? Source.ofFile(path, undefined, label) : project.source;
  const build = buildOf(whole) ?? buildOf(project.source);
  const lent = isCommitted || build ? [] : await adapterOf(writtenSince(project, copy), own, copy);
  if (!lent) return undefined;
  for (const adapter of lent) cpSync(adapter, inCopy(copy, adapter) as string, { dereference: true, recursive: true });

  // Today's `set` and players may name what the revision lacks, so they are fitted to it once it is loaded.
  const keys = isCommitted ? GAME_KEYS : ['game', 'data'];
  const kept: JsonObject = Object.fromEntries(Object.entries(whole.value).filter(([key]) => keys.includes(key)));
  const side = { name: revision.name, copy, paths, build, source: Source.ofObject(whole.name, kept) };
  try {
    const earlier = await loadInCopy(project, side, { game: options.game, data: options.data });
    // Today's values were checked against today's game.
    const set = isCommitted ? earlier.experiment.set : (Object.fromEntries(flatten(whole.value.set)) as KnobValues);
    return {
      ...earlier,
      experiment: { ...earlier.experiment, set },
      lent: lent.map((path) => relative(copy.root, path)),
    };
  } catch (error) {
    if (lent.length === 0 || !(error instanceof InputError)) throw error;
    options.onWarning?.(error.message.split('\n')[0]);
    return undefined;
  }
}

/** The user's folder is never built in, and what was last built there may be older than its source. */
async function loadOwn(project: Project, input: string | ExperimentFile | undefined, copy: Copy): Promise<LoadedSide> {
  const { source, folder, file, options } = project;
  const build = buildOf(source);
  if (!build || options.queue !== undefined) return loadExperiment(input, options);
  const paths = await copyWorkTree(copy.root, copy.tree, options.signal);
  const side = { name: 'the work tree', copy, paths, build, source: openSource(input ?? {}, 'the experiment') };
  const name = options.name ?? (source.value.name === undefined && file ? basename(file, extname(file)) : undefined);
  const own = await loadInCopy(project, side, { ...options, name });
  const { variables, ...game } = own.experiment.game;
  return { ...own, home: { ...moved(game, copy.tree, copy.root), variables }, folder };
}

/** Says so when both sides would run one program, which no revision changes. */
function checkIsInside({ experiment: { game } }: LoadedSide, tree: string, { options }: Project): void {
  const program = game.kind === 'module' ? game.path : game.kind === 'process' ? game.settings.command[0] : '';
  const isAlone = game.kind === 'module' || (game.kind === 'process' && game.settings.command.length === 1);
  if (!isAlone || !isAbsolute(program) || program.startsWith(tree + sep)) return;
  options.onWarning?.(`${program} lies outside the repository, so ${options.against} is played with it as it is now.`);
}

/** Runs `work` on both games. Their copies are removed however it ends. */
export async function withSides<Result>(
  input: string | ExperimentFile | undefined,
  options: SideOptions,
  work: (sides: Sides) => Promise<Result>,
): Promise<Result> {
  const source = openSource(input ?? {}, 'the experiment');
  source.parse(experimentSchema);
  const folder = realpathSync(typeof input === 'string' ? dirname(resolve(input)) : '.');
  const file = typeof input === 'string' ? join(folder, basename(input)) : undefined;
  const revision = await findRevision(folder, options.against);
  const project = { revision, source, folder, file, options };
  // A compiler may write its folder into a program. With the same folder, --resume and --cache know the build again.
  const scratch = temporaryFolder('against', createHash('sha256').update(revision.root).digest('hex').slice(0, 8));
  const copyFor = (side: string): Copy => ({
    root: revision.root,
    tree: join(realpathSync(scratch.path), side, basename(revision.root)),
  });
  try {
    const own = await loadOwn(project, input, copyFor('now'));
    const copy = copyFor('old');
    const earlier = await loadEarlier(
      project,
      own,
      copy,
      await checkOut(copy.root, revision.commit, copy.tree, options.signal),
    );
    if (earlier) checkIsInside(earlier, copy.tree, project);
    return await work({ revision, own, earlier });
  } finally {
    scratch.remove();
  }
}
