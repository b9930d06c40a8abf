import type { Frame } from '../../sim/core/frame.ts';
import type { AuditNote, GameEvent, Readings } from '../../sim/core/game.ts';
import { redact, redactedFault, redactRecorded } from '../secrets/redact.ts';
import { matchDigest } from './digest.ts';
import type { MatchFault } from './fault.ts';
import type { MatchRecord } from './record.ts';
import { Recorder } from './recorder.ts';

const MOST_FRAMES = 4000;
const MOST_FRAME_CHARACTERS = 64_000_000;
const MOST_ACTIONS = 100_000;
const OUTPUT_KEPT = 20_000;

/** The fault of a match that was given up under `onlyIfDrawn`. */
export const DRAWS_NOTHING = 'the game draws no frames';

export interface TurnFrame {
  turn: number;
  frame: Frame;
}

export interface TakenAction {
  turn: number;
  seat: number;
  action: unknown;
}

/** A reading that the recorder takes, but no gate could use. Without a turn, it is in the outcome. */
export interface Flaw {
  kind: 'nan-metric' | 'undeclared-metric';
  metric: string;
  turn?: number;
  seat?: number;
}

/** All that was seen of one match. */
export interface Trace {
  /** With a fault it is left out, or in the mode `frames` goes as far as the match came. */
  record?: MatchRecord;
  /** Set if the match finished. */
  digest?: string;
  fault?: MatchFault;
  flaws: Flaw[];
  /** In the mode `audit`, what the game found when it tested its secrets. */
  audit?: AuditNote[];
  /** One frame in every `stride`, and the last, of the `drawn` that there were. */
  frames: TurnFrame[];
  stride: number;
  drawn: number;
  /** In a game of rules, the latest of the `acted` that there were. */
  actions: TakenAction[];
  acted: number;
  /** The end of what the game printed. */
  output: string;
}

/** What a worker tells while it plays, so that a match which hangs or dies can be shown up to that point. */
export type TraceMessage =
  | { type: 'start'; seats: number }
  | { type: 'turn'; turn: number; seats: (Readings | null)[] }
  | { type: 'event'; event: GameEvent }
  | { type: 'frame'; json: string }
  | { type: 'action'; action: TakenAction }
  | { type: 'flaw'; flaw: Flaw }
  | { type: 'audit'; note: AuditNote }
  | { type: 'output'; text: string }
  | { type: 'finished'; record: MatchRecord }
  | { type: 'failed'; fault: MatchFault };

/** Puts one match's trace together from its notes. */
export class TraceBuilder {
  private readonly trace: Trace = { flaws: [], frames: [], stride: 1, drawn: 0, actions: [], acted: 0, output: '' };
  private readonly recorder: Recorder;
  private hasTurns = false;
  /** As JSON a frame takes less room, and its size is known. */
  private frames: string[] = [];
  private lastFrame?: string;
  private characters = 0;

  constructor(seats: number) {
    this.recorder = new Recorder(seats, Infinity);
  }

  add(note: TraceMessage): void {
    const { trace } = this;
    if (note.type === 'turn') this.recorder.recordTurn(note.turn, note.seats);
    else if (note.type === 'event') this.recorder.recordEvent(note.event);
    else if (note.type === 'frame') this.addFrame(redactRecorded(note.json));
    else if (note.type === 'action') trace.actions[trace.acted++ % MOST_ACTIONS] = note.action;
    else if (note.type === 'flaw') trace.flaws.push(note.flaw);
    else if (note.type === 'audit')
      trace.audit = [...(trace.audit ?? []), JSON.parse(redactRecorded(JSON.stringify(note.note)))];
    else if (note.type === 'output') trace.output = (trace.output + note.text).slice(-OUTPUT_KEPT);
    else if (note.type === 'finished') trace.record = note.record;
    else if (note.type === 'failed') trace.fault = redactedFault(note.fault);
    this.hasTurns ||= note.type === 'turn';
  }

  build(): Trace {
    const { record, fault, actions, acted } = this.trace;
    return {
      ...this.trace,
      record: fault ? (this.hasTurns ? this.recorder.finish({ capped: true }) : undefined) : record,
      digest: record && !fault ? matchDigest(record) : undefined,
      actions: [...actions.slice(acted % MOST_ACTIONS), ...actions.slice(0, acted % MOST_ACTIONS)],
      frames: [...this.frames, this.lastFrame].flatMap((json) => (json === undefined ? [] : [JSON.parse(json)])),
      output: redact(this.trace.output),
    };
  }

  private addFrame(json: string): void {
    const isKept = this.trace.drawn++ % this.trace.stride === 0;
    this.lastFrame = isKept ? undefined : json;
    if (!isKept) return;
    this.characters += json.length;
    if (this.frames.push(json) <= MOST_FRAMES && this.characters <= MOST_FRAME_CHARACTERS) return;
    if (this.frames.length % 2 === 0) this.lastFrame = json;
    this.trace.stride *= 2;
    this.frames = this.frames.filter((_, index) => index % 2 === 0);
    this.characters = this.frames.reduce((total, { length }) => total + length, 0);
  }
}
