import { poolSql, poolsOf } from '../../batch/experiment/strata.ts';
import { storedTableOf } from '../../batch/store/layout.ts';
import { sqlText } from '../../batch/store/sql-text.ts';
import { groupBy } from '../group-by.ts';
import type { GateResult } from '../results.ts';
import type { Unknowns } from '../scope/endings.ts';
import type { Scope } from '../scope/scope.ts';
import { tableIn, type Window } from '../scope/windows.ts';
import { SeedSample } from '../seed-sample.ts';
import { counted } from '../wording.ts';
import type { SectionName } from './data.ts';
import { type Omissions, urgencyOf } from './omissions.ts';

const MOST_VARIANTS = 16;
const BY_VARIANT: SectionName[] = ['outcomes', 'turns', 'stages', 'distributions', 'places'];
/** A chart gains nothing from more games than these, over all variants. */
const MOST_SAMPLED = 30_000;
/** Counting this many events takes about as much memory as one row of a gate. */
const EVENTS_PER_ROW = 8;

/** The games that the charts show, by variant. Matchups are charted as one pool, as they are judged. */
export class ChartedGames {
  private constructor(
    readonly scope: Scope,
    readonly sample: SeedSample,
    /** The size of each variant's sample. */
    readonly most: number,
    /** The weight of a match's events, for `tally`. */
    readonly eventWeight: number,
    private readonly unknowns: Unknowns,
  ) {}

  static async open(scope: Scope, gates: readonly GateResult[], omissions: Omissions): Promise<ChartedGames> {
    const { experiment, id } = scope.batch;
    const all = poolsOf(experiment);
    const byVariant = groupBy(gates, ({ variant }) => variant);
    const variants = omissions.limit(
      BY_VARIANT,
      all,
      MOST_VARIANTS,
      'variants: the first, and those that fail a gate before others',
      String,
      (name) => (name === all[0] ? -1 : urgencyOf(byVariant.get(name) ?? [])),
    );
    const most = Math.ceil(MOST_SAMPLED / variants.length);
    const unknowns = await scope.unknowns();
    const [{ events }] = await scope.store.all<{ events: number }>(
      `SELECT count(*) AS events FROM ${storedTableOf(id, 'event_rows')}`,
    );
    const sample = await SeedSample.draw(scope, most, variants);
    return new ChartedGames(scope, sample, most, Math.ceil(events / unknowns.matches / EVENTS_PER_ROW), unknowns);
  }

  /** Those that have games. */
  get variants(): string[] {
    return this.sample.variants;
  }

  /** The SQL for the matches in a window, with the `variant` that they are charted under, and what is unknown of them. */
  matchesIn(window: Window): string {
    const { batch } = this.scope;
    const { isWinnerUnknown, isLengthUnknown } = this.unknowns;
    return `(FROM (
      SELECT * REPLACE (${poolSql(batch.experiment)} AS variant), ${isWinnerUnknown} AS "#isUnknown", ${isLengthUnknown} AS "#isOpen"
      FROM ${tableIn(batch.id, 'matches', window)}
    ) WHERE variant IN [${this.variants.map(sqlText).join(', ')}])`;
  }

  /** The windows of a sample of each variant. If that leaves games out, the page says so of `what`. */
  windowsFor(
    sections: SectionName[],
    what: string,
    most: number,
    omissions: Omissions,
    variants = this.variants,
  ): Window[] {
    const { sample } = this;
    const size = Math.min(most, this.most);
    if (variants.some((variant) => sample.idsOf(variant, size).length < sample.gamesOf(variant))) {
      const each = this.variants.length > 1 ? ' of each variant' : '';
      omissions.note(sections, `${what} rest on a random sample of ${counted(size, 'game')}${each}.`);
    }
    return sample.windowsOf(variants.flatMap((variant) => sample.idsOf(variant, size)));
  }
}
