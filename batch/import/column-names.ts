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

/** Before a column's name, these settle what the name and the cells would leave open. */
export const MATCH_PREFIX = 'match:';
export const METRIC_PREFIX = 'metric:';

const PREFIXED = new RegExp(`^(${MATCH_PREFIX})?(${METRIC_PREFIX}|${LABEL_PREFIX})?(.*)$`, 'is');
const LIKE_GAME_ID = /^(?:game|match|run|episode|session)[ _-]?(?:id|uuid|no|number|index|seed)?$/i;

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

  /** As `rename`, for a file's first columns. A table of last rows often calls its turn "turns". */
  renameHeader(columns: readonly string[]): (string | undefined)[] {
    const names = this.rename(columns);
    if (names.some((name) => keyOf(name ?? '') === 'turn')) return names;
    return names.map((name) => (foldCase(name ?? '') === 'turns' ? 'turn' : name));
  }

  /** Which of the columns that every table needs this header lacks. */
  lacking(columns: readonly string[]): Key[] {
    const keys = this.renameHeader(columns.map(tidy)).map((name) => keyOf(name ?? ''));
    return (['turn', 'seat'] as const).filter(
      (key) => !keys.includes(key) && !(key === 'seat' && keys.includes('player')),
    );
  }

  /** Refuses a header that lacks the turn or the seat, or whose games would be run together. */
  checkHeader(columns: readonly string[], place: string): void {
    const [key] = this.lacking(columns);
    if (key) {
      const hint = suggestName(key, columns.filter(Boolean).map(quoted));
      throw new InputError(`${place}: there is no ${key} column. Name it with --map ${key}=COLUMN. ${hint}`);
    }
    const names = this.renameHeader(columns.map(tidy)).map((name) => name ?? '');
    const likely = names.find((name) => LIKE_GAME_ID.test(name));
    if (likely && !names.some((name) => keyOf(name) === 'game' || keyOf(name) === 'seed')) {
      throw new InputError(`${place}: there is no game column. To use ${quoted(likely)}, pass --map "game=${likely}".`);
    }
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
