import { isDeepStrictEqual } from 'node:util';
import type { AuditNote } from '../../sim/core/game.ts';
import { Random } from '../../sim/core/random.ts';
import type { Seat } from '../../sim/core/rules.ts';
import { showValue } from '../../sim/core/schema-issues.ts';
import { idOf, stateKey } from './hashing.ts';
import { leavesOf } from './leaves.ts';
import { type OwnPlayer, playerContext } from './turn-rules.ts';
import type { Probe } from './undeclared-secrets.ts';

const MOST_DECISIONS = 300;
/** How many other states, which the seat cannot tell from the real one, each decision is tried in. */
const TWINS = 4;
/** How many of search's samples are drawn, to compare those of two states. */
const SAMPLES = 100;
/** Which of a seat's decisions that is done at. */
const COSTLY_DECISIONS = [1, 8];
/** Chance exceeds this once in 500 million tests. */
const CRITICAL_Z = 6;

interface Decision<State, Move> {
  readonly state: State;
  readonly seat: Seat;
  readonly actions: readonly Move[];
  readonly turn: number;
}

const idsOf = (actions: readonly unknown[]): string => String(actions.map(idOf).sort());

function areEqual(a: unknown, b: unknown): boolean {
  const key = stateKey(a, true);
  return key === undefined ? isDeepStrictEqual(leavesOf(a), leavesOf(b)) : key === stateKey(b, true);
}

/** Tests, at a match's decisions, that what a game declares secret cannot change what a seat does. For `check`. */
export class SecretsAudit<State, Move> {
  private readonly dice = new Random(0, 'audit');
  private readonly decisionsBySeat: number[] = [];
  private readonly told = new Set<AuditNote['kind']>();
  private decisions = 0;
  private hasRedrawn = false;
  /** By path, whether a part that the seat is not shown was ever redrawn. */
  private readonly withheld = new Map<string, boolean>();

  constructor(
    private readonly probe: Probe<State, Move>,
    private readonly tell: (note: AuditNote) => void,
  ) {}

  inspect(decision: Decision<State, Move>, ownPlayer?: OwnPlayer<State, Move>): void {
    const { table } = this.probe;
    const { state, seat, actions } = decision;
    if (!table.hasSecrets || this.decisions++ >= MOST_DECISIONS) return;
    const copy = table.sample(state, this.dice);
    const twins = Array.from({ length: TWINS }, () => table.sample(state, this.dice, seat));
    const others = twins.filter((twin) => !areEqual(twin, copy));
    this.hasRedrawn ||= others.length > 0;
    this.noteWithheld(copy, twins, seat);
    if (actions.length > 1) this.checkTurnOrder(decision);
    if (others.length === 0 || !this.keepsActions(decision, copy, others) || actions.length === 1) return;
    if (ownPlayer) this.checkPlayer(decision, ownPlayer, copy, others);
    const count = (this.decisionsBySeat[seat] ?? 0) + 1;
    this.decisionsBySeat[seat] = count;
    if (!ownPlayer && COSTLY_DECISIONS.includes(count)) this.checkSamples(decision, copy, others[0]);
  }

  /** Tells of what never happened in this match. That is a fault only if it happens in no other. */
  finish(): void {
    if (this.decisions === 0) return;
    this.tell({ kind: 'redrawn', anything: this.hasRedrawn, withheld: [...this.withheld] });
  }

  private tellOnce(note: AuditNote): void {
    if (!this.told.has(note.kind)) this.tell(note);
    this.told.add(note.kind);
  }

  private leak({ seat, turn }: Decision<State, Move>, message: string, fix: string): void {
    this.tellOnce({ kind: 'hidden-information', seat, turn, message: `on turn ${turn}, ${message}.`, fix });
  }

  private noteWithheld(copy: State, twins: readonly State[], seat: Seat): void {
    const { withheld } = this.probe.table;
    if (!withheld) return;
    const redrawn = twins.map((twin) => withheld(twin, seat));
    for (const [path, value] of withheld(copy, seat)) {
      // Without its indices, so that one card of a deck stands for all.
      const part = path.replace(/\[\d+\]/g, '[…]');
      this.withheld.set(part, this.withheld.get(part) || redrawn.some((twin) => !Object.is(twin.get(path), value)));
    }
  }

