import { stripVTControlCharacters } from 'node:util';
import type { Frame } from '../../../sim/core/frame.ts';
import type { GameEvent, Match, Outcome, Readings, RecordTurn } from '../../../sim/core/game.ts';
import { InputError } from '../../../sim/core/input-error.ts';
import { showValue } from '../../../sim/core/schema-issues.ts';
import { LIMITS } from '../../experiment/limits.ts';
import { type Message, parseMessage } from './messages.ts';

const TAIL_LENGTH = 4000;
const LONGEST_QUOTED = 200;

export type Channel = 'stdout' | 'stderr';

/** What a process says during one match: messages go to the recorder, and all else to the log. */
export class Conversation {
  /** Set once `end` has come. */
  outcome?: Outcome;
  hasMessages = false;
  private lastTurn?: number;
  /** Bytes of output that took the match no further. */
  private chatter = 0;
  private tail = '';

  constructor(
    private readonly match: Match,
    private readonly record: RecordTurn,
    private readonly failOn?: RegExp,
    /** False for an engine that writes files instead, all of whose output is log. */
    readonly hasProtocol = true,
  ) {}

  get log(): string {
    return this.tail.slice(-TAIL_LENGTH);
  }

  /** How far the match came, for an error's message. */
  get progress(): string {
    if (!this.hasProtocol) return 'before its logs were read';
    return this.lastTurn === undefined ? 'before its first turn' : `after turn ${this.lastTurn}`;
  }

  /** Takes the lines that `bytes` of output completed. Throws if they make the match an error. */
  hear(lines: readonly string[], channel: Channel, bytes: number): void {
    this.chatter += bytes;
    for (const line of lines) this.hearLine(line.includes('\x1b') ? stripVTControlCharacters(line) : line, channel);
    if (this.chatter <= LIMITS.processLogBytes) return;
    throw new InputError(
      `the process printed more than ${LIMITS.processLogBytes} bytes of log and repeated turns, which is the limit for one match. Make it quieter.`,
    );
  }

  /** Adds a line to the log. */
  keep(line: string): void {
    if (line !== '') this.tail += `${line.slice(0, TAIL_LENGTH / 4)}\n`;
    if (this.tail.length > 4 * TAIL_LENGTH) this.tail = this.log;
  }

  private hearLine(line: string, channel: Channel): void {
    try {
      const message = channel === 'stdout' && this.hasProtocol ? parseMessage(line) : undefined;
      if (message) {
        const isRepeat = message.type === 'turn' && message.turn === this.lastTurn;
        if (!isRepeat) this.chatter -= line.length;
        this.take(message);
        return;
      }
    } catch (error) {
      this.keep(line);
      throw error;
    }
    this.keep(line);
    if (line !== '' && this.failOn?.test(line))
      throw new InputError(
        `its log matches fail_on: "${line.trim().slice(0, LONGEST_QUOTED)}". Fix that, or narrow fail_on.`,
      );
  }

  private take({ type, ...fields }: Message): void {
    if (this.outcome) throw new InputError(`the process sent "${type}" after "end". Send "end" once, and last.`);
    this.hasMessages = true;
    if (type === 'end') this.outcome = fields;
    else if (type === 'event') this.match.event(fields as unknown as GameEvent);
    else if (type === 'frame') this.match.frame?.(this.frameTurn(fields.turn), (fields.frame ?? fields) as Frame);
    else {
      this.record(fields.turn as number, fields.players as Readings[]);
      this.lastTurn = fields.turn as number;
    }
  }

  private frameTurn(turn: unknown = this.lastTurn): number {
    if (Number.isInteger(turn)) return turn as number;
    throw new InputError(`a frame's turn is ${showValue(turn)}. Give the whole number of the turn that it shows.`);
  }
}
