import type { FastRules } from '../../../ai/search/fast-game.ts';
import type { PlainRules } from '../../../ai/search/plain-rules.ts';
import type { Game, Match, Outcome, RecordTurn, Setup } from '../../../sim/core/game.ts';
import type { Knob, KnobValue } from '../../../sim/core/knobs.ts';

/** Knobs by name: a default, or a default with its range. */
export type KnobDeclarations = Readonly<Record<string, KnobValue | Omit<Knob, 'name'>>>;

/** The values of declared knobs, each typed as a number or a switch. */
export type KnobsOf<Declared> = {
  readonly [Name in keyof Declared]: Declared[Name] extends boolean | { default: boolean } ? boolean : number;
};

/** What any module may say about its game. */
export interface Declarations<Declared>
  extends Pick<Game, 'records' | 'content' | 'cooperative' | 'defaultExperiment' | 'summary'> {
  /** By default, the file's name. */
  readonly name?: string;
  readonly version?: string | number;
  readonly seats?: number | Game['seats'];
  readonly knobs?: Declared;
  /** Globs for the files that the module reads but does not import, which are part of its identity. */
  readonly inputs?: readonly string[];
  /** Throws, before any match is played, if knobs and players that are each valid do not fit together. */
  checkSetup?(setup: Omit<Setup, 'knobs'> & { readonly knobs: KnobsOf<Declared> }): void;
}

export interface RulesDefinition<State, Move, Declared>
  extends Declarations<Declared>,
    PlainRules<State, Move, KnobsOf<Declared>> {}

export interface FastDefinition<State, Declared> extends Declarations<Declared>, FastRules<State, KnobsOf<Declared>> {}

/** An engine with its own AI. */
export interface EngineDefinition<Declared> extends Declarations<Declared> {
  /** Its players' names, the default one first. When left out, any name passes through. */
  readonly players?: readonly string[];
  /** How many threads a match could keep busy through its `crew`. */
  usableThreads?(setup: Setup): number;
  play(
    match: Omit<Match, 'knobs'> & { readonly knobs: KnobsOf<Declared> },
    record: RecordTurn,
  ): Outcome | Promise<Outcome>;
}

/** The part of boardgame.io's state that a game's own functions read. */
export interface BoardgameState<G = unknown> {
  G: G;
  ctx: {
    turn: number;
    currentPlayer: string;
    numPlayers: number;
    phase?: string | null;
    activePlayers?: Record<string, string | null> | null;
    gameover?: unknown;
  };
}

/** A move or an event, as `ai.enumerate` lists it. */
export type BoardgameAction =
  { move: string; args?: unknown[] } | { event: string; args?: unknown[] } | { payload: unknown };

type BoardgameRules<G, Declared> = PlainRules<BoardgameState<G>, BoardgameAction, KnobsOf<Declared>>;

/** An unchanged boardgame.io game, with what the harness can use beyond it. */
export interface BoardgameDefinition<G, Declared>
  extends Declarations<Declared>,
    Partial<Omit<BoardgameRules<G, Declared>, 'setup' | 'toMove' | 'actions' | 'apply' | 'copy'>> {
  readonly boardgame: { setup?(...args: never[]): G; ai?: unknown };
}

/** Adds types to a game module's default export, and does nothing else. */
export function defineGame<State, Move, Declared extends KnobDeclarations>(
  game: RulesDefinition<State, Move, Declared>,
): RulesDefinition<State, Move, Declared>;
export function defineGame<State, Declared extends KnobDeclarations>(
  game: FastDefinition<State, Declared>,
): FastDefinition<State, Declared>;
export function defineGame<Declared extends KnobDeclarations>(
  game: EngineDefinition<Declared>,
): EngineDefinition<Declared>;
export function defineGame<G, Declared extends KnobDeclarations>(
  game: BoardgameDefinition<G, Declared>,
): BoardgameDefinition<G, Declared>;
export function defineGame(game: unknown): unknown {
  return game;
}
