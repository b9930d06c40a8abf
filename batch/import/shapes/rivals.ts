// A record often tells of one seat only: its place, its colour or its result. The other seat has the opposite.
import { DRAWN, LOST } from '../cells.ts';
import type { Keys, Stage } from '../staging/stage.ts';
import { ORDERED_SIDES } from '../vocabulary.ts';
import { noWinnerIn, numberIn } from '../winner-words.ts';
import type { Plan } from './plan.ts';
import type { Sample } from './sample.ts';

const USUAL_PAIRS = [['0', '1'], ['1', '2'], ['w', 'b'], ...ORDERED_SIDES];

export class Rivals {
  constructor(
    private readonly sample: Sample,
    private readonly stage: Stage,
  ) {}

  /** Gives each of a record's seats its id and its player. */
  complete(all: readonly Keys[], plan: Plan): void {
    for (const keys of all) {
      const word = String(keys.seat).toLowerCase();
      const place = ORDERED_SIDES.find((sides) => sides.includes(word))?.indexOf(word);
      if (place !== undefined) keys.seat = String(place);
      if (keys.first !== undefined) keys.seat ??= keys.first ? '0' : '1';
      if (typeof keys.side === 'string' && numberIn(keys.side) === undefined) keys.player ??= keys.side;
    }
    if (all.length === 2) {
      this.giveOpposite('seat', all, plan);
      this.giveOpposite('plays_as', all, plan);
      this.giveResult(all, plan);
    }
    const taken = new Set<unknown>();
    for (const [index, keys] of all.entries()) {
      if (keys.seat !== undefined) {
        this.stage.seating.order = 'play';
        keys.plays_as ??= keys.seat;
      }
      keys.seat ??= plan.order === 'none' ? (keys.player ?? 'unknown') : String(index);
      while (taken.has(keys.seat)) keys.seat += '+';
      taken.add(keys.seat);
    }
  }

  private giveOpposite(key: 'seat' | 'plays_as', all: readonly Keys[], { seats }: Plan): void {
    const at = all.findIndex((keys) => keys[key] !== undefined);
    if (at < 0) return;
    const given = String(all[at][key]).toLowerCase();
    const seen = this.sample.distinct(seats[at].keys.find(({ name }) => name === key)?.source.name ?? '');
    const isGiven = (side: string): boolean => side.toLowerCase() === given;
    const pair = [seen.length === 2 ? seen : [], ...USUAL_PAIRS].find((sides) => sides.some(isGiven));
    all[1 - at][key] ??= pair?.find((side) => !isGiven(side)) ?? 'other';
  }

  private giveResult(all: readonly Keys[], { seats, isFinal }: Plan): void {
    const onlyWith = (key: string): Keys[] => {
      const [first, second] = seats.map(({ keys }) => keys.some(({ name }) => name === key));
      return first === second ? [{}, {}] : first ? [all[0], all[1]] : [all[1], all[0]];
    };
    const [paid, payer] = onlyWith('payoff');
    if (Math.abs(paid.payoff as number) <= 1 && this.hasLosses(seats)) payer.payoff = -(paid.payoff as number);
    const [judged, rival] = onlyWith('won');
    const isUndecided = judged.drawn === 1 || judged.capped === 1 || noWinnerIn(String(judged.reason ?? ''));
    if (judged.won === DRAWN) rival.won = DRAWN;
    else if (judged.won === LOST) rival.won = 1;
    else if (judged.won === 0 && isFinal && !isUndecided) {
      rival.won = 1;
      this.stage.remarks.note('Where one of two seats did not win, and nothing says that they drew, the other won.');
    }
  }

  /** Only then is a payoff one of -1, 0 and 1, whose opposite is known. */
  private hasLosses(seats: Plan['seats']): boolean {
    const slot = seats.flatMap(({ keys }) => keys).find(({ name }) => name === 'payoff');
    const column = slot?.source.name ?? '';
    return this.sample.once(`losses ${column}`, () => this.sample.distinct(column).some((text) => Number(text) === -1));
  }
}
