import { readFileSync } from 'node:fs';
import { basename, dirname, extname } from 'node:path';
import { type AnyFastRules, fastGame } from '../../../ai/search/fast-game.ts';
import { declaredOptions } from '../../../ai/search/module-players.ts';
import { plainGame } from '../../../ai/search/plain-game.ts';
import type { AnyPlainRules } from '../../../ai/search/plain-rules.ts';
import type { GameHeader } from '../../../ai/search/turn-game.ts';
import type { OptionDeclarations } from '../../../ai/search/turn-rules.ts';
import type { Footprint, Game, Setup } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { messageOf } from '../../run/run-error.ts';
import { loadDataFolder } from '../data/data-folder.ts';
import { withDataTree } from '../data/module-tree.ts';
import { ANY_SEATS, declaredKnobs, declaredSeats } from '../declarations.ts';
import { describeFiles, digestFiles, findInputs, isInPackage, widenDigest } from '../input-files.ts';
import { boardgameDeclarations, boardgameRules, isBoardgame } from './boardgame-io.ts';
import type { BoardgameDefinition, KnobDeclarations } from './definition.ts';
import { Loader } from './loader.ts';
import { localFiles, reachedFiles } from './named-files.ts';
import { checkShape, type Declared, type Form } from './shape.ts';

/** The place and the gist of an error that a module threw as it loaded. */
function explainLoadError(error: unknown, path: string, files: readonly string[]): InputError {
  if (error instanceof InputError && files.some((file) => error.message.startsWith(file))) return error;
  const message = messageOf(error);
  const syntax = /^ParseError: (.*?)\s*\n\s*(.+:\d+):\d+$/s.exec(message);
  if (syntax) return new InputError(`${syntax[2]}: syntax error: ${syntax[1].split('\n')[0]}`);
  const missing = /^Cannot find (?:module|package) '(.+?)'/.exec(message)?.[1];
  const importer = (error as { requireStack?: string[] } | undefined)?.requireStack?.[0] ?? path;
  if (missing)
    return new InputError(`${importer}: it imports "${missing}", which is not there. Check the path, or install it.`);
  const lines = error instanceof Error ? (error.stack ?? '').split('\n') : [];
  const places = lines.flatMap((line) =>
    files
      .filter((file) => line.includes(`${file}:`))
      .map((file) => `${file}:${Number.parseInt(line.split(`${file}:`)[1], 10)}`),
  );
  return new InputError(`${places[0] ?? path}: the module failed as it loaded: ${message.split('\n')[0]}`);
}

/** Runs a module, which may be TypeScript, and gives its exports. */
async function importModule(loader: Loader, path: string, files: readonly string[]): Promise<unknown> {
  const { exit } = process;
  // Otherwise a script's exit(0) would end the whole run, and look like a pass.
  process.exit = () => {
    throw new Error('it called process.exit(). Export the game, and let autoplay play it.');
  };
  try {
    return await loader.run(files);
  } catch (error) {
    throw explainLoadError(error, path, files);
  } finally {
    process.exit = exit;
  }
}

const USUAL_SEATS = 2;

/** A module's definition, seen as each form. Only the one that `checkShape` names is true. */
interface Definitions {
  plain: AnyPlainRules<unknown, unknown>;
  fast: AnyFastRules<unknown>;
  engine: Pick<Game, 'play' | 'usableThreads'> & { players?: readonly string[]; playerOptions?: OptionDeclarations };
  boardgame: BoardgameDefinition<unknown, KnobDeclarations>;
}

/** The default export; or CommonJS's exports; or a boardgame.io game, which is usually a named export. */
function definitionIn(exports: unknown): unknown {
  const named = { ...(exports as Record<string, unknown>) };
  const isEsModule = (exports as { __esModule?: boolean } | undefined)?.__esModule;
  const boardgames = Object.values(named).filter(isBoardgame);
  const definition = named.default ?? (boardgames.length === 1 ? boardgames[0] : isEsModule ? undefined : exports);
  return isBoardgame(definition) ? { boardgame: definition } : definition;
}

/** The name and seats of a module that does not state them. */
function implied(form: Form, definition: unknown): Pick<Declared, 'name' | 'seats'> {
  if (form === 'boardgame') return boardgameDeclarations(definition as Definitions['boardgame']);
  if (form === 'engine') return { seats: ANY_SEATS };
  const rules = form === 'fast' ? (definition as Definitions['fast']).rules : undefined;
  return { seats: typeof rules === 'object' ? rules.seats : USUAL_SEATS };
}

