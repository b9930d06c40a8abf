import { matchNameProblem, seatNameProblem } from '../../match/names.ts';
import { type InnerKey, type Key, keyOf, MATCH_PREFIX, meaningOf } from '../column-names.ts';
import { plainName } from '../vocabulary.ts';
import type { Source } from './sample.ts';
import type { Owned, Seating } from './seating.ts';

/** A field, and the key or the metric that it is read as. One field may be read as both. */
export type Role = { source: Source; item?: number } & ({ key: Key | InnerKey } | { name: string });

export interface Layout {
  /** What one record is. A `closing` one tells of a game whose seats are in other records. */
  unit: 'seat' | 'turn' | 'game' | 'closing';
  /** Whether it gives a game's end, and no turn on the way there. */
  isFinal: boolean;
  shared: Role[];
  seats: { side?: string; roles: Role[] }[];
  order: Seating['order'];
  /** The column which shows that players change places, although they stay in their columns. */
  swappedBy?: string;
}

/** The columns of a record, or of one of its seats, which are taken one by one for keys. */
export class Columns {
  readonly roles: Role[] = [];
  left: Owned[];

  constructor(columns: readonly Owned[]) {
    this.left = [...columns];
  }

  /** The column that tells games apart. A path says nothing of the games within one file. */
  get id(): string | undefined {
    return [this.sourceOf('game'), this.sourceOf('seed')].find((source) => source && !source.tag)?.name;
  }

  has(key: Key | InnerKey): boolean {
    return this.sourceOf(key) !== undefined;
  }

  sourceOf(key: Key | InnerKey): Source | undefined {
    return this.roles.find((role) => 'key' in role && role.key === key)?.source;
  }

  find(patterns: readonly RegExp[], fits: (source: Source) => unknown = () => true): Owned | undefined {
    const plain = this.left.filter(({ name }) => meaningOf(name).name === name);
    const matching = patterns.flatMap((pattern) => plain.filter(({ name }) => pattern.test(plainName(name))));
    return matching.find(({ source }) => fits(source));
  }

  /** @param keep Whether the column is still a metric or a label too. */
  take(key: Key | InnerKey, column: Owned | undefined, keep = false): boolean {
    if (!column || this.has(key)) return false;
    this.roles.push({ source: column.source, item: column.item, key });
    if (!keep) this.drop(column);
    return true;
  }

  drop(column: Owned | undefined): void {
    this.left = this.left.filter((other) => other !== column);
  }

  takeNamed(...keys: Key[]): void {
    for (const key of keys)
      this.take(
        key,
        this.left.find(({ name }) => keyOf(name) === key),
      );
  }

  /** The keys, and all the rest as metrics and labels. A name that autoplay needs gets "original_" before it. */
  finish(prefix: '' | typeof MATCH_PREFIX): Role[] {
    const values = this.left.map(({ source, name, item }): Role => {
      const meaning = meaningOf(name);
      const problem = (prefix || meaning.perMatch ? matchNameProblem : seatNameProblem)(meaning.name);
      const free = keyOf(name) || problem?.includes('is taken') ? `original_${meaning.name}` : name;
      return { source, item, name: meaning.perMatch ? free.replace(/^original_/, `${MATCH_PREFIX}$&`) : prefix + free };
    });
    return [...this.roles, ...values];
  }
}

export const OUTCOME_KEYS = ['winner', 'won', 'rank', 'payoff'] as const;

export function hasOutcome({ shared, seats }: Layout): boolean {
  return [...shared, ...seats.flatMap(({ roles }) => roles)].some(
    (role) => 'key' in role && OUTCOME_KEYS.some((key) => key === role.key),
  );
}
