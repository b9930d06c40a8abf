import type { FastRules } from '../../../ai/search/fast-game.ts';
import type { PlainRules } from '../../../ai/search/plain-rules.ts';
import type { OptionDeclarations } from '../../../ai/search/turn-rules.ts';
import type { Game, Match, Outcome, RecordTurn, Setup } from '../../../sim/core/game.ts';
import type { Knob, KnobValue } from '../../../sim/core/knobs.ts';
import type { Action } from '../../../sim/core/rules.ts';
import type { DataOptions } from '../declarations.ts';

/** Knobs by name: a default, or a default with its range. A knob of the data files may be given a range alone. */
export type KnobDeclarations = Readonly<Record<string, KnobValue | Partial<Omit<Knob, 'name'>>>>;

/** The values of declared knobs, each typed as a number or a boolean. */
export type KnobsOf<Declared> = {
  readonly [Name in keyof Declared]: Declared[Name] extends boolean | { default: boolean } ? boolean : number;
};

/** What any module may say about its game. */
export interface Declarations<Declared>
  extends Pick<Game, 'records' | 'content' | 'bans' | 'cooperative' | 'defaultExperiment' | 'summary'> {
  /** By default, the file's name. */
  readonly name?: string;
  readonly version?: string | number;
  readonly seats?: number | Game['seats'];
  readonly knobs?: Declared;
  /** A folder of JSON, YAML, TOML and CSV files, from the module's. Their values are knobs, and reach it as `data`. */
  readonly data?: string | DataOptions;
  /** The options that every player takes. Once they are declared, others are refused. */
  readonly playerOptions?: OptionDeclarations;
  /** Globs for the files that the module reads but does not import, which are part of its identity. */
  readonly inputs?: readonly string[];
  /** Throws, before any match is played, if knobs and players that are each valid do not fit together. */
  checkSetup?(setup: Omit<Setup, 'knobs'> & { readonly knobs: KnobsOf<Declared> }): void;
}

export interface RulesDefinition<State, Move, Declared, Played = Move>
  extends Declarations<Declared>,
    PlainRules<State, Move, KnobsOf<Declared>, Played> {}

export interface FastDefinition<State, Declared, Played extends Action | readonly Action[] = Action>
  extends Declarations<Declared>,
    FastRules<State, KnobsOf<Declared>, Played> {}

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
  /** By name, such as `player`. */
  plugins: Record<string, { data: unknown }>;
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
export function defineGame<
  State,
  Move,
  Declared extends KnobDeclarations,
  Played extends Move | readonly Move[] = Move,
>(game: RulesDefinition<State, Move, Declared, Played>): RulesDefinition<State, Move, Declared, Played>;
export function defineGame<
  State,
  Declared extends KnobDeclarations,
  Played extends Action | readonly Action[] = Action,
>(game: FastDefinition<State, Declared, Played>): FastDefinition<State, Declared, Played>;
export function defineGame<Declared extends KnobDeclarations>(
  game: EngineDefinition<Declared>,
): EngineDefinition<Declared>;
export function defineGame<G, Declared extends KnobDeclarations>(
  game: BoardgameDefinition<G, Declared>,
): BoardgameDefinition<G, Declared>;
export function defineGame(game: unknown): unknown {
  return game;
}
