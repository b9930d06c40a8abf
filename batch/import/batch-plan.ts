import { createHash } from 'node:crypto';
import { InputError, suggestName } from '../../sim/core/input-error.ts';
import type { Experiment, Player, SeedRange } from '../experiment/experiment.ts';
import { LIMITS } from '../experiment/limits.ts';
import { type Results, ResultsBuilder } from '../match/results.ts';
import type { PlannedMatch } from '../run/plan.ts';
import { COUNTED, type GameFacts, IMPORTED_GAME, type NewBatch } from '../store/batches.ts';
import type { BatchFacts } from './batch-facts.ts';
import { compareIds } from './cells.ts';
import type { Context } from './games/context.ts';
import type { Row } from './games/sorted-games.ts';

/** Past this many runs of seeds the last one takes in the rest, so that the batch's description stays small. */
const MOST_SEED_RANGES = 10_000;
/** A variant with one of these names is the reference. Rows have no order that could say which is. */
const REFERENCE = /^(?:base|baseline|control|default|none|before)$/i;

/** All that a batch needs beside its name, its files and its gates. */
export interface Description extends Pick<NewBatch, 'knobs' | 'planned' | 'game'> {
  experiment: Pick<Experiment, 'seeds' | 'variants' | 'rotateSeats' | 'turnLimit' | 'set'> & Partial<Experiment>;
  isPartial: boolean;
}

/** Numbers the games as they come, and gathers what an experiment would have said about them. */
export class BatchPlan {
  matches = 0;
  private readonly facts?: BatchFacts;
  private readonly ids = createHash('sha256');
  private lastId?: string;
  private seed = 0;
  private rotates = false;
  private readonly seeds: SeedRange[] = [];
  private readonly variants = new Map<string, Player[]>();
  private readonly seatCounts = new Map<number, Row>();

  constructor(private readonly context: Context) {
    this.facts = context.facts;
  }

  /** Takes the next game, by any of its rows. */
  enter(row: Row, players: readonly Player[]): PlannedMatch {
    const { seedColumn, keepsIds } = this.context.numbering;
    const id = row[seedColumn] as string;
    if (id !== this.lastId) {
      this.addSeed(keepsIds ? Number(id) : this.seed + 1);
      this.ids.update(`${id}\n`);
    }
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

  /** The matches that crashed in the batch that was exported. */
  errors(): Results {
    const builder = new ResultsBuilder();
    for (const { message, ...match } of this.facts?.errors ?? []) {
      builder.addError({ ...match, id: this.matches++ }, { kind: 'crash', message });
    }
    return builder.build();
  }

  finish(): Description {
    const {
      facts,
      context: { stage, numbering },
    } = this;
    const counts = [...this.seatCounts.keys()].sort((a, b) => a - b);
    if (counts.length > 1) {
      const message = `Games have from ${counts[0]} to ${counts.at(-1)} seats. If they should not, rows are missing.`;
      this.context.warn(message, this.seatCounts.get(counts[0]) as Row);
    }
    const variants = this.orderedVariants();
    if (variants.length > 1) stage.remarks.notes.push(`The reference variant is ${variants[0].name}.`);
    const names = (list: readonly { name: string }[] = []): string => JSON.stringify(list.map(({ name }) => name));
    const isWhole = names(variants) === names(facts?.design.variants);
    if (facts?.design.study && !isWhole)
      stage.remarks.warnings.add("The variants are not the exported study's, so each is judged on its own.");
    const design = isWhole ? facts?.design : { cappedGames: facts?.design.cappedGames };
    const seedsAreIds = numbering.keepsIds && numbering.seedColumn === 'game' && stage.headerOf('game') !== undefined;
    const game: GameFacts = {
      name: IMPORTED_GAME,
      version: '',
      dataDigest: '',
      ...facts?.game,
      cooperative: facts?.game.cooperative ?? (numbering.view === 'solo' && !facts ? true : undefined),
      unorderedSeats: facts?.game.unorderedSeats ?? (numbering.hasSeatOrder ? undefined : true),
      seedsAreIds: facts?.game.seedsAreIds ?? (seedsAreIds || undefined),
      seedsStandFor:
        facts?.game.seedsStandFor ??
        (numbering.keepsIds ? undefined : stage.hasCountedIds ? COUNTED : this.ids.digest('hex').slice(0, 32)),
    };
    return {
      experiment: {
        rotateSeats: this.rotates,
        set: {},
        ...design,
        seeds: (isWhole && facts?.design.seeds) || this.seeds,
        variants,
        turnLimit: stage.options.turnLimit ?? facts?.design.turnLimit ?? null,
      },
      game,
      knobs: facts?.knobs ?? {},
      planned: Math.max(this.matches, facts?.planned ?? 0),
      isPartial: facts?.planned !== undefined,
    };
  }

  /** The reference comes first: the one that is named, or an export's own, or one that is called like a reference. */
  private orderedVariants(): Experiment['variants'] {
    const { reference } = this.context.stage.options;
    const exported = this.facts?.design.variants ?? [];
    const failed = new Set(this.facts?.errors?.map(({ variant }) => variant));
    const known = exported.filter(({ name }) => this.variants.has(name) || failed.has(name) || this.facts?.planned);
    const others = [...this.variants]
      .filter(([name]) => !known.some((variant) => variant.name === name))
      .map(([name, players]) => ({ name, players, set: {} }))
      .sort((a, b) => Number(REFERENCE.test(b.name)) - Number(REFERENCE.test(a.name)) || compareIds(a.name, b.name));
    const all = [...known, ...others];
    if (reference !== undefined && !all.some(({ name }) => name === reference)) {
      throw new InputError(
        `--reference: there is no variant "${reference}". ${suggestName(
          reference,
          all.map(({ name }) => name),
        )}`,
      );
    }
    return all.sort((a, b) => Number(b.name === reference) - Number(a.name === reference));
  }

  private addSeed(seed: number): void {
    const last = this.seeds.at(-1);
    if (last && (last[1] === seed - 1 || this.seeds.length === MOST_SEED_RANGES)) last[1] = seed;
    else this.seeds.push([seed, seed]);
    this.seed = seed;
  }
}
