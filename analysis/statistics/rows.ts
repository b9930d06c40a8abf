/**
 * Why a row does not count. `unknown` has no value only because its game has no known ending, and `absent` is no row
 * at all: it stands for an ending in which the match has none in this group.
 */
const EXCLUSIONS = [undefined, 'ineligible', 'missing', 'ended early', 'unknown', 'absent'] as const;

export type Exclusion = NonNullable<(typeof EXCLUSIONS)[number]>;

/** One match, or one seat in it, as a statistic sees it. */
export interface Row {
  seed: number;
  /** The match's place in the planned order. */
  match: number;
  value: number;
  /** The row's part of a ratio's divisor, and otherwise 1. */
  denominator: number;
  exclusion?: Exclusion;
  /** Whether the game stopped undecided. */
  capped?: boolean;
  /** 0 as recorded, which is the default. The other ways that the match could have ended count from 1. */
  ending?: number;
}

const ARRAYS = [Int8Array, Int32Array, Float64Array];
const [SEED, MATCH, VALUE, DENOMINATOR, FLAGS] = [0, 1, 2, 3, 4];
const [CAPPED_FLAG, ENDING_SHIFT] = [8, 4];
const PAGE_ROWS = { least: 8, most: 16_384 };

/** Some rows by column, each in the narrowest array that holds it. Seeds and matches are steps from the row before. */
interface Page {
  size: number;
  columns: (Int8Array | Int32Array | Float64Array)[];
}

function put(page: Page, column: number, value: number): void {
  const values = page.columns[column];
  values[page.size] = value;
  if (values[page.size] === value || values instanceof Float64Array) return;
  page.columns[column] = new ARRAYS[values instanceof Int8Array ? 1 : 2](values);
  put(page, column, value);
}

/** Steps through rows, and is itself the current one. */
class RowCursor implements Row {
  seed = 0;
  match = 0;
  value = 0;
  denominator = 0;
  exclusion?: Exclusion;
  capped = false;
  ending = 0;
  private page = 0;
  private at = 0;

  constructor(private readonly pages: readonly Page[]) {}

  next(): boolean {
    if (this.at === this.pages[this.page]?.size) [this.page, this.at] = [this.page + 1, 0];
    if (this.page >= this.pages.length) return false;
    const { columns } = this.pages[this.page];
    const at = this.at++;
    const flags = columns[FLAGS][at];
    this.seed += columns[SEED][at];
    this.match += columns[MATCH][at];
    this.value = columns[VALUE][at];
    this.denominator = columns[DENOMINATOR][at];
    this.exclusion = EXCLUSIONS[flags % CAPPED_FLAG];
    this.capped = (flags & CAPPED_FLAG) !== 0;
    this.ending = flags >> ENDING_SHIFT;
    return true;
  }
}

/** Steps through seeds, and holds the current one's sums. */
export interface SeedSums {
  seed: number;
  numerator: number;
  denominator: number;
  next(): boolean;
}

export const isEligible = ({ exclusion, ending }: Row): boolean => exclusion === undefined && !ending;

class SeedCursor implements SeedSums {
  seed = 0;
  numerator = 0;
  denominator = 0;
  private hasRow: boolean;

  constructor(
    private readonly row: RowCursor,
    private readonly read?: (value: number) => number,
  ) {
    this.hasRow = row.next();
  }

  next(): boolean {
    const { row, read } = this;
    let isFound = false;
    this.numerator = this.denominator = 0;
    for (; this.hasRow && !(isFound && row.seed !== this.seed); this.hasRow = row.next()) {
      if (!isEligible(row)) continue;
      isFound = true;
      this.seed = row.seed;
      this.numerator += read ? read(row.value) : row.value;
      this.denominator += row.denominator;
    }
    return isFound;
  }
}

/**
 * Rows in the order of seed, match and ending, packed into 5 to 19 bytes each so that millions fit.
 * Its counts are of the rows as recorded.
 */
