import type { LogFile, LogRecord } from '../log-file.ts';
import type { Keys, Stage } from '../staging/stage.ts';

export interface RecordKind {
  /** Whether it has a game or a seed of its own, and whether that is a game. */
  hasId: boolean;
  hasGame: boolean;
  isWholeGame: boolean;
  /** Whether it says how the game of the records before it ended. */
  isEnding: boolean;
}

/** Where the reading of one file stands. */
interface Position {
  file: LogFile;
  part?: number;
  /** The game of the last record, and whether a column gave it. */
  game?: string;
  isGiven: boolean;
  games: number;
  hasTurns: boolean;
  hasEnded: boolean;
}

/** One id's latest game, under `--duplicates split`. */
interface Occurrence {
  count: number;
  hasEnded: boolean;
  turns: Map<unknown, number>;
}

/** Gives each record its game: by its own id, by the records before it, or by its file. */
export class GameIds {
  private at?: Position;
  private lastId?: string;
  private readonly occurrences = new Map<string, Occurrence>();

  constructor(private readonly stage: Stage) {}

  assign({ file, line, part }: LogRecord, keys: Keys, kind: RecordKind): void {
    const { separateFiles, duplicates } = this.stage.options;
    if (this.at?.file !== file) this.at = { file, isGiven: false, games: 0, hasTurns: false, hasEnded: false };
    const { at } = this;
    const isClosing = keys.closing === 1;
    const own = kind.hasGame ? keys.game : kind.hasId ? keys.seed : undefined;
    const isNew = at.game === undefined || kind.isWholeGame || (part === undefined ? at.hasEnded : part !== at.part);
    const closesUnnamed = isClosing && !isNew && !at.isGiven;
    if (kind.hasId && own === undefined && (!isClosing || keys.seat !== undefined)) {
      throw file.fault(line, `this row has no ${kind.hasGame ? 'game' : 'seed'}. Fill it in, or remove the row.`);
    }
    if (own !== undefined && !closesUnnamed) {
      if (!isNew && !at.isGiven && at.hasTurns) {
        throw file.fault(line, `the rows above this one have no ${kind.hasGame ? 'game' : 'seed'}. Fill it in.`);
      }
      const scope = separateFiles ? file.path : kind.hasGame ? file.tags.seed : undefined;
      const game = scope === undefined ? (own as string) : `${scope}#${own}`;
      if (game !== at.game) at.hasTurns = at.hasEnded = false;
      [at.game, at.isGiven] = [game, true];
      if (!kind.hasGame) keys.seed = undefined;
    } else if (isNew) {
      const first = separateFiles ? file.path : file.gameId;
      [at.game, at.isGiven] = [at.games++ === 0 ? first : `${first}#${at.games}`, false];
      at.hasTurns = at.hasEnded = false;
      this.stage.hasCountedIds ||= at.games > 1;
      if (!isClosing && !file.isFound && file.gameId === file.path && part === undefined && duplicates !== 'split') {
        file.sink.remarks.warnings.add('A file with no game column is one game.', file.path);
      }
    }
    if (keys.seed === at.game && !kind.hasGame) keys.seed = undefined;
    at.part = part;
    at.hasEnded ||= kind.isEnding && at.hasTurns;
    at.hasTurns ||= !isClosing;
    keys.game = duplicates === 'split' && !kind.isWholeGame ? this.split(at.game as string, keys) : at.game;
  }

  /** An id begins a new game when a seat's turn goes back, or when it returns after its game has ended. */
  private split(game: string, keys: Keys): string {
    const id = `${game}\n${keys.variant}\n${keys.rotation}`;
    const seen = this.occurrences.get(id) ?? { count: 1, hasEnded: false, turns: new Map() };
    this.occurrences.set(id, seen);
    const isRow = keys.closing === undefined || keys.seat !== undefined;
    const goesBack = (keys.turn as number) <= (seen.turns.get(keys.seat) ?? -Infinity);
    if (isRow && (goesBack || (seen.hasEnded && id !== this.lastId))) {
      seen.count++;
      seen.hasEnded = false;
      seen.turns.clear();
    }
    if (isRow) seen.turns.set(keys.seat, keys.turn as number);
    seen.hasEnded ||= Boolean(keys.won === 1 || keys.reason || keys.winner || keys.capped);
    this.lastId = id;
    return seen.count > 1 ? `${game}#${seen.count}` : game;
  }
}
