import { basename, dirname, extname } from 'node:path';
import { type FastRules, fastGame } from '../../../ai/search/fast-game.ts';
import { plainGame } from '../../../ai/search/plain-game.ts';
import type { PlainRules } from '../../../ai/search/plain-rules.ts';
import type { GameHeader } from '../../../ai/search/turn-game.ts';
import type { Game, Setup } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { messageOf } from '../../run-error.ts';
import { ANY_SEATS, declaredKnobs, declaredSeats } from '../declarations.ts';
import { digestFiles, findInputs } from '../input-files.ts';
import { boardgameDeclarations, boardgameRules, isBoardgame } from './boardgame-io.ts';
import type { BoardgameDefinition, KnobDeclarations } from './definition.ts';
import { createLoader, importModule, localFiles } from './import-module.ts';
import { checkShape, type Declared, type Form } from './shape.ts';

const USUAL_SEATS = 2;

/** A module's definition, seen as each form. Only the one that `checkShape` names is true. */
interface Definitions {
  plain: PlainRules<unknown, unknown>;
  fast: FastRules<unknown>;
  engine: Pick<Game, 'play' | 'usableThreads'> & { players?: readonly string[] };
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
  const players = engine.players?.map((name) => [name, { description: "One of the game's own players." }]);
  return {
    ...header,
    players: players && Object.fromEntries(players),
    usableThreads: engine.usableThreads?.bind(engine),
    play: (match, record) => engine.play(match, record),
  };
}

async function gameOf(definition: unknown, path: string, files: readonly string[]): Promise<Game> {
  const { form, declared } = checkShape(definition);
  const { name, seats } = implied(form, definition);
  const inputs = declared.inputs ? await findInputs(declared.inputs, dirname(path)) : [];
  const { records, content, cooperative, defaultExperiment, summary } = declared;
  const header: GameHeader = {
    name: declared.name ?? name ?? basename(path, extname(path)),
    version: String(declared.version ?? 1),
    dataDigest: await digestFiles([...files, ...inputs], dirname(path)),
    seats: declaredSeats(declared.seats ?? seats ?? USUAL_SEATS),
    knobs: declaredKnobs(declared.knobs),
    checkSetup: setupCheck(definition),
    records,
    content,
    cooperative,
    defaultExperiment,
    summary,
  };
  if (form === 'engine') return engineGame(header, definition as Definitions['engine']);
  if (form === 'fast') return fastGame(header, definition as Definitions['fast']);
  if (form === 'plain') return plainGame(header, definition as Definitions['plain']);
  return plainGame(header, boardgameRules(definition as Definitions['boardgame'], path));
}

/** Loads a `.ts`, `.js` or `.mjs` file as a Game. Its identity covers the local files that it imports. */
export async function loadModule(path: string): Promise<Game> {
  const loader = createLoader(path);
  const files = localFiles(loader, path);
  const definition = definitionIn(await importModule(loader, path, files));
  try {
    return await gameOf(definition, path, files);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}
