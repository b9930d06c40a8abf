import { z } from 'zod';
import { id, whole } from '../../core/data-fields.ts';

// These limits, and the schemas' ranges, keep a battle within its 16-bit state.
export const MAX_SIDE = 26;
export const MAX_UNITS = 64;
export const MAX_EVENTS = 32;
export const MAX_TACTICS = 64;
export const MAX_SUPPLIES = 32;
export const MAX_RANGE = 7;
export const MAX_LEVEL = 99;
export const MAX_STOCK = 999;

export const MOVEMENTS = ['foot', 'horse', 'boat'] as const;
export const SLOTS = ['weapon', 'armour', 'accessory'] as const;
export const STATUSES = ['poison', 'seal', 'snare', 'disarm'] as const;
/** The stats that a buff or a debuff can change. */
export const MODIFIED_STATS = ['attack', 'defence', 'movement', 'accuracy', 'evasion'] as const;
export const STATS = [...MODIFIED_STATS, 'hp', 'mp', 'mind', 'agility'] as const;

export type Movement = (typeof MOVEMENTS)[number];
export type StatName = (typeof STATS)[number];

export const level = whole(1, MAX_LEVEL);
export const gold = whole(0, 1_000_000);
export const ids = z.array(id).default([]);
/** Counts by item id. */
export const goods = z.record(id, whole(0, MAX_STOCK)).default({});

const CELL = '[a-z][1-9]\\d?';
export const cells = z
  .string()
  .regex(
    new RegExp(`^ *${CELL}(:${CELL})?( +${CELL}(:${CELL})?)* *$`),
    'must be cells such as "c4 d5", or a block such as "a1:b3"',
  );

/** Makes something depend on a choice that was made earlier. */
export const flagged = { if_flag: id.optional(), unless_flag: id.optional() };

export interface Flagged {
  readonly if_flag?: string;
  readonly unless_flag?: string;
}

export function isOpen({ if_flag, unless_flag }: Flagged, flags: ReadonlySet<string>): boolean {
  return (if_flag === undefined || flags.has(if_flag)) && (unless_flag === undefined || !flags.has(unless_flag));
}
