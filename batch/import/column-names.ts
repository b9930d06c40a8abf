import { InputError, suggestName } from '../../sim/core/input-error.ts';
import { foldCase, LABEL_PREFIX } from '../match/names.ts';
import { quoted, tidy } from './cells.ts';

/** The columns that autoplay knows. Any other is a metric or a label. */
export const KEYS = [
  'game',
  'seed',
  'variant',
  'rotation',
  'turn',
  'seat',
  'player',
  'won',
  'reason',
  'capped',
  'open_ended',
  'event_log',
] as const;

export type Key = (typeof KEYS)[number];

/** What the shape of a file gives beside those. A row that is `closing` tells of its game's end, and merges with others. */
export const INNER_KEYS = [
  'winner',
  'drawn',
  'first',
  'rank',
  'payoff',
  'side',
  'plays_as',
  'content',
  'closing',
  'record',
  'hash',
] as const;

export type InnerKey = (typeof INNER_KEYS)[number] | 'batch' | 'viewpoint';

/** In an export, what its rows cannot say of their batch. */
export const BATCH_COLUMN = 'autoplay:batch';

/** Before a column's name, these settle what the name and the cells would leave open. */
export const MATCH_PREFIX = 'match:';
export const METRIC_PREFIX = 'metric:';

const PREFIXED = new RegExp(`^(${MATCH_PREFIX})?(${METRIC_PREFIX}|${LABEL_PREFIX})?(.*)$`, 'is');

/** What a column's name says about a metric or a label. */
export interface Meaning {
  name: string;
  perMatch: boolean;
  /** Left out when the cells decide. */
  type?: 'metric' | 'label';
}

export function keyOf(name: string): Key | undefined {
  return KEYS.find((key) => key === foldCase(name));
}

export function meaningOf(column: string): Meaning {
  const [, match, type, name] = PREFIXED.exec(column) as RegExpExecArray;
  const typeOf = (prefix: string): Meaning['type'] => (foldCase(prefix) === LABEL_PREFIX ? 'label' : 'metric');
  return { name, perMatch: match !== undefined, type: type === undefined ? undefined : typeOf(type) };
}

/** Applies `--map` to the names of columns. */
export class ColumnMap {
  private readonly targets = new Map<string, string>();
  private readonly seen = new Set<string>();

  constructor(private readonly map: Readonly<Record<string, string>> = {}) {
    for (const [target, source] of Object.entries(map)) {
      const folded = foldCase(tidy(source));
      if (this.targets.has(folded)) throw new InputError(`--map renames ${quoted(source)} twice. Keep one.`);
      this.targets.set(folded, tidy(target));
    }
  }

  /** What some columns of one file are read as. A column has no name if `--map` gives its name to another. */
  rename(columns: readonly string[]): (string | undefined)[] {
    const mapped = columns.map((column) => this.targets.get(foldCase(column)));
    const given = new Set(mapped.map((target) => target && foldCase(target)));
    return columns.map((column, index) => mapped[index] ?? (given.has(foldCase(column)) ? undefined : column));
  }

  see(column: string): void {
    this.seen.add(column);
  }

  /** Refuses a mapping from a column that no file had. */
  checkUsed(): void {
    const seen = [...this.seen].map(foldCase);
    for (const [target, source] of Object.entries(this.map)) {
      if (seen.includes(foldCase(tidy(source)))) continue;
      const hint = seen.includes(foldCase(target)) ? 'The new name goes first.' : suggestName(source, this.seen);
      throw new InputError(`--map ${target}=${source}: no file has a column ${quoted(source)}. ${hint}`);
    }
  }
}
