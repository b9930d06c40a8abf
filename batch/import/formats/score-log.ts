import { quoted } from '../cells.ts';
import type { Field, LogFile } from '../log-file.ts';
import { eachLine, isComment, type Text } from './text.ts';

const KEY_COLUMNS = ['game', 'turn', 'seat', 'player'];

/** What follows each of the words that a line may begin with. */
const LINES: ReadonlyMap<string, { pattern: RegExp; form: string }> = new Map([
  ['id', { pattern: /^\s+(\S.*)$/, form: 'id GAME' }],
  ['tag', { pattern: /^\s+(\d+)\s+(\S.*)$/, form: 'tag ID NAME' }],
  ['turn', { pattern: /^\s+\d+(?:\s.*)?$/, form: 'turn TURN YEAR TEXT' }],
  ['addplayer', { pattern: /^\s+(-?\d+)\s+(\d+)\s+(\S.*)$/, form: 'addplayer TURN ID NAME' }],
  ['delplayer', { pattern: /^\s+(-?\d+)\s+(\d+)$/, form: 'delplayer TURN ID' }],
  ['data', { pattern: /^\s+(\d+)\s+(\d+)\s+(\d+)\s+(\S+)$/, form: 'data TURN TAG PLAYER VALUE' }],
]);

interface Player {
  name: string;
  /** Its first turn and, once it is removed, its last. */
  from: number;
  until?: number;
  /** Given with its first data, so that seats have no gaps. */
  seat?: number;
}

/** Gathers a score log's single values into one row per turn and player. */
class ScoreLogReader {
  private fields: readonly Field[] = KEY_COLUMNS.map((name) => ({ path: [name] }));
  private game: string;
  private seats = 0;
  private turn = '';
  private readonly columnsByName = new Map<string, number>();
  private readonly columnsByTag = new Map<string, number>();
  /** By id, all who have had it. */
  private readonly players = new Map<string, Player[]>();
  private readonly rows = new Map<Player, { cells: string[]; line: number }>();

  constructor(private readonly file: LogFile) {
    this.game = file.path;
  }

  read(text: string, line: number): void {
    const [word] = text.split(/\s/, 1);
    const kind = LINES.get(word);
    const [matched, ...fields] = kind?.pattern.exec(text.slice(word.length)) ?? [];
    if (matched === undefined) {
      const fix = kind ? `Write it as "${kind.form}", or remove it.` : 'Remove it, or put # before it.';
      throw this.file.fault(line, `${quoted(text)} is not a line of a score log. ${fix}`);
    }
    if (word === 'id') this.startGame(fields[0]);
    else if (word === 'tag') this.addTag(fields);
    else if (word === 'addplayer') this.addPlayer(fields);
    else if (word === 'delplayer') this.removePlayer(fields);
    else if (word === 'data') this.addValue(fields, line);
  }

  endTurn(): void {
    for (const { cells, line } of this.rows.values())
      this.file.add(
        this.fields,
        Array.from(cells, (cell) => cell ?? ''),
        line,
      );
    this.rows.clear();
  }

  private startGame(id: string): void {
    this.endTurn();
    if (id === this.game) return;
    this.game = id;
    this.seats = 0;
    this.players.clear();
  }

  private addTag([id, name]: string[]): void {
    if (!this.columnsByName.has(name)) {
      this.columnsByName.set(name, KEY_COLUMNS.length + this.columnsByName.size);
      this.fields = [...this.fields, { path: [name] }];
    }
    this.columnsByTag.set(id, this.columnsByName.get(name) as number);
  }

  /** An id that comes back after its player was removed, or under another name, is a new player with a new seat. */
  private addPlayer([turn, id, name]: string[]): void {
    const all = this.players.get(id) ?? [];
    const last = all.at(-1);
    // A game that is loaded from a save adds its players again.
    if (last?.name === name && (last.until === undefined || Number(turn) <= last.until)) last.until = undefined;
    else this.players.set(id, [...all, { name, from: Number(turn) }]);
  }

  private removePlayer([turn, id]: string[]): void {
    const player = this.players.get(id)?.findLast(({ from }) => from <= Number(turn));
    if (player) player.until = Number(turn);
  }

  private addValue([turn, tag, id, value]: string[], line: number): void {
    const column = this.columnsByTag.get(tag);
    const holders = this.players.get(id);
    const player = holders?.findLast(({ from }) => from <= Number(turn)) ?? holders?.[0];
    if (column === undefined) throw this.file.fault(line, `no "tag" line above names tag ${tag}. Add it.`);
    if (!player) throw this.file.fault(line, `no "addplayer" line above names player ${id}. Add it.`);
    if (Number(turn) > (player.until ?? Infinity)) {
      this.file.leaveOut('Values of a player after its "delplayer" line.', line);
      return;
    }
    // A game that is loaded from a save logs some turns again. Those become rows of their own.
    if (turn !== this.turn || this.rows.get(player)?.cells[column] !== undefined) this.endTurn();
    this.turn = turn;
    player.seat ??= this.seats++;
    const row = this.rows.get(player) ?? { cells: [this.game, turn, String(player.seat), player.name], line };
    row.cells[column] = value;
    this.rows.set(player, row);
  }
}

export function isScoreLog(head: string): boolean {
  return /^\s*#FREECIV SCORELOG/.test(head) || /^[ \t]*tag[ \t]+\d+[ \t]+\w+[ \t]*$/m.test(head);
}

export async function readScoreLog(text: Text, file: LogFile): Promise<void> {
  const reader = new ScoreLogReader(file);
  await eachLine(text, file, (content, line) => {
    if (!isComment(content)) reader.read(content, line);
  });
  reader.endTurn();
}
