import { InputError } from '../../sim/core/input-error.ts';
import type { Experiment, Player, SeedRange } from '../experiment/experiment.ts';
import { LIMITS } from '../limits.ts';
import type { PlannedMatch } from '../plan.ts';
import type { Context } from './context.ts';
import { compareIds } from './numbering.ts';
import type { Row } from './sorted-games.ts';

/** Past this many runs of seeds the last one takes in the rest, so that the batch's description stays small. */
const MOST_SEED_RANGES = 10_000;
/** A variant with one of these names is the reference. Rows have no order that could say which is. */
const REFERENCE = /^(?:base|baseline|control|default|none|before)$/i;

/** Numbers the games as they come, and gathers what an experiment would have said about them. */
export class Roster {
  private matches = 0;
  private lastId?: string;
  private seed = 0;
  private rotates = false;
  private readonly seeds: SeedRange[] = [];
  private readonly variants = new Map<string, Player[]>();
  private readonly seatCounts = new Map<number, Row>();

  constructor(private readonly context: Context) {}

  /** Takes the next game, by any of its rows. */
  enter(row: Row, players: readonly Player[]): PlannedMatch {
    const { seedColumn, keepsIds } = this.context.numbering;
    const id = row[seedColumn] as string;
    if (id !== this.lastId) this.addSeed(keepsIds ? Number(id) : this.seed + 1);
    this.lastId = id;

    const variant = row.variant ?? 'base';
    const rotation = row.rotation ?? 0;
    this.rotates ||= rotation > 0;
    if (players.length > (this.variants.get(variant)?.length ?? 0)) this.variants.set(variant, [...players]);
    if (this.variants.size > LIMITS.variants) {
      throw new InputError(
        `${this.context.place(row)}: there are more than ${LIMITS.variants} variants, which is the limit. Check the variant column.`,
      );
    }
    if (!this.seatCounts.has(players.length)) this.seatCounts.set(players.length, row);
    return { id: this.matches++, variant, seed: this.seed, rotation };
  }

  finish(): Pick<Experiment, 'seeds' | 'variants' | 'rotateSeats'> {
    const counts = [...this.seatCounts.keys()].sort((a, b) => a - b);
    if (counts.length > 1) {
      const message = `Games have from ${counts[0]} to ${counts.at(-1)} seats. If they should not, rows are missing.`;
      this.context.warn(message, this.seatCounts.get(counts[0]) as Row);
    }
    const variants = [...this.variants]
      .map(([name, players]) => ({ name, players, set: {} }))
      .sort((a, b) => Number(REFERENCE.test(b.name)) - Number(REFERENCE.test(a.name)) || compareIds(a.name, b.name));
    if (variants.length > 1) this.context.stage.remarks.notes.push(`The reference variant is ${variants[0].name}.`);
    return { seeds: this.seeds, variants, rotateSeats: this.rotates };
  }

  private addSeed(seed: number): void {
    const last = this.seeds.at(-1);
    if (last && (last[1] === seed - 1 || this.seeds.length === MOST_SEED_RANGES)) last[1] = seed;
    else this.seeds.push([seed, seed]);
    this.seed = seed;
  }
}