function setupCheck(definition: unknown): (setup: Setup) => void {
  return (setup) => {
    try {
      (definition as Pick<Game, 'checkSetup'>).checkSetup?.(setup);
    } catch (error) {
      throw new InputError(messageOf(error));
    }
  };
}

function engineGame(header: GameHeader, engine: Definitions['engine']): Game {
  if (engine.playerOptions && !engine.players) {
    throw new InputError('playerOptions needs players. List the names of the players, the default one first.');
  }
  const options = engine.playerOptions && declaredOptions(engine.playerOptions);
  const players = engine.players?.map((name) => [name, { description: "One of the game's own players.", options }]);
  return {
    ...header,
    players: players && Object.fromEntries(players),
    usableThreads: engine.usableThreads?.bind(engine),
    play: (match, record) => engine.play(match, record),
  };
}

/** What a module's own files do not show: its packages, and how it is compiled. */
async function surroundingsOf(loader: Loader, path: string, files: readonly string[], form: Form): Promise<string[]> {
  const engine = form === 'boardgame' ? loader.resolve('boardgame.io/internal', path, 'require') : undefined;
  const reached = reachedFiles(loader, engine ? [path, engine] : [path]);
  const others = reached.filter((file) => !files.includes(file));
  return [...loader.settingsOf(reached), ...(await describeFiles(others, dirname(path)))];
}

function playable(header: GameHeader, form: Form, definition: unknown, path: string): Game {
  if (form === 'engine') return engineGame(header, definition as Definitions['engine']);
  if (form === 'fast') return fastGame(header, definition as Definitions['fast']);
  if (form === 'plain') return plainGame(header, definition as Definitions['plain']);
  const { rules, withheld } = boardgameRules(definition as Definitions['boardgame'], path);
  return plainGame(header, rules, withheld);
}

/** A module without any of these reaches only what it imports by name. */
const OPENS_FILES =
  /['"](?:node:)?(?:fs|fs\/promises|fs-extra|child_process|sqlite)['"]|\b(?:import|require)\(\s*[^'"\s]/;

async function gameOf(
  definition: unknown,
  loader: Loader,
  path: string,
  files: readonly string[],
  overlay?: string,
): Promise<Game> {
  const { form, declared } = checkShape(definition);
  const data = declared.data === undefined ? undefined : await loadDataFolder(declared.data, dirname(path), overlay);
  // What it imports would keep the file's values, whatever was set.
  const reached = new Set(data ? reachedFiles(loader, [path]) : []);
  const imported = data?.entries.find((entry) => entry.values?.length && reached.has(entry.path));
  if (imported) {
    throw new InputError(
      `it imports ${imported.path}, so no knob there would have an effect. Read it from context.data, or list it under data.except.`,
    );
  }
  const { name, seats } = implied(form, definition);
  const inputs = declared.inputs ? await findInputs(declared.inputs, dirname(path)) : [];
  const { records, content, bans, cooperative, defaultExperiment, summary } = declared;
  const header: GameHeader = {
    name: declared.name ?? name ?? basename(path, extname(path)),
    version: String(declared.version ?? 1),
    dataDigest: widenDigest(
      await digestFiles([...files, ...inputs], dirname(path), data?.digest),
      await surroundingsOf(loader, path, files, form),
    ),
    seats: declaredSeats(declared.seats ?? seats ?? USUAL_SEATS),
    knobs: declaredKnobs(declared.knobs, data),
    data: data?.values,
    checkSetup: setupCheck(definition),
    records,
    content,
    bans,
    cooperative,
    defaultExperiment,
    summary,
  };
  const footprint = async (cwd: string): Promise<Footprint> => {
    const sources = reachedFiles(loader, [path]).filter((file) => !isInPackage(file));
    const opensFiles = !declared.inputs && sources.some((file) => OPENS_FILES.test(readFileSync(file, 'latin1')));
    const folders = opensFiles ? [dirname(path), cwd] : [];
    return { home: dirname(path), sources, files: [], folders, covered: data ? [...files, data.path] : [...files] };
  };
  const game = { ...playable(header, form, definition, path), footprint };
  return data ? withDataTree(game, data, declared.knobs) : game;
}

/** Loads a TypeScript or JavaScript file as a Game. Its identity covers the files and packages that it imports. */
export async function loadModule(path: string, overlay?: string): Promise<Game> {
  const loader = new Loader(path);
  const files = localFiles(loader, path);
  const definition = definitionIn(await importModule(loader, path, files));
  try {
    return await gameOf(definition, loader, path, files, overlay);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}