export class Rows {
  size = 0;
  eligible = 0;
  readonly excluded = { ineligible: 0, missing: 0, 'ended early': 0, unknown: 0 };
  seeds = 0;
  eligibleSeeds = 0;
  /** The matches that have other endings. */
  uncertain = 0;
  private readonly pages: Page[] = [];
  private readonly last = { seed: 0, match: 0, ending: 0, recordedSeed: Number.NaN, eligibleSeed: Number.NaN };

  static of(rows: readonly Row[]): Rows {
    const packed = new Rows();
    for (const row of rows.toSorted((a, b) => a.seed - b.seed)) packed.push(row);
    return packed;
  }

  get lastSeed(): number {
    return this.last.seed;
  }

  push(row: Row): void {
    const { seed, match, exclusion, ending = 0 } = row;
    const { last } = this;
    const page = this.pageWithRoom();
    put(page, SEED, seed - last.seed);
    put(page, MATCH, match - last.match);
    put(page, VALUE, row.value);
    put(page, DENOMINATOR, row.denominator);
    put(page, FLAGS, EXCLUSIONS.indexOf(exclusion) + (row.capped ? CAPPED_FLAG : 0) + (ending << ENDING_SHIFT));
    page.size++;

    if (ending > 0 && last.ending === 0) this.uncertain++;
    last.seed = seed;
    last.match = match;
    last.ending = ending;
    if (ending > 0 || exclusion === 'absent') return;
    this.size++;
    if (seed !== last.recordedSeed) this.seeds++;
    last.recordedSeed = seed;
    if (exclusion) this.excluded[exclusion]++;
    else {
      this.eligible++;
      if (seed !== last.eligibleSeed) this.eligibleSeeds++;
      last.eligibleSeed = seed;
    }
  }

  /** Every row, with those of other endings. The cursor is one object, which each step overwrites. */
  cursor(): Row & { next(): boolean } {
    return new RowCursor(this.pages);
  }

  /** Visits the rows as recorded, eligible or not. A row must be copied to be kept. */
  forEach(visit: (row: Row) => void): void {
    for (const row = this.cursor(); row.next(); ) if (isRecorded(row)) visit(row);
  }

  /** The sums of each seed's eligible rows. Those are alike by design, so together they are one sample. */
  bySeed(read?: (value: number) => number): SeedSums {
    return new SeedCursor(new RowCursor(this.pages), read);
  }

  /** Adds, to these rows or to new ones, what `change` gives for each row. It sees those of every ending. */
  map(change: (row: Row) => Row | undefined, into = new Rows()): Rows {
    for (const row = this.cursor(); row.next(); ) {
      const changed = change(row);
      if (changed) into.push(changed);
    }
    return into;
  }

  filter(keeps: (row: Row) => boolean, into?: Rows): Rows {
    return this.map((row) => (keeps(row) ? row : undefined), into);
  }

  private pageWithRoom(): Page {
    const last = this.pages[this.pages.length - 1];
    if (last && last.size < last.columns[FLAGS].length) return last;
    const rows = Math.min(last ? 2 * last.size : PAGE_ROWS.least, PAGE_ROWS.most);
    const page = { size: 0, columns: Array.from({ length: FLAGS + 1 }, () => new Int8Array(rows)) };
    this.pages.push(page);
    return page;
  }
}

type Condition = (row: Row) => boolean;

export const isRecorded: Condition = ({ exclusion, ending }) => exclusion !== 'absent' && !ending;

/** Tells whether rows have a seed, in a row that `counts`. It must be asked in ascending order. */
export function seedFinder(rows: Rows, counts: Condition): (seed: number) => boolean {
  const row = rows.cursor();
  let hasRow = row.next();
  return (seed) => {
    while (hasRow && (row.seed < seed || !counts(row))) hasRow = row.next();
    return hasRow && row.seed === seed;
  };
}

/** How many seeds the two have in common, in rows that count. */
export function countSharedSeeds(a: Rows, b: Rows, counts: Condition, countsInB = counts): number {
  const isInB = seedFinder(b, countsInB);
  let [shared, last] = [0, Number.NaN];
  for (const row = a.cursor(); row.next(); ) {
    if (row.seed === last || !counts(row)) continue;
    last = row.seed;
    shared += Number(isInB(last));
  }
  return shared;
}