  private keepsActions(decision: Decision<State, Move>, copy: State, twins: readonly State[]): boolean {
    const { table } = this.probe;
    const { seat } = decision;
    const actions = table.actions(copy, seat);
    const other = twins.map((twin) => table.actions(twin, seat)).find((list) => idsOf(list) !== idsOf(actions));
    if (!other) return true;
    this.leak(
      decision,
      `seat ${seat}'s legal actions were ${showValue(actions)}, but ${showValue(other)} once its secrets were redrawn`,
      'Hide only what the seat cannot see, and let no action depend on that.',
    );
    return false;
  }

  private checkPlayer(
    decision: Decision<State, Move>,
    player: OwnPlayer<State, Move>,
    copy: State,
    twins: readonly State[],
  ): void {
    const { seat, actions, turn } = decision;
    const { context } = this.probe;
    const choiceIn = (state: State): Move =>
      player(state, actions, playerContext(context, seat, new Random(turn, 'audit')));
    const chosen = choiceIn(copy);
    const differing = twins.map(choiceIn).filter((choice) => !isDeepStrictEqual(choice, chosen));
    // A player that does not even repeat itself is another check's business.
    if (differing.length === 0 || !isDeepStrictEqual(choiceIn(copy), chosen)) return;
    this.leak(
      decision,
      `player ${context.players[seat]} in seat ${seat} chose ${showValue(chosen)}, but ${showValue(differing[0])} once only its secrets were redrawn`,
      'Let the player read only what its seat can see.',
    );
  }

  /**
   * Search knows a state only by its samples. Those of two states that look alike to the seat must be alike too, which a
   * two-proportion z-test checks for each part in which the states differ.
   */
  private checkSamples(decision: Decision<State, Move>, copy: State, twin: State): void {
    const { seat } = decision;
    const [real, other] = [leavesOf(copy), leavesOf(twin)];
    const [fromReal, fromTwin] = [copy, twin].map((state) =>
      Array.from({ length: SAMPLES }, () => leavesOf(this.probe.table.sample(state, this.dice, seat))),
    );
    for (const [path, value] of real) {
      if (Object.is(other.get(path), value)) continue;
      const [a, b] = [fromReal, fromTwin].map(
        (samples) => samples.filter((one) => Object.is(one.get(path), value)).length,
      );
      const variance = (a + b) * (1 - (a + b) / (2 * SAMPLES));
      if (Math.abs(a - b) <= CRITICAL_Z * Math.sqrt(variance)) continue;
      this.leak(
        decision,
        `search in seat ${seat} could infer the secret ${path}: ${a} of ${SAMPLES} samples held its true value, and ${b} when that was another`,
        'Let determinize() redraw all of a secret, whatever it was.',
      );
      return;
    }
  }

  /** An action that the next seat cannot see, until it has answered, is one half of a simultaneous move. */
  private checkTurnOrder({ state, seat, actions, turn }: Decision<State, Move>): void {
    const { game, table, context } = this.probe;
    if (typeof table.toMove(state) !== 'number') return;
    const fixed = (): Random => new Random(turn, 'audit');
    const play = (line: State, action: Move): State => {
      table.apply(line, action, { ...context, rng: fixed() });
      return line;
    };
    const lookAlike = ([a, b]: readonly State[], viewer: Seat): boolean =>
      areEqual(table.sample(a, fixed(), viewer), table.sample(b, fixed(), viewer));
    const lines = [actions[0], actions[actions.length - 1]].map((action) => play(table.sample(state, fixed()), action));
    const moved = [seat];
    while (!lines.some((line) => game.outcome(line, context))) {
      const next = table.toMove(lines[0]);
      if (typeof next !== 'number' || next !== table.toMove(lines[1]) || moved.includes(next)) break;
      const replies = table.actions(lines[0], next);
      if (replies.length < 2 || !lookAlike(lines, next)) break;
      for (const line of lines) play(line, replies[0]);
      moved.push(next);
    }
    const last = moved[moved.length - 1];
    const [a, b] = lines.map((line) => game.outcome(line, context));
    if (last === seat || (a || b ? isDeepStrictEqual(a, b) : lookAlike(lines, last))) return;
    const seats = moved.toSorted((x, y) => x - y).join(', ');
    this.tellOnce({
      kind: 'pending-move',
      seat,
      turn,
      message: `on turn ${turn}, seat ${seat}'s action stays hidden just until seat ${last} has answered it. Search treats seats that take turns unequally, so a fair game of this kind can look unfair.`,
      fix: `Write it as a simultaneous move: toMove gives [${seats}], actions is asked for each context.seat, and apply gets the list of their actions.`,
    });
  }
}
