// Ties a layout's roles to the staged columns that they fill. That is done once for each set of fields.
import { InputError } from '../../../sim/core/input-error.ts';
import { quoted } from '../cells.ts';
import type { Key } from '../column-names.ts';
import type { LogRecord } from '../log-file.ts';
import type { KeyColumn } from '../staging/key-column.ts';
import type { Stage } from '../staging/stage.ts';
import type { ValueColumn } from '../staging/value-column.ts';
import { OPPONENT, plainName } from '../vocabulary.ts';
import { hasOutcome, type Layout, type Role } from './columns.ts';
import type { RecordKind } from './game-ids.ts';
import { listIn } from './lists.ts';
import { cellOf, type Sample, type Source } from './sample.ts';

/** A role, with the staged column that it fills. A list has none. */
export interface Slot {
  source: Source;
  item?: number;
  key?: KeyColumn;
  value?: ValueColumn;
  name: string;
}

/** The slots of a record, or of one of its seats. */
export interface Slots {
  keys: Slot[];
  values: Slot[];
}

export interface Plan extends Pick<Layout, 'unit' | 'isFinal' | 'order'> {
  shared: Slots;
  seats: (Slots & { side?: string })[];
  /** The keys without which a record belongs nowhere. */
  needed: Key[];
  hasSeat: boolean;
  hasOutcome: boolean;
  /** Whether it is a whole game between a player and an `opponent`, whose own view may be another record. */
  isOneView: boolean;
  kind: RecordKind;
}

function holdsLists(source: Source, record: LogRecord, { unit, isFinal }: Layout, sample: Sample): boolean {
  if (typeof cellOf(record, source) !== 'string') return true;
  return sample.once(`holds lists ${source.name} ${unit}`, () => {
    const texts = sample.distinct(source.name);
    const areWritten = (unit !== 'seat' || isFinal) && texts.length > 0 && texts.every(listIn);
    return areWritten || sample.listLengths(source.name).length > 0;
  });
}

/** Tells the stage what a layout shows of the seats, and the user which is which. */
function noteSeating({ unit, order, swappedBy }: Layout, seats: Plan['seats'], { seating, remarks }: Stage): void {
  const keys = seats.flatMap((seat) => seat.keys);
  seating.hasTeams ||= keys.some(({ name, source }) => name === 'plays_as' && /team/i.test(source.name));
  if (unit === 'seat' || seats.length < 2) return;
  const sides = seats.flatMap(({ side }, seat) => (side === undefined ? [] : `${quoted(side)} is p${seat}`));
  const arePlaced = keys.some(({ name }) => name === 'seat' || name === 'first');
  if (!seating.order && order !== 'none' && sides.length > 0 && seats[0].side !== '0' && !arePlaced)
    remarks.note(`Seats: ${sides.join(', ')}.`);
  seating.order ??= order;
  seating.swappedBy ??= swappedBy;
  seating.isList ||= seats.every((seat) => seat.side === undefined && seat.keys.length + seat.values.length > 0);
}

/** @param hasTurnRows Whether some of the import's records are turns. */
export function planOf(layout: Layout, record: LogRecord, sample: Sample, stage: Stage, hasTurnRows: boolean): Plan {
  const place = record.file.place(record.file.headerLine ?? record.line);
  const slotOf = (role: Role): Slot => {
    const { source, item } = role;
    if ('key' in role) return { source, item, name: role.key, key: stage.keyColumn(source.header, role.key) };
    const isList = item === undefined && holdsLists(source, record, layout, sample);
    return { ...role, value: isList ? undefined : stage.valueColumn(source.header, role.name, place) };
  };
  const slotsOf = (roles: readonly Role[]): Slots => {
    const slots = roles.toSorted((a, b) => a.source.index - b.source.index).map(slotOf);
    const twin = slots.find(({ value }, at) => value && slots.findIndex((other) => other.value === value) < at);
    if (twin) throw new InputError(`${place}: two columns are read as ${quoted(twin.name)}. Rename or remove one.`);
    return { keys: slots.filter(({ key }) => key), values: slots.filter(({ key }) => !key) };
  };
  const { unit, isFinal, order } = layout;
  const shared = slotsOf(layout.shared);
  const seats = layout.seats.map(({ side, roles }) => ({ side, ...slotsOf(roles) }));
  const keys = [shared, ...seats].flatMap((slots) => slots.keys);
  const has = (key: Key): boolean => keys.some(({ name, source }) => name === key && !(source.tag && key === 'seed'));
  stage.hasOutcomes ||= hasOutcome(layout);
  noteSeating(layout, seats, stage);
  return {
    unit,
    isFinal,
    order,
    shared,
    seats,
    needed: (['turn', 'variant', 'rotation'] as const).filter((key) => (key === 'turn' ? !isFinal : has(key))),
    hasSeat: has('seat'),
    hasOutcome: hasOutcome(layout),
    isOneView: unit === 'game' && !hasTurnRows && OPPONENT.test(plainName(seats[1]?.side ?? '')),
    kind: {
      hasId: has('game') || has('seed'),
      hasGame: has('game'),
      isWholeGame: unit === 'game' && !hasTurnRows,
      isEnding: isFinal && hasOutcome(layout) && unit !== 'seat',
    },
  };
}
