import type { Mark } from '../../core/frame.ts';
import { type Game, type Match, type RecordTurn, STAGE_EVENT } from '../../core/game.ts';
import { isWon } from '../battle/objective.ts';
import type { Battle, Unit, Witness } from '../battle/state.ts';
import type { TacticsData } from '../schema/tactics-data.ts';
import { frameOf, ownerOf, seatOf } from './frame.ts';
import { officerClasses, readMetrics, type Tally } from './metrics.ts';

/** What the party could pick, by event kind. */
export function contentOf(data: TacticsData): Game['content'] {
  const idsOf = (items: readonly { id: string }[]): string[] => [...new Set(items.map(({ id }) => id))];
  return {
    tactic: idsOf(data.tactics),
    item: idsOf(data.supplies),
    bought: idsOf(data.battles.flatMap(({ shop }) => shop)),
    chose: idsOf(data.battles.flatMap(({ choices }) => choices)),
  };
}

/** Tells the harness of a match. Its turns count on from one battle to the next. */
export class Chronicle {
  readonly tally: Tally;
  /** The last turn recorded. */
  turn = 0;
  private marks: Mark[] = [];

  constructor(
    private readonly match: Match,
    private readonly record: RecordTurn,
    data: TacticsData,
  ) {
    this.tally = { won: 0, lost: 0, damage: new Map(officerClasses(data).map((name) => [name, 0])) };
  }

  witnessOf(battle: Battle): Witness {
    const { match, tally } = this;
    const pointOf = (unit: Unit): { x: number; y: number } => battle.map.pointOf(battle.cell[unit]);
    const draw = (unit: Unit, shape: Mark['shape'], name: string, target?: Unit): void => {
      if (!match.frame) return;
      const to = target === undefined ? undefined : pointOf(target);
      this.marks.push({ ...pointOf(unit), shape, name, ...ownerOf(battle, unit), to });
    };
    return {
      struck(actor, target, damage, means) {
        const { isOfficer, origin } = battle.cast[actor];
        if (isOfficer) tally.damage.set(origin.id, (tally.damage.get(origin.id) ?? 0) + damage);
        if (means === 'attack') draw(actor, 'line', means, target);
      },
      fell(unit) {
        const seat = seatOf(battle, unit);
        const kind = seat === undefined ? 'enemy_fell' : 'fell';
        match.event({ seat, kind, name: battle.classOf(unit).id, place: battle.plan.data.id, ...pointOf(unit) });
        draw(unit, 'burst', 'a unit falls');
      },
      did(unit, kind, name, target) {
        match.event({ seat: seatOf(battle, unit), kind, name });
        if (target === unit) draw(unit, 'ring', kind);
        else draw(unit, 'line', `${kind} on another unit`, target);
      },
      fired: (name) => match.event({ kind: 'event', name }),
      partyPhaseEnded: () => this.show(battle),
    };
  }

  /** Records the turn that a battle has just played, and the end of the stage if that was its last. */
  closeTurn(battle: Battle, gold: number): void {
    const { match, tally } = this;
    if (battle.ending) {
      const { id: name } = battle.plan.data;
      tally[isWon(battle) ? 'won' : 'lost']++;
      match.event({ kind: 'ending', name: battle.ending, place: name });
      match.event({ seat: 0, kind: STAGE_EVENT, name, value: Number(isWon(battle)) });
    }
    this.show(battle);
    this.record(++this.turn, [readMetrics(battle, tally, gold)]);
  }

  /** Gives a frame of the turn in progress, with the marks made since the last one. */
  show(battle: Battle): void {
    this.match.frame?.(this.turn + 1, frameOf(battle, this.marks));
    this.marks = [];
  }
}
